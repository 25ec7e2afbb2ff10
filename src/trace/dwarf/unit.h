// The units of `.debug_info`, and their entries. See DWARF 5, sections 2 and 7.5.

#ifndef ENFORCE_SRC_TRACE_DWARF_UNIT_H_
#define ENFORCE_SRC_TRACE_DWARF_UNIT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "enforce/internal/platform/function_ref.h"
#include "src/trace/dwarf/abbreviations.h"
#include "src/trace/dwarf/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

class Unit;

// No compiler nests entries this deeply; a damaged file may.
inline constexpr int kMaxDepth = 256;

// It is valid as long as its file. One that cannot be read is false, and has no attributes.
struct Entry {
  explicit operator bool() const { return abbreviation != nullptr; }

  Tag tag() const { return *this ? abbreviation->tag : Tag(); }
  bool Has(Attribute name) const { return *this && abbreviation->Has(name); }
  Value Find(Attribute name) const;
  std::string Text(Attribute name) const;

  // The entry that an attribute refers to, perhaps in another unit or in the shared file.
  Entry Follow(Attribute name) const;

  // The declaration or the abstract instance that this one completes.
  Entry Origin() const;

  // The first of this entry and its origins that has the attribute.
  Entry Inherited(Attribute name) const;

  Entry FirstChild() const;
  Entry NextSibling() const;

  void ForEachRange(FunctionRef<void(std::uint64_t begin, std::uint64_t end)> visit) const;

  Unit* unit = nullptr;
  const Abbreviation* abbreviation = nullptr;
  std::size_t offset = 0;  // In the unit.
  std::size_t values = 0;  // The same, past its code.
};

struct UnitHeader {
  // Empty if there is none at `offset`.
  static std::optional<UnitHeader> At(Bytes info, std::uint64_t offset);

  bool has_types() const { return type == UnitType::kType || type == UnitType::kSplitType; }

  std::uint64_t offset = 0;  // In the section.
  std::uint64_t size = 0;
  Encoding encoding;
  UnitType type = UnitType::kCompile;
  std::uint64_t abbreviations = 0;
  std::uint64_t split_id = 0;
  std::size_t root = 0;  // In the unit.
};

// The units in one file's sections. Each is read when it is first asked for.
class UnitFile {
 public:
  // `shared` has what dwz has moved out of this file. `skeleton` is what a split unit belongs to.
  explicit UnitFile(const Sections& sections, UnitFile* shared = nullptr, Unit* skeleton = nullptr);
  UnitFile(const UnitFile&) = delete;
  UnitFile& operator=(const UnitFile&) = delete;
  ~UnitFile();

  const Sections& sections() const { return sections_; }
  const std::vector<UnitHeader>& headers();

  // Null if none starts there.
  Unit* UnitAt(std::uint64_t offset);

 private:
  friend class Unit;
  friend struct Entry;

  Entry EntryAt(std::uint64_t offset);

  Sections sections_;
  UnitFile* shared_;
  Unit* skeleton_;
  std::optional<std::vector<UnitHeader>> headers_;
  std::map<std::uint64_t, std::unique_ptr<Unit>> units_;
};

class Unit {
 public:
  // It reads only the first `size` bytes.
  Unit(UnitFile& file, const UnitHeader& header, std::uint64_t size = UINT64_MAX);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  const UnitHeader& header() const { return header_; }
  Entry root() { return EntryAt(header_.root); }
  Entry EntryAt(std::uint64_t offset);

  // What ties a skeleton to its split unit.
  std::uint64_t SplitId();

  // At any depth. It is the one pass over the whole unit.
  void ForEachFunction(FunctionRef<void(const Entry&)> visit);

 private:
  friend struct Entry;

  ByteReader From(std::uint64_t offset) const;
  std::size_t OffsetOf(const ByteReader& reader) const;

  // Passes an entry with all its descendants.
  void SkipTree(ByteReader& reader,
                const FunctionRef<void(const Entry&)>* visit_function = nullptr);

  std::string TextOf(const Value& value) const;
  std::optional<std::uint64_t> AddressOf(const Value& value) const;
  std::uint64_t AddressAt(std::uint64_t index) const;

  using RangeVisitor = FunctionRef<void(std::uint64_t, std::uint64_t)>;
  void ReadRanges(std::uint64_t offset, RangeVisitor visit) const;
  void ReadRangeList(const Value& list, RangeVisitor visit) const;

  UnitFile& file_;
  UnitHeader header_;
  Buffer bytes_;
  Abbreviations abbreviations_;

  // This unit's parts of other sections.
  Bytes addresses_;
  Bytes string_offsets_;
  Bytes ranges_;
  std::uint64_t range_offsets_ = 0;  // In `ranges_`.
  std::uint64_t base_address_ = 0;
};

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_DWARF_UNIT_H_
