// A file on disk, which may be replaced, rewritten or cut short at any moment.
//
// It is read and never mapped, so no change to it can cause a signal. It is open only while it is
// in use, and `Close` says whether what was read meanwhile can be believed. It allocates nothing.

#ifndef ENFORCE_SRC_TRACE_OBJECT_DISK_FILE_H_
#define ENFORCE_SRC_TRACE_OBJECT_DISK_FILE_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "src/platform/file.h"
#include "src/trace/bytes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class DiskFile final : public ByteSource {
 public:
  // From the best to the worst.
  enum class State { kSame, kChanged, kLackedRoom };

  // `path` must outlive it. If it cannot be read, it has no bytes.
  explicit DiskFile(const char* path);

  Bytes bytes() { return {*this, stamp_.size}; }
  std::int64_t modified() const { return stamp_.modified; }

  void Copy(std::uint64_t offset, char* out, std::size_t size) override;

  // Whether all that it has given was of the file that it first opened. A later read opens it
  // again.
  State Close();

 private:
  static constexpr std::size_t kBlockSize = 4096;
  static constexpr std::size_t kBlocks = 8;

  void Read(std::uint64_t offset, char* out, std::size_t size);
  const char* BlockAt(std::uint64_t offset);

  const char* path_;
  std::optional<File> file_;
  FileStamp stamp_;
  State state_;

  // Small reads are many, and go back and forth among a few sections.
  std::size_t blocks_read_ = 0;
  std::uint64_t offsets_[kBlocks];
  char blocks_[kBlocks][kBlockSize];
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_OBJECT_DISK_FILE_H_
