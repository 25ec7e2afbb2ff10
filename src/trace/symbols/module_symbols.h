// What a system's files say about its modules. elf_symbols.cc, dbghelp.cc and no_files.cc implement
// this.

#ifndef ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_
#define ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "enforce/internal/platform/function_ref.h"
#include "enforce/trace.h"
#include "src/trace/modules/image.h"
#include "src/trace/modules/module.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// One build of a module. It may have been unloaded or replaced on disk since: an answer is right or
// unknown, never wrong. Each function throws `std::bad_alloc` if it may know more later.
class ModuleSymbols {
 public:
  // Comes before the others, with no lock held, since it may call the loader. Returns false if they
  // should not be called now.
  static bool Prepare();

  // Null if there is nothing to read.
  static std::unique_ptr<ModuleSymbols> Open(const Mapping& mapping);

  virtual ~ModuleSymbols() = default;

  // The calls that return to `offset`, innermost first. None if no file of the module's can be
  // read.
  virtual std::vector<Frame> Resolve(const Mapping& mapping, std::uintptr_t offset) = 0;
};

// For a crash: gives `sink` the symbol at `address`, if it can be found with no allocation.
void PeekAtSymbol(const Image& image, std::uintptr_t address, TextSink sink) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_SYMBOLS_MODULE_SYMBOLS_H_
