#include "src/trace/dwarf/unit.h"

#include <algorithm>
#include <iterator>

#include "src/trace/range_index.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

std::optional<UnitHeader> UnitHeader::At(Bytes info, std::uint64_t offset) {
  Peek<40> reader(info.Part(offset));
  UnitHeader header;
  header.offset = offset;
  Encoding& encoding = header.encoding;
  const std::uint64_t length = ReadLength(reader, encoding);
  if (!reader.ok() || length > info.size() - offset - reader.used()) return std::nullopt;
  header.size = reader.used() + length;
  encoding.version = reader.Fixed<std::uint16_t>();
  if (encoding.version == 5) {
    header.type = static_cast<UnitType>(reader.Fixed<std::uint8_t>());
    encoding.address_size = reader.Fixed<std::uint8_t>();
  }
  header.abbreviations = reader.Word(encoding.offset_size);
  if (encoding.version < 5) encoding.address_size = reader.Fixed<std::uint8_t>();
  if (header.type == UnitType::kSkeleton || header.type == UnitType::kSplitCompile)
    header.split_id = reader.Fixed<std::uint64_t>();
  header.root = reader.used();
  const bool is_known = encoding.version >= 2 && encoding.version <= 5 &&
                        (encoding.address_size == 4 || encoding.address_size == 8);
  return is_known && reader.ok() ? std::optional(header) : std::nullopt;
}

UnitFile::UnitFile(const Sections& sections, UnitFile* shared, Unit* skeleton)
    : sections_(sections), shared_(shared), skeleton_(skeleton) {}

UnitFile::~UnitFile() = default;

const std::vector<UnitHeader>& UnitFile::headers() {
  if (headers_) return *headers_;
  headers_.emplace();
  std::uint64_t offset = 0;
  while (const auto header = UnitHeader::At(sections_.info, offset)) {
    if (!header->has_types()) headers_->push_back(*header);
    offset += header->size;
  }
  return *headers_;
}

Unit* UnitFile::UnitAt(std::uint64_t offset) {
  std::unique_ptr<Unit>& unit = units_[offset];
  if (const auto header = unit == nullptr ? UnitHeader::At(sections_.info, offset) : std::nullopt)
    unit = std::make_unique<Unit>(*this, *header);
  return unit.get();
}

Entry UnitFile::EntryAt(std::uint64_t offset) {
  const auto next =
      std::partition_point(headers().begin(), headers().end(),
                           [&](const UnitHeader& header) { return header.offset <= offset; });
  Unit* const unit = next != headers().begin() ? UnitAt(std::prev(next)->offset) : nullptr;
  return unit != nullptr ? unit->EntryAt(offset - unit->header().offset) : Entry();
}

// ---- A unit.

Unit::Unit(UnitFile& file, const UnitHeader& header, std::uint64_t size)
    : file_(file),
      header_(header),
      bytes_(file.sections_.info.Part(header.offset, std::min(size, header.size)).Load()),
      abbreviations_(file.sections_.abbrev.Part(header.abbreviations), header.encoding) {
  const Sections& sections = file.sections_;
  const bool is_old = header.encoding.version < 5;
  const auto number = [](Entry entry, Attribute name) { return entry.Find(name).number; };
  if (Unit* const skeleton = file.skeleton_) {
    // A split unit names no bases. Its tables start after their headers.
    const unsigned length_size = header.encoding.offset_size == 8 ? 12 : 4;
    addresses_ = skeleton->addresses_;
    base_address_ = skeleton->base_address_;
    string_offsets_ = sections.str_offsets.Part(is_old ? 0 : length_size + 4);
    range_offsets_ = length_size + 8;
    ranges_ = is_old ? skeleton->ranges_.Part(number(skeleton->root(), Attribute::kGnuRangesBase))
              : sections.rnglists.empty() ? skeleton->ranges_
                                          : sections.rnglists;
  } else {
    addresses_ =
        sections.addr.Part(number(root(), is_old ? Attribute::kGnuAddrBase : Attribute::kAddrBase));
    string_offsets_ = sections.str_offsets.Part(number(root(), Attribute::kStrOffsetsBase));
    ranges_ = is_old ? sections.ranges : sections.rnglists;
    range_offsets_ = number(root(), Attribute::kRnglistsBase);
    base_address_ = AddressOf(root().Find(Attribute::kLowPc)).value_or(0);
  }
}

