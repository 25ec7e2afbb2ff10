find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(test_support INTERFACE -g)
target_link_libraries(test_support INTERFACE GTest::gmock_main absl::str_format)

# A test of the public interface links `enforce`; one of the internals links their objects.
function(enforce_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE test_support ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# A test that cannot run here still shows in the results, with the reason.
function(enforce_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endfunction()

enforce_test(format SOURCES format/format_test.cc format/value_test.cc LIBRARIES enforce)
enforce_test(core LIBRARIES enforce
  SOURCES core/compare_test.cc core/condition_test.cc core/error_test.cc
          core/context_test.cc core/evaluation_test.cc core/message_test.cc
          core/operator_test.cc core/origin_test.cc core/stream_test.cc)
enforce_test(paddle SOURCES paddle/paddle_test.cc LIBRARIES enforce)
enforce_test(report SOURCES report/report_test.cc LIBRARIES enforce)
enforce_test(trace SOURCES trace/log_test.cc trace/symbols_test.cc trace/unwind_test.cc
  LIBRARIES enforce_log enforce_objects)

# Its signal is raised by the test itself, at a point where allocating is safe.
set_tests_properties(trace PROPERTIES ENVIRONMENT TSAN_OPTIONS=report_signal_unsafe=0)

string(REGEX MATCH "-fsanitize" sanitized "${CMAKE_CXX_FLAGS}")
if(sanitized)
  enforce_skipped_test(out_of_memory "a sanitizer owns malloc")
  enforce_skipped_test(crash "a sanitizer owns the signals and __cxa_throw")
else()
  enforce_test(out_of_memory SOURCES core/out_of_memory_test.cc LIBRARIES enforce::absl_status)
  enforce_test(crash SOURCES report/crash_test.cc LIBRARIES enforce::foreign_traces)
endif()

add_subdirectory(fuzz)
include(boundary/tests.cmake)
include(vendor/tests.cmake)

# Two plugins that differ only in a name and a frame's size, each with and without a build id.
function(enforce_test_plugin target name frame_size build_id)
  add_library(${target} MODULE trace/plugin.cc)
  target_compile_definitions(${target} PRIVATE PLUGIN_NAME=${name} PLUGIN_FRAME_SIZE=${frame_size})
  target_compile_options(${target} PRIVATE -O2 -g)
  target_link_options(${target} PRIVATE LINKER:--build-id=${build_id})
  add_dependencies(process_test ${target})
endfunction()

add_executable(process_test trace/process_test.cc)
target_link_libraries(process_test PRIVATE test_support enforce::absl_status ${CMAKE_DL_LIBS})
target_compile_definitions(process_test PRIVATE PLUGIN_DIR="${CMAKE_CURRENT_BINARY_DIR}"
                           SANITIZED=$<IF:$<BOOL:${sanitized}>,true,false>)
gtest_add_tests(TARGET process_test TEST_LIST process_tests)
set_tests_properties(${process_tests} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
enforce_test_plugin(alpha alpha 200 sha1)
enforce_test_plugin(omega omega 900 sha1)
enforce_test_plugin(alpha_no_id alpha 200 none)
enforce_test_plugin(omega_no_id omega 900 none)

# The scripts build these. The target puts them before clang-tidy.
add_library(build_programs OBJECT EXCLUDE_FROM_ALL builds/chain.cc builds/copies.cc builds/host.cc
            builds/thrower.cc)
target_link_libraries(build_programs PRIVATE enforce)

# These install the library, and build programs against it with both GCC and Clang.
option(ENFORCE_TEST_BUILDS "Test programs that are built in many ways" OFF)
if(ENFORCE_TEST_BUILDS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(scripts install)
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND scripts compile docs gpu_compilers neighbours paddle python symbolize traces)
  endif()
  foreach(script IN LISTS scripts)
    add_test(NAME builds.${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/builds
             COMMAND Python3::Interpreter -B -m unittest -v ${script}_test)
    set_tests_properties(builds.${script} PROPERTIES
                         ENVIRONMENT
      "ENFORCE_BUILD_DIR=${PROJECT_BINARY_DIR};ENFORCE_NEWEST_CLANG=${ENFORCE_NEWEST_CLANG};ENFORCE_DEPENDENCY_SOURCES=${ENFORCE_DEPENDENCY_SOURCES};ENFORCE_PYTHON_PREFIX=${ENFORCE_PYTHON_PREFIX};ENFORCE_CUDA12_PREFIX=${ENFORCE_CUDA12_PREFIX}")
  endforeach()
endif()
