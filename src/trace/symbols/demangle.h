#ifndef ENFORCE_SRC_TRACE_SYMBOLS_DEMANGLE_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_DEMANGLE_H_

#include <string>
#include <string_view>
#include <typeinfo>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A mangled name as a programmer would write it. Other text stays as it is.
std::string Demangle(std::string_view symbol);

std::string DemangleType(const std::type_info& type);

// `ns::Class::Run`, from `void ns::Class::Run<int>(int)` and `Run`. Empty if there is no such part.
std::string_view QualifiedPart(std::string_view signature, std::string_view name);

// Whether it is only the start of a name that was too long to demangle.
bool IsShortened(std::string_view name);

// A name from a PDB or from Microsoft's `typeid`, as other compilers spell it.
std::string Respell(std::string name);

// Drops our inline namespace, and the standard library's inline namespaces and default template
// arguments.
std::string Simplify(std::string name);

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_DEMANGLE_H_
