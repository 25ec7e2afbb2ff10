add_executable(matmul matmul.cc)
target_link_libraries(matmul PRIVATE enforce::enforce)
target_compile_options(matmul PRIVATE -g)
add_test(NAME example.matmul COMMAND matmul WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(example.matmul PROPERTIES PASS_REGULAR_EXPRESSION
  "InvalidArgumentError: cannot multiply .2, 3. by .4, 2.*#0 [^\n]*MatMul[^\n]*matmul.cc:[0-9]+")

add_executable(custom_vendor custom_vendor.cc)
target_link_libraries(custom_vendor PRIVATE enforce::enforce)
add_test(NAME example.custom_vendor COMMAND custom_vendor)
set_tests_properties(example.custom_vendor PROPERTIES PASS_REGULAR_EXPRESSION
  "NpuAllocate.16. failed with kNoMemory .NPU error 1.: out of memory")
