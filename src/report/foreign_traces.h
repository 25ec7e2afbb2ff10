// The traces and the notes of exceptions that are not ours, kept beside them for as long as they
// live.

#ifndef ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_
#define ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_

#include <exception>
#include <typeinfo>

#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"
#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// Returns the destructor to throw the object with, which also forgets the trace.
ENFORCE_INTERNAL_EXPORT Destructor RememberThrow(void* object, const std::type_info* type,
                                                 Destructor destructor,
                                                 const void* return_address) noexcept;

// An error that has the notes and the traces of where the exception was thrown, as far as they are
// known. For one of ours, it is that one.
Error SurroundingsOf(const std::exception& exception) noexcept;

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_REPORT_FOREIGN_TRACES_H_
