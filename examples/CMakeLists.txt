add_executable(matmul matmul.cc)
target_link_libraries(matmul PRIVATE enforce::enforce)
target_compile_options(matmul PRIVATE -g)
add_test(NAME example.matmul COMMAND matmul WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(example.matmul PROPERTIES PASS_REGULAR_EXPRESSION
  "InvalidArgumentError: cannot multiply .2, 3. by .4, 2.*#0 [^\n]*MatMul[^\n]*matmul.cc:[0-9]+")
