find_package(benchmark REQUIRED)

set(ENFORCE_PEERS "" CACHE PATH "A conda-forge prefix with libtorch, cpptrace and libabseil")

add_library(contender OBJECT contender.cc)
target_include_directories(contender PUBLIC ${PROJECT_SOURCE_DIR})

function(add_contender name)
  add_library(contender_${name} OBJECT contenders/${name}.cc)
  target_link_libraries(contender_${name} PUBLIC contender ${ARGN})
  # All run on the peers' C++ runtime, which they need, so that they throw at the same speed.
  target_link_options(contender_${name} INTERFACE -L${ENFORCE_PEERS}/lib
                      LINKER:-rpath,${ENFORCE_PEERS}/lib LINKER:--disable-new-dtags)
  add_executable(cold_${name} cold_main.cc)
  target_link_libraries(cold_${name} PRIVATE contender contender_${name})
  target_link_libraries(throw_bench PRIVATE contender_${name})
endfunction()

add_executable(throw_bench throw_bench.cc)
target_link_libraries(throw_bench PRIVATE contender benchmark::benchmark)

add_contender(enforce enforce)
add_contender(plain)
add_contender(boost ${CMAKE_DL_LIBS})
add_contender(libbacktrace backtrace)
add_contender(cpptrace cpptrace)
add_contender(torch c10)
# It comes with GCC, where Clang does not look.
execute_process(COMMAND g++ -print-file-name=include OUTPUT_VARIABLE gcc_include
                OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_options(contender_libbacktrace PRIVATE -idirafter${gcc_include})
target_include_directories(contender_cpptrace SYSTEM PRIVATE ${ENFORCE_PEERS}/include)
target_include_directories(contender_torch SYSTEM PRIVATE ${ENFORCE_PEERS}/include)

# The hook changes every throw in a process, so the plain throw gets a second program with it.
add_executable(foreign_bench throw_bench.cc)
target_link_libraries(foreign_bench PRIVATE contender contender_plain enforce::foreign_traces
                      benchmark::benchmark)

add_library(ballast OBJECT ballast.cc)
add_library(ballast_on_the_stack OBJECT ballast.cc)
target_compile_definitions(ballast_on_the_stack PRIVATE ON_THE_STACK)
target_compile_options(ballast PRIVATE -w)
target_compile_options(ballast_on_the_stack PRIVATE -w)
set(copies "")
foreach(i RANGE 1 80)
  add_custom_command(OUTPUT ballast${i}.o DEPENDS $<TARGET_OBJECTS:ballast>
                     COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_OBJECTS:ballast> ballast${i}.o)
  list(APPEND copies ballast${i}.o)
endforeach()
foreach(name enforce cpptrace libbacktrace)
  add_executable(cold_large_${name} ${copies} cold_main.cc)
  target_link_libraries(cold_large_${name} PRIVATE ballast_on_the_stack contender contender_${name})
endforeach()
