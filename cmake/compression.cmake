# The libraries that decompress debug info. Each is optional: `-DENFORCE_WITH_ZSTD=OFF` leaves one out.

macro(use_compression name library header package what_is_lost)
  option(ENFORCE_WITH_${name} "Read debug info that is compressed with ${library}" ON)
  find_path(ENFORCE_${name}_INCLUDE_DIR ${header})
  find_library(ENFORCE_${name}_LIBRARY ${library})
  if(ENFORCE_WITH_${name} AND ENFORCE_${name}_INCLUDE_DIR AND ENFORCE_${name}_LIBRARY)
    set_property(SOURCE src/trace/object/compressed.cc APPEND PROPERTY COMPILE_DEFINITIONS ENFORCE_INTERNAL_WITH_${name})
    list(APPEND private_include_dirs ${ENFORCE_${name}_INCLUDE_DIR})
    list(APPEND compression_libraries ${library})
    list(APPEND compression_packages ${package})
    # By name where the linker finds it so, which lets a static executable have the archive.
    cmake_path(GET ENFORCE_${name}_LIBRARY PARENT_PATH folder)
    if(folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND dependencies -l${library})
    else()
      list(APPEND dependencies ${ENFORCE_${name}_LIBRARY})
    endif()
  else()
    message(NOTICE "enforce: building without ${header}, so ${what_is_lost}. On Debian and Ubuntu it is in ${package}.")
  endif()
endmacro()

use_compression(ZLIB z zlib.h zlib1g-dev
  "debug info that is compressed with zlib gives no lines, nor does a debug link with no build id")
use_compression(ZSTD zstd zstd.h libzstd-dev "debug info that is compressed with zstd gives no lines")
use_compression(LIBLZMA lzma lzma.h liblzma-dev "MiniDebugInfo gives no names")
