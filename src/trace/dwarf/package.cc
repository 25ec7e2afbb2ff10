#include "src/trace/dwarf/package.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {
namespace {

// From 1, or 0 if there is none. The rows follow the ids.
std::uint64_t FindRow(Bytes table, std::uint64_t slots, std::uint64_t id) {
  if (slots == 0 || slots > table.size() / 12) return 0;
  for (std::uint64_t tries = 0, slot = id % slots; tries < slots; ++tries) {
    const auto row = table.At<std::uint32_t>(8 * slots + 4 * slot);
    if (row == 0 || table.At<std::uint64_t>(8 * slot) == id) return row;
    slot = (slot + ((id >> 32) % slots | 1)) % slots;
  }
  return 0;
}

}  // namespace

std::optional<Sections> FindInPackage(Sections package, Bytes index, std::uint64_t split_id) {
  constexpr std::uint64_t kMaxColumns = 16;
  const bool is_standard = index.At<std::uint16_t>(0) == 5;
  const std::uint64_t columns = index.At<std::uint32_t>(4);
  const std::uint64_t units = index.At<std::uint32_t>(8);
  const std::uint64_t slots = index.At<std::uint32_t>(12);
  const std::uint64_t row = FindRow(index.Part(16), slots, split_id);
  if (row == 0 || columns > kMaxColumns) return std::nullopt;
  // The first row names the columns. Then come each unit's offsets, and then each one's sizes.
  const auto cell = [&](std::uint64_t at_row, std::uint64_t column) {
    return index.At<std::uint32_t>(16 + 12 * slots + 4 * (at_row * columns + column));
  };
  for (std::uint64_t column = 0; column < columns; ++column) {
    const std::uint32_t kind = cell(0, column);
    Bytes* const section = kind == 1                  ? &package.info
                           : kind == 3                ? &package.abbrev
                           : kind == 6                ? &package.str_offsets
                           : kind == 8 && is_standard ? &package.rnglists
                                                      : nullptr;
    if (section != nullptr) *section = section->Part(cell(row, column), cell(units + row, column));
  }
  return package;
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
