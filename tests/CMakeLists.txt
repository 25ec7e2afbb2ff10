if(NOT TARGET GTest::gmock_main)
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

if(symbols STREQUAL none)
  set(CMAKE_ENABLE_EXPORTS ON)  # For the names that the loader knows.
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(test_support SYSTEM INTERFACE ${abseil_include_dirs})
target_link_libraries(test_support INTERFACE GTest::gmock_main absl::str_format)
target_compile_definitions(test_support INTERFACE $<$<STREQUAL:${symbols},none>:TEST_LACKS_NAMES>
                           $<$<NOT:$<BOOL:${has_cached_unwinder}>>:TEST_LACKS_CACHED_UNWINDER>)
# The tests open scopes in the arguments of macros; see `ENFORCE_INTERNAL_UNIQUE_NAME`.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(test_support INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-c2y-extensions>)
endif()
if(symbols STREQUAL none)
  target_compile_definitions(test_support INTERFACE TEST_LACKS_LINES)
elseif(NOT WIN32)
  # Lines and inlined calls. Describing GoogleMock's types too would double the time.
  target_compile_options(test_support INTERFACE -g1)
endif()
if(WIN32)
  add_library(test_pattern STATIC support/windows_pattern.cc)
  target_include_directories(test_pattern PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(test_pattern PRIVATE GTest::gmock)
  target_link_libraries(test_support INTERFACE test_pattern)
  set(stack 33554432)  # `std::regex` recurses for each character.
  if(MSVC)
    target_link_options(test_support INTERFACE /STACK:${stack})
  else()
    target_link_options(test_support INTERFACE LINKER:--stack,${stack})
  endif()
endif()

add_library(full_debug_info INTERFACE)
target_compile_options(full_debug_info INTERFACE -g2)

# A test of the public interface links `enforce`; one of the internals links their objects.
function(enforce_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE test_support ${arg_LIBRARIES})
  list(LENGTH arg_SOURCES count)
  if(count GREATER 2)
    target_precompile_headers(${name}_test PRIVATE <gmock/gmock.h>)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# A test that cannot run here still shows in the results, with the reason.
function(enforce_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endfunction()

enforce_test(format SOURCES format/format_test.cc format/own_style_test.cc format/value_test.cc
  LIBRARIES enforce)
enforce_test(core LIBRARIES enforce
  SOURCES core/compare_test.cc core/condition_test.cc core/error_test.cc
          core/context_test.cc core/coroutine_test.cc core/evaluation_test.cc core/message_test.cc
          core/observer_test.cc core/operator_test.cc core/origin_test.cc core/shape_test.cc core/stream_test.cc)
enforce_test(paddle SOURCES paddle/paddle_test.cc LIBRARIES enforce)
enforce_test(report SOURCES report/report_test.cc LIBRARIES enforce)
enforce_test(trace SOURCES trace/log_test.cc trace/symbols_test.cc trace/unwind_test.cc
  platform/shortest_test.cc LIBRARIES enforce_log enforce_objects)

if(NOT symbols STREQUAL none AND NOT WIN32)
  target_link_libraries(report_test PRIVATE full_debug_info)
  target_link_libraries(trace_test PRIVATE full_debug_info)
endif()

# Its signal is raised by the test itself, at a point where allocating is safe.
set_tests_properties(trace PROPERTIES ENVIRONMENT TSAN_OPTIONS=report_signal_unsafe=0)

# The headers' fallbacks for a compiler with no extensions.
if(ENFORCE_PORTABLE)
  foreach(test format core)
    target_compile_definitions(${test}_test PRIVATE ENFORCE_INTERNAL_STANDARD)
    target_compile_options(${test}_test PRIVATE -Wno-shadow)  # Nested checks reuse their names.
  endforeach()
endif()

string(REGEX MATCH "-fsanitize" sanitized "${CMAKE_CXX_FLAGS}")
include(platform/tests.cmake)
if(is_linux)
  add_subdirectory(fuzz)
endif()
include(boundary/tests.cmake)
include(vendor/tests.cmake)

# The scripts build these. The target puts them before clang-tidy.
add_library(build_programs OBJECT EXCLUDE_FROM_ALL builds/chain.cc builds/copies.cc
            builds/every_call.cc builds/host.cc builds/thrower.cc)
target_link_libraries(build_programs PRIVATE enforce)

# These install the library, and build programs against it with both GCC and Clang.
option(ENFORCE_TEST_BUILDS "Test programs that are built in many ways" OFF)
if(ENFORCE_TEST_BUILDS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(scripts install)
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND scripts adoption compile crashes docs gpu_compilers neighbours paddle python release schedulers symbolize traces)
  endif()
  foreach(script IN LISTS scripts)
    add_test(NAME builds.${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/builds
             COMMAND Python3::Interpreter -B -m unittest -v ${script}_test)
    set_tests_properties(builds.${script} PROPERTIES
                         ENVIRONMENT
      "ENFORCE_BUILD_DIR=${PROJECT_BINARY_DIR};ENFORCE_DEPENDENCY_SOURCES=${ENFORCE_DEPENDENCY_SOURCES};ENFORCE_PYTHON_PREFIX=${ENFORCE_PYTHON_PREFIX};ENFORCE_CUDA12_PREFIX=${ENFORCE_CUDA12_PREFIX};ENFORCE_NEIGHBOURS_PREFIX=${ENFORCE_NEIGHBOURS_PREFIX};ONNXRUNTIME_ROOT=${ONNXRUNTIME_ROOT}")
  endforeach()
endif()
