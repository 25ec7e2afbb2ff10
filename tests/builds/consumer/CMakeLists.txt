cmake_minimum_required(VERSION 4.4)
project(consumer CXX)

if(ENFORCE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(enforce GIT_REPOSITORY ${ENFORCE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(enforce)
else()
  find_package(enforce 0.2 REQUIRED)
endif()

add_executable(chain ../chain.cc)
target_link_libraries(chain PRIVATE enforce::enforce)
