// Helpers for DWARF's debugging information entries (DIEs).

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_DIE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_DIE_H_

#include <optional>
#include <string>
#include <string_view>

#include "enforce/internal/platform/function_ref.h"
#include "src/trace/symbols/libdw.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// No compiler nests entries this deeply; a corrupt file may.
inline constexpr int kMaxDieDepth = 256;

// Stops when `visit` returns false.
template <class Visit>
void ForEachChild(const Libdw& dw, Dwarf_Die parent, Visit visit) {
  Dwarf_Die child;
  if (dw.dwarf_child(&parent, &child) != 0) return;
  while (visit(child) && dw.dwarf_siblingof(&child, &child) == 0) {
  }
}

Dwarf_Die DieAt(const char* entry, Dwarf_CU* unit);

// At any depth in `unit`.
void ForEachFunctionWithCode(const Libdw& dw, Dwarf_Die unit,
                             FunctionRef<void(const Dwarf_Die&)> visit);

std::optional<Dwarf_Word> NumberOf(const Libdw& dw, Dwarf_Die die, unsigned attribute);

// A section such as "debug_line", as libdw has decompressed it. Empty if there is none.
std::string_view SectionOf(const Libdw& dw, Dwarf* dwarf, std::string_view name);

// The function's demangled linkage name, with its parameters; empty if it has none.
std::string LinkageName(const Libdw& dw, Dwarf_Die function);

// The function's name behind those of its namespaces and classes. GCC gives no linkage name to a
// function that is local to its file.
std::string QualifiedName(const Libdw& dw, Dwarf_Die function);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DIE_H_
