#include "src/trace/symbols/entry_scan.h"

#include <dwarf.h>

#include <optional>
#include <utility>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// No unit has so many codes; a damaged one may seem to.
constexpr std::uint64_t kMaxCodes = 1 << 18;

std::optional<unsigned> FixedSize(std::uint64_t form, UnitFormat format) {
  switch (form) {
    case DW_FORM_flag_present:
    case DW_FORM_implicit_const:
      return 0;
    case DW_FORM_addrx1:
    case DW_FORM_data1:
    case DW_FORM_flag:
    case DW_FORM_ref1:
    case DW_FORM_strx1:
      return 1;
    case DW_FORM_addrx2:
    case DW_FORM_data2:
    case DW_FORM_ref2:
    case DW_FORM_strx2:
      return 2;
    case DW_FORM_addrx3:
    case DW_FORM_strx3:
      return 3;
    case DW_FORM_addrx4:
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_strx4:
      return 4;
    case DW_FORM_data8:
    case DW_FORM_ref8:
    case DW_FORM_ref_sig8:
    case DW_FORM_ref_sup8:
      return 8;
    case DW_FORM_data16:
      return 16;
    case DW_FORM_addr:
      return format.address_size;
    case DW_FORM_ref_addr:
      return format.version == 2 ? format.address_size : format.offset_size;
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt:
    case DW_FORM_line_strp:
    case DW_FORM_sec_offset:
    case DW_FORM_strp:
    case DW_FORM_strp_sup:
      return format.offset_size;
    default:
      return std::nullopt;
  }
}

// An abbreviation whose values of a fixed size are passed in one step.
struct Layout {
  Layout(const Abbreviation& abbreviation, UnitFormat format)
      : is_wanted(abbreviation.is_wanted), has_children(abbreviation.has_children) {
    for (const unsigned form : abbreviation.forms) {
      if (const std::optional<unsigned> size = FixedSize(form, format)) {
        bytes_after += *size;
      } else {
        steps.push_back({std::exchange(bytes_after, 0), form});
      }
    }
  }

  struct Step {
    unsigned bytes_before;
    unsigned form;
  };

  bool is_wanted;
  bool has_children;
  unsigned bytes_after = 0;
  std::vector<Step> steps;
};

}  // namespace

void SkipValue(std::uint64_t form, UnitFormat format, ByteReader& reader) {
  while (form == DW_FORM_indirect) form = reader.Unsigned();
  switch (form) {
    case DW_FORM_string:
      return static_cast<void>(reader.String());
    case DW_FORM_block1:
      return reader.Skip(reader.Fixed<std::uint8_t>());
    case DW_FORM_block2:
      return reader.Skip(reader.Fixed<std::uint16_t>());
    case DW_FORM_block4:
      return reader.Skip(reader.Fixed<std::uint32_t>());
    case DW_FORM_block:
    case DW_FORM_exprloc:
      return reader.Skip(reader.Unsigned());
    case DW_FORM_GNU_addr_index:
    case DW_FORM_GNU_str_index:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_ref_udata:
    case DW_FORM_rnglistx:
    case DW_FORM_sdata:
    case DW_FORM_strx:
    case DW_FORM_udata:
      return static_cast<void>(reader.Unsigned());
    default:
      const std::optional<unsigned> size = FixedSize(form, format);
      return size ? reader.Skip(*size) : reader.Fail();
  }
}

void ScanEntries(std::string_view entries, UnitFormat format,
                 FunctionRef<bool(const char* entry, Abbreviation&)> describe,
                 FunctionRef<void(const char* entry)> visit) {
  std::vector<std::optional<Layout>> layouts;
  ByteReader reader(entries);
  std::ptrdiff_t depth = 0;
  do {
    const char* const entry = reader.rest().data();
    const std::uint64_t code = reader.Unsigned();
    if (code == 0) {
      --depth;
      continue;
    }
    if (code >= kMaxCodes) return;
    if (code >= layouts.size()) layouts.resize(code + 1);
    std::optional<Layout>& layout = layouts[code];
    if (!layout) {
      Abbreviation abbreviation;
      if (!describe(entry, abbreviation)) return;
      layout.emplace(abbreviation, format);
    }
    for (const Layout::Step step : layout->steps) {
      reader.Skip(step.bytes_before);
      SkipValue(step.form, format, reader);
    }
    reader.Skip(layout->bytes_after);
    if (layout->is_wanted && reader.ok()) visit(entry);
    if (layout->has_children) ++depth;
  } while (depth > 0 && !reader.done());
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
