#include "enforce/internal/core/chain.h"

#include <utility>

#include "enforce/exception.h"
#include "src/core/other_classes.h"
#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// These return the cause, or null to stop.

std::exception_ptr VisitOne(const std::exception& exception, std::exception_ptr pointer,
                            LinkVisitor visit) {
  return visit({&exception, &TypeOf(exception), std::move(pointer)}) ? CauseOf(exception) : nullptr;
}

std::exception_ptr VisitOne(const std::exception_ptr& pointer, LinkVisitor visit) {
  try {
    std::rethrow_exception(pointer);
  } catch (const std::exception& exception) {
    return VisitOne(exception, pointer, visit);
  } catch (...) {
    visit({nullptr, &CurrentExceptionType(), pointer});
    return nullptr;
  }
}

bool VisitCauses(std::exception_ptr cause, LinkVisitor visit) {
  for (int count = 0; cause && count < kMaxCauses; ++count) cause = VisitOne(cause, visit);
  return static_cast<bool>(cause);
}

}  // namespace

bool VisitChain(const std::exception& exception, LinkVisitor visit) {
  return VisitCauses(VisitOne(exception, nullptr, visit), visit);
}

bool VisitChain(const std::exception_ptr& exception, LinkVisitor visit) {
  return exception && VisitCauses(VisitOne(exception, visit), visit);
}

std::exception_ptr CauseOf(const std::exception& exception) noexcept {
  const Error* const error = ErrorIn(exception);
  if (error != nullptr && error->cause()) return error->cause();
  const auto* const nested = As<std::nested_exception>(exception);
  return nested != nullptr ? nested->nested_ptr() : nullptr;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
