// The portable back end reads no file, so frames have the names that the loader knows.

#include "src/trace/symbols/module_symbols.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

bool ModuleSymbols::Prepare() { return false; }

std::unique_ptr<ModuleSymbols> ModuleSymbols::Open(const Mapping& /*mapping*/) { return nullptr; }

void PeekAtSymbol(const Image& /*image*/, std::uintptr_t /*address*/, TextSink /*sink*/) noexcept {}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
