// elfutils' libdw, loaded privately. Linking it would put its names, which libdwarf shares, into
// the user's program.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_LIBDW_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_LIBDW_H_

#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming, google-runtime-int)

// From zlib and liblzma, which libdw depends on.
extern "C" unsigned long crc32_z(unsigned long crc, const void* bytes, std::size_t size);
extern "C" int lzma_stream_buffer_decode(std::uint64_t* memory_limit, std::uint32_t flags,
                                         const void* allocator, const void* in,
                                         std::size_t* in_done, std::size_t in_size, void* out,
                                         std::size_t* out_done, std::size_t out_size);

// clang-format off
#define ENFORCE_LIBDW_FUNCTIONS(X)                                                               \
  X(crc32_z) X(dwarf_addrdie) X(dwarf_attr) X(dwarf_attr_integrate) X(dwarf_begin)               \
  X(dwarf_child) X(dwarf_cu_getdwarf) X(dwarf_cu_info) X(dwarf_diecu) X(dwarf_diename)           \
  X(dwarf_dieoffset) X(dwarf_end) X(dwarf_formref_die) X(dwarf_formstring) X(dwarf_formudata)    \
  X(dwarf_get_units) X(dwarf_getabbrevattr) X(dwarf_getalt) X(dwarf_getelf) X(dwarf_haschildren) \
  X(dwarf_haspc) X(dwarf_new_oom_handler) X(dwarf_ranges) X(dwarf_siblingof) X(dwarf_tag)        \
  X(dwelf_elf_gnu_build_id) X(elf_cntl) X(elf_getdata) X(elf_getshdrstrndx) X(elf_nextscn)       \
  X(elf_strptr) X(gelf_getshdr)
// clang-format on

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Libdw {
#define ENFORCE_LIBDW_MEMBER(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  ENFORCE_LIBDW_FUNCTIONS(ENFORCE_LIBDW_MEMBER)
  ENFORCE_LIBDW_MEMBER(lzma_stream_buffer_decode)  // May be null.
#undef ENFORCE_LIBDW_MEMBER

  // The heap that it uses.
  decltype(&::malloc) malloc = &::malloc;
  decltype(&::free) free = &::free;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

// NOLINTEND(readability-identifier-naming, google-runtime-int)

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_LIBDW_H_
