add_executable(matmul matmul.cc)
target_link_libraries(matmul PRIVATE enforce::enforce)
if(NOT WIN32)
  target_compile_options(matmul PRIVATE -g)
endif()
set(first_frame "#0 ")
if(NOT symbols STREQUAL none)
  set(first_frame "#0 [^\n]*MatMul[^\n]*matmul.cc:[0-9]+")
endif()
add_test(NAME example.matmul COMMAND matmul WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(example.matmul PROPERTIES PASS_REGULAR_EXPRESSION
  "InvalidArgumentError: cannot multiply .2, 3. by .4, 2.*${first_frame}")

add_executable(custom_vendor custom_vendor.cc)
target_link_libraries(custom_vendor PRIVATE enforce::enforce)
add_test(NAME example.custom_vendor COMMAND custom_vendor)
set_tests_properties(example.custom_vendor PROPERTIES PASS_REGULAR_EXPRESSION
  "NpuAllocate.16. failed with kNoMemory .NPU error 1.: out of memory")

if(ENFORCE_TEST_BINDINGS)
  enable_language(C)
  add_executable(c_client c_client.c c_library.cc)
  target_link_libraries(c_client PRIVATE enforce::enforce)
  target_compile_options(c_client PRIVATE -g $<$<COMPILE_LANGUAGE:C>:-std=c99 -Wall -pedantic-errors>)
  add_test(NAME example.c_client COMMAND c_client)
  set_tests_properties(example.c_client PROPERTIES PASS_REGULAR_EXPRESSION
    "code 3: OutOfRangeError: no word has the token 3.*main at [^\n]*c_client.c:")

  find_package(PkgConfig REQUIRED)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  pkg_check_modules(server_libraries REQUIRED IMPORTED_TARGET prometheus-cpp-core)
  add_executable(server server/server.cc)
  set_target_properties(server PROPERTIES RUNTIME_OUTPUT_NAME model_server)
  target_compile_features(server PRIVATE cxx_std_20)
  target_compile_options(server PRIVATE -g)
  # Asio 1.22 looks for Clang's coroutines in <experimental/coroutine>.
  target_compile_definitions(server PRIVATE ASIO_HAS_CO_AWAIT ASIO_HAS_STD_COROUTINE)
  target_link_libraries(server PRIVATE enforce::enforce PkgConfig::server_libraries)
  add_test(NAME example.server
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/server/server_test.py $<TARGET_FILE:server>)

  pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++)
  add_executable(grpc_worker grpc_worker.cc)
  target_link_libraries(grpc_worker PRIVATE enforce::enforce PkgConfig::grpc)
  target_compile_options(grpc_worker PRIVATE -g)
  add_test(NAME example.grpc_worker COMMAND grpc_worker)
  # The first report has the client's trace, the second the worker's, and the third arrives.
  set_tests_properties(example.grpc_worker PROPERTIES PASS_REGULAR_EXPRESSION
    "^== Anyone\nResourceExhaustedError: the batch /batch/of-many is too large .at grpc_worker.cc:[0-9]+.\n\n  #0 [^\n]*Try[^=]*== A trusted peer\n.*remote trace.:\n  #0 [^\n]*RunBatch.*== A long message\nResourceExhaustedError: the batch /batch/%")
endif()
