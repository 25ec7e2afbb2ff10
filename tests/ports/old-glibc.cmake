# GCC 16 and glibc 2.28, from the conda-forge environment that ENFORCE_PORT names. Programs run on
# that glibc too.
set(CMAKE_C_COMPILER $ENV{ENFORCE_PORT}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER $ENV{ENFORCE_PORT}/bin/x86_64-conda-linux-gnu-g++)

set(root $ENV{ENFORCE_PORT}/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--dynamic-linker=${root}/lib64/ld-linux-x86-64.so.2 -Wl,--disable-new-dtags -Wl,--build-id -Wl,-rpath,${root}/lib64:$ENV{ENFORCE_PORT}/lib")
set(CMAKE_FIND_ROOT_PATH $ENV{ENFORCE_PORT})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
