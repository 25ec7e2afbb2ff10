// The traces of exceptions that are not ours, kept beside them for as long as they live.

#ifndef ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_
#define ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_

#include <typeinfo>

#include "enforce/internal/platform/attributes.h"
#include "enforce/stack_trace.h"
#include "src/platform/exceptions.h"

namespace enforce::internal {

// Returns the destructor to throw the object with, which also forgets the trace.
ENFORCE_INTERNAL_EXPORT Destructor RememberThrow(void* object, const std::type_info* type,
                                                 Destructor destructor,
                                                 const void* return_address) noexcept;

StackTrace FindForeignTrace(const void* object) noexcept;

}  // namespace enforce::internal

#endif  // ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_
