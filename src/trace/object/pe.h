// What MinGW keeps in a 64-bit PE file: symbols, and DWARF. modules/pe.h has the file's build id.

#ifndef ENFORCE_SRC_TRACE_OBJECT_PE_H_
#define ENFORCE_SRC_TRACE_OBJECT_PE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "src/trace/bytes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class CoffFunctions {
 public:
  explicit CoffFunctions(Bytes file);

  // The mangled names of the function that starts at that offset in the module.
  std::vector<std::string> NamesAt(std::uint32_t start) const;

 private:
  std::multimap<std::uint32_t, Bytes> names_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_PE_H_
