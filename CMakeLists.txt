cmake_minimum_required(VERSION 4.4)
project(enforce VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Typed errors, checks and backtraces for ML runtimes and GPU code")

# This is for the library's own sources. Its headers are C++17, and older compilers read them, since
# nvcc needs one. Distributions' cross compilers lag behind too.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Building enforce takes GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

include(CheckCXXCompilerFlag)
include(GNUInstallDirs)

option(ENFORCE_WERROR "Treat warnings in enforce's own code as errors" OFF)
option(ENFORCE_BUILD_TOOLS "Build enforce-symbolize" ${PROJECT_IS_TOP_LEVEL})
option(ENFORCE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(ENFORCE_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The type of build" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 23 CACHE STRING "The C++ standard of the code that uses enforce")
  set(CMAKE_CXX_EXTENSIONS OFF)
  if(WIN32 AND NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)  # A program finds its DLLs beside it.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  endif()
  option(BUILD_TESTING "Build the tests and the examples" ON)
endif()

# Our files and Abseil's reuse local names, and some set a macro before their first header.
set(CMAKE_UNITY_BUILD OFF)
if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none.

include(cmake/dependencies.cmake)
include(cmake/sources.cmake)

if(MSVC)
  set(ENFORCE_WARNINGS /W3 /utf-8 /wd4251 /wd4275 /wd4250 /D_CRT_SECURE_NO_WARNINGS)
  set(as_errors /WX)
  set(code_options /EHsc /fp:precise /GR)
else()
  # Debian's Abseil includes <ciso646>, which has a `#warning`.
  set(ENFORCE_WARNINGS -Wall -Wextra -Wshadow -Wconversion -Wold-style-cast -Wpedantic -Wno-cpp)
  set(as_errors -Werror)
  # The sections let a linker drop what a program does not call.
  set(code_options -fexceptions -fno-fast-math -frtti -ffunction-sections -fdata-sections)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${ENFORCE_WARNINGS}>"
                    $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${ENFORCE_WERROR}>>:${as_errors}>)
if(is_linux)
  add_link_options(LINKER:--build-id)  # Only some distributions' compilers add one.
endif()
set(standard_preprocessor $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/Zc:preprocessor>)

# The library with its internals in view, for the tool and for tests.
add_library(enforce_objects OBJECT ${sources})
target_compile_features(enforce_objects PUBLIC cxx_std_23)
target_include_directories(enforce_objects PUBLIC include ${PROJECT_SOURCE_DIR})
# Our warnings are not for a dependency that is built from its source.
set(abseil_include_dirs $<TARGET_PROPERTY:absl::strings,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(enforce_objects SYSTEM PUBLIC ${abseil_include_dirs} PRIVATE ${private_include_dirs}
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(enforce_objects PUBLIC ${dependencies} PRIVATE ${header_dependencies})
# Under C++23, reading these is most of each file's time.
target_precompile_headers(enforce_objects PRIVATE <algorithm> <atomic> <chrono> <map> <memory> <ostream> <string> <vector>)
# These undo a parent's options: with `-ffast-math`, a NaN would print as a number.
target_compile_options(enforce_objects PRIVATE ${code_options} PUBLIC ${standard_preprocessor})
set_target_properties(enforce_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# With it, reading a thread-local variable saves no registers, which is a third of a context's cost.
check_cxx_compiler_flag(-mtls-dialect=gnu2 ENFORCE_HAS_TLS_DESCRIPTORS)
if(ENFORCE_HAS_TLS_DESCRIPTORS AND is_linux)
  set_source_files_properties(src/core/context.cc PROPERTIES COMPILE_OPTIONS -mtls-dialect=gnu2
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
if(BUILD_SHARED_LIBS)
  target_compile_definitions(enforce_objects PRIVATE ENFORCE_INTERNAL_BUILDING_SHARED)
endif()
if(ENFORCE_PORTABLE)
  target_compile_definitions(enforce_objects PRIVATE ENFORCE_INTERNAL_PORTABLE)
endif()

add_library(enforce $<TARGET_OBJECTS:enforce_objects>)
add_library(enforce::enforce ALIAS enforce)
target_compile_features(enforce PUBLIC cxx_std_17)
target_include_directories(enforce PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(enforce PRIVATE ${dependencies})
target_compile_options(enforce INTERFACE ${standard_preprocessor})
if(is_linux)
  # Each library and each symbol that the loader must look up costs the program's start.
  target_link_options(enforce PRIVATE LINKER:--as-needed LINKER:-Bsymbolic LINKER:-z,nodelete
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
set_target_properties(enforce PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# For enforce/absl_status.h, which includes Abseil's headers.
add_library(enforce_absl_status INTERFACE)
add_library(enforce::absl_status ALIAS enforce_absl_status)
target_link_libraries(enforce_absl_status INTERFACE enforce absl::status absl::statusor absl::cord)
set_target_properties(enforce_absl_status PROPERTIES EXPORT_NAME absl_status)

# Only ELF lets one module stand in for another's function.
if(is_linux)
  add_library(enforce_foreign_traces STATIC hooks/foreign_traces.cc)
  add_library(enforce::foreign_traces ALIAS enforce_foreign_traces)
  target_include_directories(enforce_foreign_traces PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_features(enforce_foreign_traces PRIVATE cxx_std_23)
  target_compile_options(enforce_foreign_traces PRIVATE ${code_options})
  target_link_libraries(enforce_foreign_traces PUBLIC enforce PRIVATE ${CMAKE_DL_LIBS})
  target_link_options(enforce_foreign_traces INTERFACE LINKER:--undefined=__cxa_throw)
  set_target_properties(enforce_foreign_traces PROPERTIES EXPORT_NAME foreign_traces
                        POSITION_INDEPENDENT_CODE ON)
endif()

if(ENFORCE_BUILD_TOOLS)
  add_library(enforce_log STATIC tools/log_rewriter.cc)
  target_link_libraries(enforce_log PUBLIC enforce_objects)
  if(symbols STREQUAL elf)
    add_executable(enforce-symbolize tools/debug_files.cc tools/symbolize_main.cc)
    target_link_libraries(enforce-symbolize PRIVATE enforce_log enforce_objects)
  endif()
endif()

if(ENFORCE_INSTALL)
  include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  option(ENFORCE_TEST_BINDINGS "Test with C, gRPC and pybind11" OFF)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()

if(ENFORCE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
