#include "src/trace/object/disk_file.h"

#include <algorithm>
#include <cstring>

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

DiskFile::DiskFile(const char* path)
    : path_(path),
      file_(std::in_place, path),
      stamp_(file_->Stamp()),
      state_(file_->lacked_room() ? State::kLackedRoom : State::kSame) {}

void DiskFile::Copy(std::uint64_t offset, char* out, std::size_t size) {
  if (size >= kBlockSize) return Read(offset, out, size);
  while (size != 0) {
    const std::size_t skipped = offset % kBlockSize;
    const std::size_t count = std::min(size, kBlockSize - skipped);
    out = std::copy_n(BlockAt(offset - skipped) + skipped, count, out);
    offset += count;
    size -= count;
  }
}

const char* DiskFile::BlockAt(std::uint64_t offset) {
  for (std::size_t i = 0; i < std::min(blocks_read_, kBlocks); ++i) {
    if (offsets_[i] == offset) return blocks_[i];
  }
  const std::size_t oldest = blocks_read_++ % kBlocks;
  offsets_[oldest] = offset;
  Read(offset, blocks_[oldest],
       static_cast<std::size_t>(std::min<std::uint64_t>(kBlockSize, stamp_.size - offset)));
  return blocks_[oldest];
}

void DiskFile::Read(std::uint64_t offset, char* out, std::size_t size) {
  if (!file_ && !(file_.emplace(path_).Stamp() == stamp_))
    state_ = std::max(state_, file_->lacked_room() ? State::kLackedRoom : State::kChanged);
  const std::size_t count = state_ == State::kSame ? file_->Read(offset, out, size) : 0;
  if (count < size) state_ = std::max(state_, State::kChanged);
  std::memset(out + count, 0, size - count);
}

DiskFile::State DiskFile::Close() {
  if (file_ && !(file_->Stamp() == stamp_)) state_ = std::max(state_, State::kChanged);
  file_.reset();
  return state_;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