ByteReader Unit::From(std::uint64_t offset) const {
  ByteReader reader(bytes_.view());
  reader.Skip(offset);
  return reader;
}

std::size_t Unit::OffsetOf(const ByteReader& reader) const {
  return bytes_.size - reader.rest().size();
}

Entry Unit::EntryAt(std::uint64_t offset) {
  ByteReader reader = From(offset);
  const std::uint64_t code = reader.Unsigned();
  return {this, code != 0 ? abbreviations_.Find(code) : nullptr, static_cast<std::size_t>(offset),
          OffsetOf(reader)};
}

std::uint64_t Unit::SplitId() {
  return header_.encoding.version < 5 ? root().Find(Attribute::kGnuDwoId).number : header_.split_id;
}

void Unit::ForEachFunction(FunctionRef<void(const Entry&)> visit) {
  ByteReader reader = From(header_.root);
  SkipTree(reader, &visit);
}

void Unit::SkipTree(ByteReader& reader, const FunctionRef<void(const Entry&)>* visit_function) {
  std::ptrdiff_t depth = 0;
  do {
    const std::size_t offset = OffsetOf(reader);
    const std::uint64_t code = reader.Unsigned();
    if (code == 0) {
      --depth;
      continue;
    }
    const Abbreviation* const abbreviation = abbreviations_.Find(code);
    if (abbreviation == nullptr) return reader.Fail();
    if (abbreviation->tag == Tag::kSubprogram && visit_function != nullptr)
      (*visit_function)({this, abbreviation, offset, OffsetOf(reader)});
    abbreviation->SkipValues(header_.encoding, reader);
    if (abbreviation->has_children) ++depth;
  } while (depth > 0 && !reader.done());
}

std::string Unit::TextOf(const Value& value) const {
  const unsigned size = header_.encoding.offset_size;
  switch (value.form) {
    case Form::kGnuStrIndex:
    case Form::kStrx:
    case Form::kStrx1:
    case Form::kStrx2:
    case Form::kStrx3:
    case Form::kStrx4:
      if (value.number >= string_offsets_.size() / size) return {};
      return file_.sections_.str.StringAt(string_offsets_.WordAt(value.number * size, size));
    case Form::kGnuStrpAlt:
    case Form::kStrpSup:
      return file_.shared_ != nullptr ? file_.shared_->sections_.str.StringAt(value.number) : "";
    default:
      return dwarf::TextOf(value, file_.sections_);
  }
}

std::uint64_t Unit::AddressAt(std::uint64_t index) const {
  return addresses_.WordAt(index * header_.encoding.address_size, header_.encoding.address_size);
}

std::optional<std::uint64_t> Unit::AddressOf(const Value& value) const {
  if (value.form == Form::kAddr) return value.number;
  const bool is_index = value.form == Form::kAddrx || value.form == Form::kGnuAddrIndex ||
                        (value.form >= Form::kAddrx1 && value.form <= Form::kAddrx4);
  return is_index ? std::optional(AddressAt(value.number)) : std::nullopt;
}

// Before DWARF 5.
void Unit::ReadRanges(std::uint64_t offset, RangeVisitor visit) const {
  const unsigned size = header_.encoding.address_size;
  std::uint64_t base = base_address_;
  for (Bytes list = ranges_.Part(offset); !list.empty(); list = list.Part(2ULL * size)) {
    const std::uint64_t begin = list.WordAt(0, size);
    const std::uint64_t end = list.WordAt(size, size);
    if (begin == 0 && end == 0) return;
    if (begin == (size == 8 ? UINT64_MAX : UINT32_MAX)) {
      base = end;
    } else if (base == base_address_ || !IsDiscarded(base)) {
      visit(base + begin, base + end);
    }
  }
}

