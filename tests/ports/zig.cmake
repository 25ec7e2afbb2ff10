# Zig's Clang and libc++, for the target that ENFORCE_ZIG_TARGET names. ENFORCE_PORT is the folder
# that has `ziglang`.
set(zig $ENV{ENFORCE_PORT}/ziglang/zig)
set(target $ENV{ENFORCE_ZIG_TARGET})
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${target})
if(target MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true)  # Nothing is installed.
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_CROSSCOMPILING_EMULATOR env)
endif()

set(has_static_runtime ON)
set(CMAKE_C_COMPILER ${zig} cc -target ${target})
set(CMAKE_CXX_COMPILER ${zig} c++ -target ${target})
# Abseil 20220623 needs `off64_t`, and a test specialises a standard trait as Paddle does.
set(CMAKE_CXX_FLAGS_INIT "-fno-sanitize=all -D_LARGEFILE64_SOURCE -Wno-invalid-specialization -Wno-deprecated-builtins -Wno-nullability-completeness")
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "${zig} ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()

set(CMAKE_FIND_ROOT_PATH $ENV{ENFORCE_PORT})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
