set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to build the tests for")
set(CMAKE_CUDA_STANDARD 20)  # nvcc's newest.
enable_language(CUDA)
add_compile_options(-Werror=all-warnings -Xcompiler=-Wall,-Wextra)

add_library(device_plugin MODULE plugin.cu)
target_link_libraries(device_plugin PRIVATE enforce)

add_executable(device_test device_test.cu other_unit.cu paddle_test.cu runtime_test.cu)
target_link_libraries(device_test PRIVATE test_support enforce)
add_dependencies(device_test device_plugin)
gtest_add_tests(TARGET device_test TEST_LIST tests)
set_tests_properties(${tests} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

add_executable(device_bench ${PROJECT_SOURCE_DIR}/bench/device_bench.cu)
target_link_libraries(device_bench PRIVATE enforce)

# nvcc's host compiler is older than the library's, and has an older C++ runtime.
set_target_properties(device_plugin device_test device_bench PROPERTIES LINKER_LANGUAGE CXX)

# A folder that runs on a machine with only the driver: it brings the libraries that are not glibc's.
set(bundle ${PROJECT_BINARY_DIR}/gpu-bundle)
set_target_properties(device_test device_bench PROPERTIES BUILD_RPATH "\$ORIGIN")
target_link_options(device_test PRIVATE LINKER:--disable-new-dtags)
target_link_options(device_bench PRIVATE LINKER:--disable-new-dtags)
add_custom_target(gpu_bundle
  COMMAND ${CMAKE_COMMAND} -DBUNDLE=${bundle}
          "-DPROGRAMS=$<TARGET_FILE:device_test>;$<TARGET_FILE:device_bench>"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:device_plugin> ${bundle}
  DEPENDS device_test device_bench VERBATIM)
