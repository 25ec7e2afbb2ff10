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
#include "src/trace/dwarf/package.h"
#include "src/trace/object/pe.h"
#include "src/trace/symbols/dwarf_frames.h"
#include "src/trace/symbols/symbol_table.h"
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

// The file is its own `.dwo` file, its own package, and the one that dwz has made.
void Binary(std::string_view bytes) {
  namespace dwarf = internal::dwarf;
  struct Parts final : internal::ObjectParts, dwarf::SplitFiles {
    std::vector<dwarf::Sections> Find(std::uint64_t split_id, const std::string&) override {
      const dwarf::Sections split = internal::DwarfSectionsOf(*this, ".dwo");
      return {dwarf::FindInPackage(split, ObjectParts::Find("debug_cu_index"), split_id)
                  .value_or(split)};
    }
  } parts;
  internal::MemorySource memory(bytes);
  const internal::Bytes file = memory.bytes();
  if (!ReadElf(file, parts) && !ReadPe(file, parts) && !ReadMachO(file, parts)) return;
  internal::CoffFunctions(file).NamesAt(0x1000);
  internal::SymbolTable symbols;
  symbols.Add(internal::ElfImage(file));
  const dwarf::Sections sections = internal::DwarfSectionsOf(parts);
  dwarf::DebugInfo debug_info(sections, sections, parts);
  for (std::uint64_t offset = 0x1000; offset < 0x1200; offset += 13) {  // Where the seeds' code is.
    ENFORCE_CHECK(!FindFrames(&debug_info, parts.base + offset, symbols.Find(offset)).empty());
  }
}

// With nothing to resolve, a log passes through unchanged. With inlined frames it is rewritten.
void Log(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  std::ostringstream out;
  const std::vector<Frame> none;
  try {
    internal::RewriteLog(in, [&](const Frame&) -> const std::vector<Frame>& { return none; }, out);
  } catch (const InvalidArgumentError&) {
    return;
  }
  ENFORCE_CHECK_EQ(out.str(), bytes);

  const std::vector<Frame> two = {{"F()", "a.cc", 1, 2, true, "", 0, ""},
                                  {"G()", "b.cc", 3, 0, false, "", 0, ""}};
  in = std::istringstream(std::string(bytes));
  internal::RewriteLog(in, [&](const Frame&) -> const std::vector<Frame>& { return two; }, out);
}

}  // namespace fuzz
ENFORCE_INTERNAL_END_NAMESPACE

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  enforce::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
