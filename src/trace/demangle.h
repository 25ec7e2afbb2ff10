#ifndef ENFORCE_SRC_TRACE_DEMANGLE_H_
#define ENFORCE_SRC_TRACE_DEMANGLE_H_

#include <string>
#include <string_view>
#include <typeinfo>

namespace enforce::internal {

// A mangled name as a programmer would write it. Other text stays as it is.
std::string Demangle(std::string_view symbol);

std::string DemangleType(const std::type_info& type);

// Drops the standard library's inline namespaces and default template arguments.
std::string Simplify(std::string name);

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_TRACE_DEMANGLE_H_
