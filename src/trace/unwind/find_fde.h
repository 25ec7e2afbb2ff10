#ifndef ENFORCE_SRC_TRACE_UNWIND_FIND_FDE_H_
#define ENFORCE_SRC_TRACE_UNWIND_FIND_FDE_H_

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Every C++ runtime exports this, but not all declare it.
struct FdeBases {
  void* text;
  void* data;
  void* function;
};
extern "C" const void* FindFde(void* pc, FdeBases* bases) __asm__("_Unwind_Find_FDE");

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_TRACE_UNWIND_FIND_FDE_H_