void Unit::ReadRangeList(const Value& list, RangeVisitor visit) const {
  const Encoding encoding = header_.encoding;
  std::uint64_t offset = list.number;
  if (list.form == Form::kRnglistx)
    offset = range_offsets_ + ranges_.WordAt(range_offsets_ + list.number * encoding.offset_size,
                                             encoding.offset_size);
  std::uint64_t base = base_address_;
  for (Bytes rest = ranges_.Part(offset);;) {
    Peek<24> reader(rest);
    const auto kind = static_cast<RangeKind>(reader.Fixed<std::uint8_t>());
    if (kind == RangeKind::kEndOfList || kind > RangeKind::kStartLength) return;
    const auto address = [&] {
      return kind <= RangeKind::kStartxLength ? AddressAt(reader.Unsigned())
                                              : reader.Word(encoding.address_size);
    };
    const std::uint64_t first = kind == RangeKind::kOffsetPair ? reader.Unsigned() : address();
    if (kind == RangeKind::kBaseAddress || kind == RangeKind::kBaseAddressx) {
      base = first;
    } else if (kind == RangeKind::kStartEnd || kind == RangeKind::kStartxEndx) {
      visit(first, address());
    } else if (const std::uint64_t second = reader.Unsigned(); kind != RangeKind::kOffsetPair) {
      visit(first, first + second);
    } else if (base == base_address_ || !IsDiscarded(base)) {
      visit(base + first, base + second);
    }
    if (!reader.ok()) return;
    rest = rest.Part(reader.used());
  }
}

// ---- An entry.

Value Entry::Find(Attribute name) const {
  if (!Has(name)) return {};
  ByteReader reader = unit->From(values);
  for (const Abbreviation::Field& field : abbreviation->fields) {
    const Value value = ReadValue(field.form, unit->header_.encoding, reader);
    if (!reader.ok()) break;
    if (field.name == name)
      return field.form == Form::kImplicitConst ? Value{field.form, field.constant} : value;
  }
  return {};
}

std::string Entry::Text(Attribute name) const { return *this ? unit->TextOf(Find(name)) : ""; }

Entry Entry::Follow(Attribute name) const {
  const Value link = Find(name);
  if (link.form >= Form::kRef1 && link.form <= Form::kRefUdata) return unit->EntryAt(link.number);
  if (link.form == Form::kRefAddr) return unit->file_.EntryAt(link.number);
  const bool is_shared =
      link.form == Form::kGnuRefAlt || link.form == Form::kRefSup4 || link.form == Form::kRefSup8;
  return is_shared && unit->file_.shared_ != nullptr ? unit->file_.shared_->EntryAt(link.number)
                                                     : Entry();
}

Entry Entry::Origin() const {
  return Follow(Has(Attribute::kAbstractOrigin) ? Attribute::kAbstractOrigin
                                                : Attribute::kSpecification);
}

Entry Entry::Inherited(Attribute name) const {
  Entry entry = *this;
  for (int hops = 0; entry && !entry.Has(name) && hops < kMaxDepth; ++hops) entry = entry.Origin();
  return entry.Has(name) ? entry : Entry();
}

Entry Entry::FirstChild() const {
  if (!*this || !abbreviation->has_children) return {};
  ByteReader reader = unit->From(values);
  abbreviation->SkipValues(unit->header_.encoding, reader);
  return unit->EntryAt(unit->OffsetOf(reader));
}

Entry Entry::NextSibling() const {
  if (!*this) return {};
  const Value sibling = abbreviation->has_children ? Find(Attribute::kSibling) : Value();
  if (sibling.form != Form::kRefAddr && sibling.number > offset)
    return unit->EntryAt(sibling.number);
  ByteReader reader = unit->From(offset);
  unit->SkipTree(reader);
  return unit->EntryAt(unit->OffsetOf(reader));
}

void Entry::ForEachRange(FunctionRef<void(std::uint64_t, std::uint64_t)> visit) const {
  if (const Value list = Find(Attribute::kRanges)) {
    unit->header_.encoding.version < 5 ? unit->ReadRanges(list.number, visit)
                                       : unit->ReadRangeList(list, visit);
  } else if (const Value high = Find(Attribute::kHighPc)) {
    const std::uint64_t begin = unit->AddressOf(Find(Attribute::kLowPc)).value_or(0);
    visit(begin, unit->AddressOf(high).value_or(begin + high.number));
  }
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
