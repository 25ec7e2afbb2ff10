# A Python package with one extension module. Build it with
#
#   pip install examples/wheel -C cmake.define.ENFORCE_GIT_URL=<url>

cmake_minimum_required(VERSION 4.4)
project(shapes CXX)

include(FetchContent)
FetchContent_Declare(enforce GIT_REPOSITORY ${ENFORCE_GIT_URL} GIT_TAG main)
# A wheel cannot rely on the shared Abseil of the machine that builds it. This links its own.
set(CMAKE_DISABLE_FIND_PACKAGE_absl ON)
FetchContent_MakeAvailable(enforce)

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
pybind11_add_module(_core core.cc)
target_link_libraries(_core PRIVATE enforce::enforce)

install(TARGETS _core DESTINATION shapes)
install(FILES ${enforce_SOURCE_DIR}/include/enforce/internal/boundary/python_errors.py
        DESTINATION shapes RENAME _errors.pyi)
