# shellcheck shell=bash
# `./dev ports`: each function installs what a platform needs, builds for it, and runs what can run.

readonly ports=(aarch64 windows old-glibc musl macos)

# build_port FOLDER TOOLCHAIN OPTION...
build_port() {
  cmake -S . -B "build/$1" -G Ninja --log-level=WARNING --toolchain "tests/ports/$2.cmake" \
    -DENFORCE_WITH_{LIBLZMA,ZLIB,ZSTD}=OFF -DENFORCE_WERROR=ON -DENFORCE_INSTALL=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -Wno-unused-cli "${@:3}" >/dev/null
  cmake --build "build/$1" -j "$(nproc)" ${targets:+--target "${targets[@]}"} -- ${keep_going:+-k 0}
}

# The same, with Abseil and GoogleTest from their sources.
build_port_from_sources() {
  need_packages googletest
  need_sources
  build_port "$@" -DCMAKE_PROJECT_INCLUDE="$PWD/tests/ports/googletest.cmake" \
    -DCMAKE_DISABLE_FIND_PACKAGE_absl=ON -DFETCHCONTENT_SOURCE_DIR_ABSL="$cache/sources/absl" \
    -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON \
    -DFETCHCONTENT_SOURCE_DIR_NLOHMANN_JSON="$cache/sources/nlohmann_json"
}

test_port() {
  ctest --test-dir "build/$1" -j "$(nproc)" --output-on-failure --timeout 600 "${@:2}"
}

# With apt's state in a folder of its own, so that the system gains no foreign architecture.
need_arm64_libraries() {
  local folder=$cache/aarch64 package
  [[ ! -d $folder/root ]] || return 0
  mkdir -p "$folder"/{lists/partial,debs}
  touch "$folder/status"
  local apt=(apt-get -qq -o "Dir::State::Lists=$folder/lists" -o "Dir::State::status=$folder/status"
    -o "Dir::Cache=$folder" -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$folder/debs" && "${apt[@]}" download libabsl-dev 'libabsl2*' libgmock-dev libgtest-dev \
    nlohmann-json3-dev)
  for package in "$folder"/debs/*.deb; do dpkg -x "$package" "$folder/root.part"; done
  mv "$folder/root.part" "$folder/root"
}

# There `char` is unsigned.
compile_kernels_for_arm() {
  local nvcc
  nvcc=$(command -v nvcc) || { echo "The kernels for Arm were skipped: nvcc is not installed."; return; }
  nvcc -std=c++17 -ccbin aarch64-linux-gnu-g++ -Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Werror \
    -isystem "$(dirname "$(realpath "$nvcc")")/../include" -Iinclude -c tests/ports/arm_kernels.cu -o "$cache/aarch64/kernels.o"
}

port_aarch64() {
  need_packages g++-aarch64-linux-gnu qemu-user
  need_arm64_libraries
  export ENFORCE_PORT=$cache/aarch64
  compile_kernels_for_arm
  build_port aarch64 aarch64 -DCMAKE_CXX_FLAGS_NONE=-O1
  QEMU_CPU=max,pauth-impdef=on test_port aarch64
  echo "Again, on a processor that signs no return address:"
  QEMU_CPU=cortex-a72 test_port aarch64 -R 'trace|crash'
  QEMU_CPU=max,pauth-impdef=on cmake --build build/aarch64 --target compare_unwinders
}

# Microsoft's own headers cannot be had, so libc++'s and Wine's stand in.
compile_in_microsofts_dialect() {
  # Installing this package would remove libunwind-dev.
  local libcxx=$cache/libc++
  [[ -d $libcxx/root ]] ||
    (mkdir -p "$libcxx" && cd "$libcxx" && apt-get -qq -o "APT::Sandbox::User=$(id -un)" download libc++-19-dev &&
      dpkg -x ./*.deb root)
  local includes=(tests/ports/microsoft "$libcxx/root/usr/lib/llvm-19/include/c++/v1" /usr/include/wine/wine/msvcrt
    "$(clang-19 -print-resource-dir)/include" /usr/include/wine/wine/windows)
  local standard
  for standard in 17 20; do
    clang-cl-19 /c /Fo/dev/null "/std:c++$standard" /EHsc /W4 /WX /X "${includes[@]/#//imsvc}" /Iinclude /I. \
      /FIprelude.h -nobuiltininc -Wno-invalid-offsetof tests/ports/microsoft/headers.cc
  done
}

# Wine's services start first, or they would hold a test's output open. They may be running already.
test_under_wine() {
  mkdir -p "$WINEPREFIX"
  (wineserver --persistent=20 || true; wine wineboot) >/dev/null 2>&1
  test_port "$1"
}

port_windows() {
  need_packages clang-19 clang-tools-19 g++-mingw-w64-x86-64-posix libwine-dev lld-19 wine wine64
  export WINEPREFIX=$cache/wine WINEDEBUG=-all
  WINEPATH="/usr/x86_64-w64-mingw32/lib;$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")"
  export WINEPATH
  compile_in_microsofts_dialect
  build_port_from_sources windows-dll mingw -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_FLAGS=-g1
  test_under_wine windows-dll
  # MinGW 10 and Clang 19 each have a <cpuid.h>, and MinGW's libstdc++ emulates thread-local data,
  # which Clang cannot describe in a PDB: hence -g1. The two disagree on how libgcc takes a _Float16.
  local with_pdb='-fuse-ld=lld -Wl,--pdb= -Qunused-arguments'
  build_port_from_sources windows-static mingw -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS='-g1 -gcodeview -femulated-tls -mf16c -D__CPUID_H -Wno-deprecated-builtins' \
    -DCMAKE_{EXE,MODULE}_LINKER_FLAGS="$with_pdb"
  test_under_wine windows-static
}

port_old-glibc() {
  need_conda old-glibc gxx_impl_linux-64=16 sysroot_linux-64=2.28
  export ENFORCE_PORT=$cache/old-glibc
  build_port_from_sources old-glibc old-glibc -DCMAKE_CXX_FLAGS_NONE=-O1
  test_port old-glibc
}

need_zig() {
  export ENFORCE_PORT=$cache/zig ZIG_GLOBAL_CACHE_DIR=$cache/zig-cache
  [[ -d $ENFORCE_PORT ]] || python3 -m pip install -q --target "$ENFORCE_PORT" ziglang==0.15.2
}

port_musl() {
  need_packages musl
  need_zig
  export ENFORCE_ZIG_TARGET=x86_64-linux-musl
  local linking
  for linking in -static '-dynamic -pie'; do
    build_port_from_sources musl zig -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_EXE_LINKER_FLAGS="$linking -Wl,--build-id"
    test_port musl
  done
}

port_macos() {
  need_zig
  export ENFORCE_ZIG_TARGET=aarch64-macos
  # The other tests link Abseil's time zones, which need a framework that only a Mac has.
  local targets=(enforce matmul {core,crash,format,paddle,report,trace,vendor}_test)
  build_port_from_sources macos zig -DBUILD_SHARED_LIBS=ON
  echo "macOS: compiled and linked. Its tests were skipped, since nothing here can run them."
}

run_ports() {
  need_packages ninja-build
  (($# > 0)) || set -- "${ports[@]}"
  local port
  for port; do
    [[ " ${ports[*]} " == *" $port "* ]] || fail "there is no port '$port'; choose from: ${ports[*]}"
  done
  for port; do ("port_$port"); done
}
