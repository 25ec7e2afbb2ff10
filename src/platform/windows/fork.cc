// Windows has no `fork`.

#include "src/platform/fork.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

int ThisProcess() { return 1; }

LoaderPass::LoaderPass() = default;
LoaderPass::~LoaderPass() = default;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
