// libFuzzer's entry for each reader of untrusted bytes. The build picks one with `FUZZ_TARGET`.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/enforce.h"
#include "enforce/json.h"
#include "enforce/report.h"
#include "src/boundary/rpc_status.h"
#include "src/trace/symbols/elf_file.h"
#include "src/trace/symbols/entry_scan.h"
#include "src/trace/symbols/line_table.h"
#include "src/trace/unwind/cfi.h"
#include "tools/log_rewriter.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace fuzz {

// What is accepted can be reported, and written and read again.
void Json(std::string_view bytes) {
  std::exception_ptr exception;
  try {
    exception = FromJson(bytes);
  } catch (const InvalidArgumentError&) {
    return;
  }
  try {
    std::rethrow_exception(exception);
  } catch (const Error& error) {
    Report(error);
    FromJson(ToJson(error));
    const std::size_t limit = 512 + bytes.size() % 512;
    const std::string cut = ToJson(error, {bytes.size() % 2 == 0, limit});
    ENFORCE_CHECK_LE(cut.size(), limit);
    FromJson(cut);
  }
}

void Rpc(std::string_view bytes) {
  ENFORCE_CHECK_LE(internal::FindJsonInRpcStatus(bytes).size(), bytes.size());
  ENFORCE_CHECK_EQ(internal::FindJsonInRpcStatus(internal::WriteRpcStatus(3, bytes, bytes)), bytes);
}

void Format(std::string_view bytes) {
  try {
    ENFORCE_THROW(errors::NotFound(RuntimeFormat(bytes), -7, 2.5, "text", 'c', UINT64_MAX, true,
                                   1e300L, &bytes));
  } catch (const NotFoundError&) {
  }
}

void Cfi(std::string_view bytes) {
  if (bytes.size() < 2) return;
  internal::ReadFrameRule(bytes.substr(2), static_cast<unsigned char>(bytes[0]),
                          static_cast<unsigned char>(bytes[1]), {7, 6});
}

// Any bytes are a line table, and entries whose forms are the bytes after their code.
void Dwarf(std::string_view bytes) {
  const internal::LineTable lines({bytes, bytes, bytes}, 0, "/src");
  for (std::uint64_t address = 2; address < 2000; address += 97) {
    if (const auto row = lines.Find(address)) lines.PathOf(row->file);
  }
  const auto from = [&](const char* entry) {
    return bytes.substr(static_cast<std::size_t>(entry - bytes.data()));
  };
  internal::ScanEntries(
      bytes, {5, 8, 4},
      [&](const char* entry, internal::Abbreviation& abbreviation) {
        const std::string_view forms = from(entry).substr(1, 3);
        abbreviation = {true, *entry % 2 != 0, {forms.begin(), forms.end()}};
        return true;
      },
      [&](const char* entry) { ENFORCE_CHECK(!from(entry).empty()); });
}

void Elf(std::string_view bytes) {
  const internal::ElfImage image(bytes);
  ENFORCE_CHECK_LE(image.Section(".gnu_debuglink").size(), bytes.size());
  ENFORCE_CHECK_LE(image.BuildId().size(), bytes.size());
  image.ForEachFunction([&](const internal::Symbol& symbol) {
    ENFORCE_CHECK_LT(std::string_view(symbol.name).size(), bytes.size());
  });
}

// With nothing to resolve, a log passes through unchanged. With inlined frames it is rewritten.
void Log(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  std::ostringstream out;
  const std::vector<Frame> none;
  try {
    internal::RewriteLog(
        in, [&](const Frame&) -> const std::vector<Frame>& { return none; }, out);
  } catch (const InvalidArgumentError&) {
    return;
  }
  ENFORCE_CHECK_EQ(out.str(), bytes);

  const std::vector<Frame> two = {{"F()", "a.cc", 1, 2, true, "", 0, ""},
                                  {"G()", "b.cc", 3, 0, false, "", 0, ""}};
  in = std::istringstream(std::string(bytes));
  internal::RewriteLog(
      in, [&](const Frame&) -> const std::vector<Frame>& { return two; }, out);
}

}  // namespace fuzz
ENFORCE_INTERNAL_END_NAMESPACE

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  enforce::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
