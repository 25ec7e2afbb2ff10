/* Errors for a C API. This header is C99 too.
 *
 *   extern "C" enforce_status* model_run(model* m) {
 *     return enforce::CatchToC([&] { m->Run(); });
 *   }
 *
 *   enforce_status* status = model_run(m);
 *   if (status != NULL) puts(enforce_status_message(status));
 *   enforce_status_free(status);
 */

#ifndef ENFORCE_C_API_H_
#define ENFORCE_C_API_H_

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#include "enforce/internal/platform/attributes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

/* Null is success. Any other status is immutable, and belongs to whoever receives it. Every
 * function takes null. Strings are never null, and live as long as the status; one that is absent,
 * or for which there is no memory, is empty. */
typedef struct enforce_status enforce_status;

/* For a callback that is written in C. `code` is as below. */
ENFORCE_INTERNAL_EXPORT enforce_status* enforce_status_create(int code, const char* message);

/* Frees the status, with its strings and its causes. */
ENFORCE_INTERNAL_EXPORT void enforce_status_free(enforce_status* status);

/* The number of an `enforce::Code`, and its class's name. For success they are -1 and "". */
ENFORCE_INTERNAL_EXPORT int enforce_status_code(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT const char* enforce_status_code_name(const enforce_status* status);

/* All of `what()`, and the user's text alone. */
ENFORCE_INTERNAL_EXPORT const char* enforce_status_message(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT const char* enforce_status_user_message(const enforce_status* status);

/* Where the check is. */
ENFORCE_INTERNAL_EXPORT const char* enforce_status_file(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT int enforce_status_line(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT const char* enforce_status_function(const enforce_status* status);

/* If another library failed: its name, its code, and whether the process must restart. */
ENFORCE_INTERNAL_EXPORT const char* enforce_status_vendor(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT int enforce_status_native_code(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT const char* enforce_status_native_name(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT int enforce_status_is_sticky(const enforce_status* status);

/* The notes of `ENFORCE_CONTEXT`, innermost first. */
ENFORCE_INTERNAL_EXPORT size_t enforce_status_note_count(const enforce_status* status);
ENFORCE_INTERNAL_EXPORT const char* enforce_status_note(const enforce_status* status, size_t index);

/* The trace, with a line for each call. Symbols are looked up by the first call. */
ENFORCE_INTERNAL_EXPORT const char* enforce_status_trace(const enforce_status* status);

/* Null if there is none. It belongs to `status`. */
ENFORCE_INTERNAL_EXPORT const enforce_status* enforce_status_cause(const enforce_status* status);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */

#ifdef __cplusplus
} /* extern "C" */

#include <exception>

#include "enforce/enforce.h" /* IWYU pragma: export */

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// For the exception that is being handled. `exception` is null if it is no `std::exception`.
ENFORCE_INTERNAL_EXPORT enforce_status* NewStatus(const std::exception* exception) noexcept;

}  // namespace internal

#ifdef __cpp_exceptions

// Calls `function`, and returns null or what it threw, even if no heap is left. A standard
// exception gets its natural category. Only a thread's cancellation passes through.
template <class Function>
[[nodiscard]] enforce_status* CatchToC(Function&& function) {
  try {
    static_cast<Function&&>(function)();
    return nullptr;
  } catch (const std::exception& exception) {
    return internal::NewStatus(&exception);
  } catch (...) {
    if (!std::current_exception()) throw;  // It is not C++'s.
    return internal::NewStatus(nullptr);
  }
}

#endif

// `ENFORCE_OK(status)` frees the status, and throws the original exception again.
template <>
struct ENFORCE_INTERNAL_EXPORT StatusTraits<enforce_status*> {
  static bool IsOk(const enforce_status* status) { return status == nullptr; }
  static void Describe(enforce_status* status, StatusReport& report);
  static enforce_status* From(const Error& error) noexcept { return internal::NewStatus(&error); }
};

ENFORCE_INTERNAL_END_NAMESPACE
#endif

#endif /* ENFORCE_C_API_H_ */
