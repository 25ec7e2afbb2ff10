#ifndef ENFORCE_SRC_TRACE_OBJECT_ELF_H_
#define ENFORCE_SRC_TRACE_OBJECT_ELF_H_

#include <cstdint>
#include <string_view>

#include "enforce/internal/platform/function_ref.h"
#include "src/trace/bytes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

struct Symbol {
  std::uint64_t begin;
  std::uint64_t end;
  const Bytes& names;  // Valid during the visit.
  std::uint32_t name;  // The mangled name's offset in those.
};

// Reads an ELF file for this machine. It allocates nothing, so the crash handler can use it.
class ElfImage {
 public:
  struct Section {
    std::uint32_t type;
    bool is_compressed;
    std::uint64_t alignment;
    Bytes name;  // Up to a NUL.
    Bytes bytes;
    std::uint32_t link;
  };

  explicit ElfImage(Bytes file);

  bool valid() const { return !headers_.empty(); }

  // Empty if there is none.
  std::string_view BuildId(char (&room)[256]) const;

  void ForEachSection(FunctionRef<void(const Section&)> visit) const;
  void ForEachFunction(FunctionRef<void(const Symbol&)> visit) const;

 private:
  Section SectionAt(std::uint64_t index) const;

  Bytes file_;
  Bytes headers_;  // Of the sections.
  Bytes names_;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_ELF_H_
