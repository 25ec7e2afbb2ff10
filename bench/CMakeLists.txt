find_package(benchmark REQUIRED)

set(ENFORCE_PEERS "" CACHE PATH "A conda-forge prefix with libtorch, cpptrace and libabseil")

add_library(contender OBJECT contender.cc)
target_include_directories(contender PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(contender PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The peers need their own C++ runtime. All contenders run on it, so that they throw at the same speed.
add_library(peers_runtime INTERFACE)
target_link_options(peers_runtime INTERFACE -L${ENFORCE_PEERS}/lib LINKER:-rpath,${ENFORCE_PEERS}/lib
                    LINKER:--disable-new-dtags)

function(add_contender name)
  add_library(contender_${name} OBJECT contenders/${name}.cc)
  target_link_libraries(contender_${name} PUBLIC contender peers_runtime ${ARGN})
  add_executable(cold_${name} cold_main.cc)
  target_link_libraries(cold_${name} PRIVATE contender contender_${name})
  target_link_libraries(throw_bench PRIVATE contender_${name})
endfunction()

add_executable(throw_bench throw_bench.cc)
target_link_libraries(throw_bench PRIVATE contender benchmark::benchmark)

add_contender(enforce enforce)
add_contender(plain)
add_contender(boost ${CMAKE_DL_LIBS})
# It comes with Debian's GCC, where other compilers do not look.
execute_process(COMMAND g++-12 -print-file-name= OUTPUT_VARIABLE gcc_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
set(gcc_include ${gcc_folder}/include)
add_contender(libbacktrace ${gcc_folder}/libbacktrace.a)
add_contender(cpptrace cpptrace)
add_contender(torch c10)
target_compile_options(contender_libbacktrace PRIVATE -idirafter${gcc_include})
target_include_directories(contender_cpptrace SYSTEM PRIVATE ${ENFORCE_PEERS}/include)
target_include_directories(contender_torch SYSTEM PRIVATE ${ENFORCE_PEERS}/include)

# The hook changes every throw in a process, so the plain throw gets a second program with it.
add_executable(foreign_bench throw_bench.cc)
target_link_libraries(foreign_bench PRIVATE contender contender_plain enforce::foreign_traces
                      benchmark::benchmark)

find_package(PkgConfig REQUIRED)
pkg_check_modules(grpc REQUIRED IMPORTED_TARGET grpc++)
add_executable(boundary_bench boundary_bench.cc)
target_link_libraries(boundary_bench PRIVATE contender enforce::absl_status PkgConfig::grpc
                      benchmark::benchmark)

# The peers' folder comes last, since it has another Abseil.
add_executable(feature_bench feature_bench.cc)
target_link_libraries(feature_bench PRIVATE contender enforce::absl_status peers_runtime c10
                      benchmark::benchmark)
target_compile_options(feature_bench PRIVATE -idirafter${ENFORCE_PEERS}/include)
find_package(CUDAToolkit 12 QUIET)
if(CUDAToolkit_FOUND)
  target_compile_definitions(feature_bench PRIVATE WITH_CUDA)
  target_link_libraries(feature_bench PRIVATE CUDA::cudart)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/onnxruntime.cmake)
if(TARGET onnxruntime)
  target_compile_definitions(feature_bench PRIVATE WITH_ONNXRUNTIME)
  target_link_libraries(feature_bench PRIVATE onnxruntime)
endif()

add_executable(return_bench return_bench.cc)
target_link_libraries(return_bench PRIVATE contender enforce::absl_status benchmark::benchmark)

add_executable(scale_bench scale_bench.cc)
target_link_libraries(scale_bench PRIVATE enforce benchmark::benchmark)

add_executable(write_log write_log.cc)
target_link_libraries(write_log PRIVATE contender enforce)
target_link_options(write_log PRIVATE LINKER:--build-id)

find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
Python3_add_library(python_bench MODULE python_bench.cc)
target_link_libraries(python_bench PRIVATE contender enforce peers_runtime cpptrace)
target_compile_options(python_bench PRIVATE -fvisibility=hidden -idirafter${ENFORCE_PEERS}/include)

add_library(ballast OBJECT ballast.cc)
add_library(ballast_on_the_stack OBJECT ballast.cc)
target_compile_definitions(ballast_on_the_stack PRIVATE ON_THE_STACK)
target_compile_options(ballast PRIVATE -w)
target_compile_options(ballast_on_the_stack PRIVATE -w)
# clang-tidy need not read the same source again.
set_target_properties(ballast foreign_bench cold_plain cold_boost cold_libbacktrace cold_cpptrace
                      cold_torch PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set(copies "")
foreach(i RANGE 1 80)
  add_custom_command(OUTPUT ballast${i}.o DEPENDS $<TARGET_OBJECTS:ballast>
                     COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_OBJECTS:ballast> ballast${i}.o)
  list(APPEND copies ballast${i}.o)
endforeach()
foreach(name enforce cpptrace libbacktrace)
  add_executable(cold_large_${name} ${copies} cold_main.cc)
  set_target_properties(cold_large_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(cold_large_${name} PRIVATE ballast_on_the_stack contender contender_${name})

  add_executable(cold_one_file_${name} contender.cc cold_main.cc contenders/${name}.cc)
  set_target_properties(cold_one_file_${name} PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(cold_one_file_${name} PRIVATE BENCH_ONE_SMALL_FILE)
  target_compile_options(cold_one_file_${name} PRIVATE -idirafter${gcc_include} -idirafter${ENFORCE_PEERS}/include)
  target_include_directories(cold_one_file_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  string(REPLACE libbacktrace ${gcc_folder}/libbacktrace.a library ${name})
  target_link_libraries(cold_one_file_${name} PRIVATE peers_runtime ${library})
endforeach()
