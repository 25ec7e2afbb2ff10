#include "src/core/fingerprint.h"

#include "enforce/internal/platform/paths.h"
#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

std::uint64_t HashIfLiteral(std::string_view text) noexcept {
  return !text.empty() && IsInModule(reinterpret_cast<std::uintptr_t>(text.data())) ? Hash(text)
                                                                                    : 0;
}

std::uint64_t FingerprintOf(const ErrorData& data) noexcept {
  if (data.stored_fingerprint != 0) return data.stored_fingerprint;
  if (data.foreign) return Hash(data[kClassName]);
  // Only some compilers give a template's arguments.
  const std::string_view function = data[kFunction];
  const std::size_t arguments =
      function.starts_with("operator") ? function.size() : function.find('<');
  std::uint64_t hash = data.wording != 0 ? data.wording : Hash("");
  for (const std::string_view part :
       {BaseName(data[kFile]), function.substr(0, arguments), data[kCondition]})
    hash = Hash(part, Hash({"\0", 1}, hash));
  return hash;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
