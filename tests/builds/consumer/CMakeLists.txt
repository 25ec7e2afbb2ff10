cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(ENFORCE_SOURCE)
  include(FetchContent)
  FetchContent_Declare(enforce SOURCE_DIR ${ENFORCE_SOURCE})
  FetchContent_MakeAvailable(enforce)
else()
  find_package(enforce 0.1 REQUIRED)
endif()

add_executable(chain ../chain.cc)
target_link_libraries(chain PRIVATE enforce::enforce)
