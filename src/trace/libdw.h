// elfutils' libdw, loaded privately. Linking it would put its names, which libdwarf shares, into
// the user's program.

#ifndef ENFORCE_SRC_TRACE_LIBDW_H_
#define ENFORCE_SRC_TRACE_LIBDW_H_

#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <gelf.h>

#include <cstddef>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming, google-runtime-int)

// zlib's, which libdw depends on.
extern "C" unsigned long crc32_z(unsigned long crc, const unsigned char* bytes, std::size_t size);

// clang-format off
#define ENFORCE_LIBDW_FUNCTIONS(X)                                                               \
  X(crc32_z) X(dwarf_addrdie) X(dwarf_attr) X(dwarf_attr_integrate) X(dwarf_begin_elf)           \
  X(dwarf_child) X(dwarf_cu_info) X(dwarf_diecu) X(dwarf_diename) X(dwarf_end) X(dwarf_filesrc)  \
  X(dwarf_formref_die) X(dwarf_formstring) X(dwarf_formudata) X(dwarf_get_units)                 \
  X(dwarf_getsrc_die) X(dwarf_getsrcfiles) X(dwarf_haspc) X(dwarf_linecol) X(dwarf_lineno)       \
  X(dwarf_linesrc) X(dwarf_new_oom_handler) X(dwarf_ranges) X(dwarf_siblingof) X(dwarf_tag)      \
  X(dwelf_elf_gnu_build_id) X(dwelf_elf_gnu_debuglink) X(elf_begin) X(elf_cntl) X(elf_end)       \
  X(elf_getdata) X(elf_kind) X(elf_nextscn) X(elf_rawfile) X(elf_strptr) X(elf_version)          \
  X(gelf_getshdr) X(gelf_getsym)
// clang-format on

namespace enforce::internal {

struct Libdw {
  // Null if the library is not installed. This takes the loader's lock the first time.
  static const Libdw* Load();

#define ENFORCE_LIBDW_MEMBER(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  ENFORCE_LIBDW_FUNCTIONS(ENFORCE_LIBDW_MEMBER)
#undef ENFORCE_LIBDW_MEMBER

  // The heap that it uses.
  decltype(&::malloc) malloc = &::malloc;
  decltype(&::free) free = &::free;
};

}  // namespace enforce::internal

// NOLINTEND(readability-identifier-naming, google-runtime-int)

#endif  // ENFORCE_SRC_TRACE_LIBDW_H_
