// What `ENFORCE_RETHROW` calls.

#include <exception>
#include <typeinfo>

#include "enforce/internal/core/context.h"
#include "src/core/classes.h"
#include "src/core/context.h"
#include "src/core/error_data.h"
#include "src/core/other_classes.h"
#include "src/platform/exceptions.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

Error WithNote(const Error& error, const Message& note) {
  Draft draft;
  draft.CopyFrom(error);
  AddNote([&] { draft.text << note.text(); }, draft);
  return draft.Finish(error.code());
}

// Null if there can be none.
std::exception_ptr CopyWithNote(const std::exception& exception, const Message& note) {
  const Error* const error = ErrorIn(exception);
  if (error == nullptr) return nullptr;
  const Error copy = WithNote(*error, note);
  const ErrorData& data = ErrorData::Of(copy);
  // If memory is short, the original says more.
  if (!data[kWhat].starts_with(ErrorData::Of(*error)[kWhat]) || data[kWhat].empty()) return nullptr;
  const std::type_info& type = TypeOf(exception);
  if (IsStockClass(*error, type)) return ToExceptionPtr(copy);
  try {
    if (data.throw_as != nullptr) data.throw_as({ErrorData::Share(copy), copy.code()});
  } catch (...) {  // The user may have copied the error into yet another class.
    if (CurrentExceptionType() == type) return std::current_exception();
  }
  return nullptr;
}

}  // namespace

void ThrowWithNote(const Message& note) {
  std::exception_ptr copy;
  try {
    if (std::current_exception()) throw;  // A thread's cancellation has none.
  } catch (const std::exception& exception) {
    copy = CopyWithNote(exception, note);
  } catch (...) {
  }
  if (copy) std::rethrow_exception(copy);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
