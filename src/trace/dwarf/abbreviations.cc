#include "src/trace/dwarf/abbreviations.h"

#include <algorithm>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

bool Abbreviation::Has(Attribute name) const {
  return std::any_of(fields.begin(), fields.end(),
                     [&](const Field& field) { return field.name == name; });
}

const Abbreviation* Abbreviations::ReadUpTo(std::uint64_t wanted) {
  constexpr std::uint64_t kMaxCodes = 1 << 18;  // No unit has so many; a damaged one may seem to.
  while (!unread_.empty()) {
    Peek<512> reader(unread_);
    const std::uint64_t code = reader.Unsigned();
    if (code == 0 || code >= kMaxCodes) break;
    Abbreviation next;
    next.tag = static_cast<Tag>(reader.Unsigned());
    next.has_children = reader.Fixed<std::uint8_t>() != 0;
    next.fields.reserve(12);
    for (;;) {
      const auto name = static_cast<Attribute>(reader.Unsigned());
      const auto form = static_cast<Form>(reader.Unsigned());
      if (form == Form::kNone) break;
      next.fields.push_back({name, form, form == Form::kImplicitConst ? reader.Signed() : 0});
      if (const unsigned size = FixedSize(form, encoding_); size != kSizeVaries) {
        next.bytes_after += size;
      } else {
        next.steps.push_back({std::exchange(next.bytes_after, 0), form});
      }
    }
    if (!reader.ok()) break;
    if (code >= by_code_.size()) by_code_.resize(code + 1);
    by_code_[code] = &all_.emplace_back(std::move(next));
    unread_ = unread_.Part(reader.used());
    if (code == wanted) return by_code_[code];
  }
  unread_ = {};
  return nullptr;
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
