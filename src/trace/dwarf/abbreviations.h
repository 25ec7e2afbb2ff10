// A unit's table of abbreviations, as in DWARF 5, section 7.5.3.

#ifndef ENFORCE_SRC_TRACE_DWARF_ABBREVIATIONS_H_
#define ENFORCE_SRC_TRACE_DWARF_ABBREVIATIONS_H_

#include <cstdint>
#include <deque>
#include <vector>

#include "src/trace/dwarf/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

// What the entries with one code have in common.
struct Abbreviation {
  struct Field {
    Attribute name;
    Form form;
    std::uint64_t constant;  // Of a `Form::kImplicitConst`.
  };

  // Values of a fixed size are passed in one step, with the next one whose size varies.
  struct Step {
    unsigned bytes_before;
    Form form;
  };

  bool Has(Attribute name) const;

  void SkipValues(Encoding encoding, ByteReader& reader) const {
    for (const Step step : steps) {
      reader.Skip(step.bytes_before);
      ReadValue(step.form, encoding, reader);
    }
    reader.Skip(bytes_after);
  }

  Tag tag = {};
  bool has_children = false;
  unsigned bytes_after = 0;
  std::vector<Step> steps;
  std::vector<Field> fields;
};

// It reads no further than the codes that are asked for.
class Abbreviations {
 public:
  Abbreviations() = default;
  Abbreviations(Bytes table, Encoding encoding) : unread_(table), encoding_(encoding) {}

  // Null if there is none.
  const Abbreviation* Find(std::uint64_t code) {
    return code < by_code_.size() && by_code_[code] != nullptr ? by_code_[code] : ReadUpTo(code);
  }

 private:
  const Abbreviation* ReadUpTo(std::uint64_t wanted);

  Bytes unread_;
  Encoding encoding_;
  std::deque<Abbreviation> all_;
  std::vector<const Abbreviation*> by_code_;
};

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_ABBREVIATIONS_H_
