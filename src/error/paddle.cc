// What enforce/paddle.h needs from the library.

#include <cstddef>
#include <exception>
#include <new>
#include <stdexcept>
#include <string>

#include "absl/strings/str_cat.h"
#include "enforce/internal/paddle_operands.h"
#include "enforce/internal/paddle_summary.h"
#include "src/error/codes.h"
#include "src/error/evidence.h"
#include "src/error/paddle_what.h"
#include "src/format/format.h"
#include "src/format/value.h"
#include "src/trace/demangle.h"

namespace enforce::internal::paddle {
namespace {

ErrorState BuildAt(const ErrorSummary& summary, const std::exception_ptr* cause, const char* file,
                   int line, const void* return_address) {
  Text site;
  site << static_cast<char>(Check::kNone) << line << '\0';
  Failure failure = {site.data(), file, "", return_address, nullptr};
  failure.cause = cause;
  failure.SetCode(summary.code());
  failure.paddle_message = &summary.error_message();
  return BuildError(failure);
}

}  // namespace

std::string FormatSummary(const Arg* parts, std::size_t count, bool join) noexcept {
  Text text;
  if (join) {
    for (std::size_t i = 0; i < count; ++i) PrintAsStream(parts[i], text);
  } else if (count == 1 && parts[0].type == Arg::Type::kCString && IsString(parts[0])) {
    Format(StringOf(parts[0]), {}, text);  // Paddle reads `%%` in it.
  } else {
    FormatMessage({parts, count}, text);
  }
  try {
    return std::string(text.view());
  } catch (const std::bad_alloc&) {
    return std::string(Clip(text.view(), std::string().capacity()));
  }
}

std::string ErrorSummary::to_string() const {
  const auto number = static_cast<int>(code_);
  if (KnownCode(number) != code_)
    throw std::invalid_argument(absl::StrCat("no error has the code ", number));
  return absl::StrCat(CodeName(code_), ": ", message_);
}

__attribute__((noinline)) ErrorState BuildFrom(const ErrorSummary& summary, const char* file,
                                               int line) noexcept {
  return BuildAt(summary, nullptr, file, line, __builtin_return_address(0));
}

__attribute__((noinline)) ErrorState BuildFrom(const std::exception_ptr& cause, const char* file,
                                               int line) {
  ErrorSummary summary;
  try {
    if (cause) std::rethrow_exception(cause);
  } catch (const Error& error) {
    summary = {error.code(), std::string(error.message())};
  } catch (const std::exception& error) {
    summary = {Code::kUnknown, error.what()};
  } catch (...) {  // It is still the cause.
  }
  return BuildAt(summary, &cause, file, line, __builtin_return_address(0));
}

Evidence* StreamOperands(const Arg& lhs, const Arg& rhs) noexcept {
  EvidenceDraft draft;
  for (const Arg* operand : {&lhs, &rhs}) {
    draft.values[draft.value_count++] =
        draft.text.Written([&] { PrintAsStream(*operand, draft.text); });
  }
  return draft.Finish();
}

std::string NameOf(const std::type_info& type) { return DemangleType(type); }

}  // namespace enforce::internal::paddle
