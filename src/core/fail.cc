// What a failed check calls: makes the error, and throws or logs it.

#define ENFORCE_INTERNAL_DEFINES_THROWERS
#define ENFORCE_INTERNAL_HAS_EARLY_GLOBALS

#include "src/core/fail.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <utility>

#include "enforce/internal/core/status.h"
#include "src/core/fingerprint.h"
#include "src/core/observer.h"
#include "src/core/reserve.h"
#include "src/platform/cancellation.h"
#include "src/platform/compiler.h"
#include "src/platform/process.h"
#include "src/trace/trace_data.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// Every program that can raise an error links this file. ELF's linker keeps the shared library.
#if !defined(ENFORCE_INTERNAL_BUILDING_SHARED) || !defined(__ELF__)
ENFORCE_INTERNAL_EARLY const struct KeepLoaded {
  KeepLoaded() { KeepModuleLoaded(this); }
} keep_loaded;
#endif

constexpr Wording kInvariant = {PrintComparison, WriteUsualWhat, Code::kFatal};

std::string AppendTrace(const ErrorData& data) {
  return std::string(data[kWhat]) + "\n" + data.trace.ToString();
}

// These two are inlined, to leave fewer frames to unwind.

ENFORCE_INTERNAL_ALWAYS_INLINE void LookAtStack(const void* return_address, Draft& draft,
                                                Scopes& scopes) {
  const bool wants_trace = GetBacktraceMode() != BacktraceMode::kOff;
  if (!wants_trace && !MayHaveScopes()) return;
  Stack stack;
  Unwind(stack);
  FindScopes(stack, scopes);
  if (wants_trace) draft.trace = TraceData::From(stack, return_address);
}

ENFORCE_INTERNAL_ALWAYS_INLINE const ErrorData* Compose(Failure& failure, WriteWhat write_what,
                                                        const void* return_address) {
  const DetailsBody& details = failure.details;
  Draft draft;
  LookAtStack(return_address, draft, failure.scopes);
  if (GetBacktraceMode() == BacktraceMode::kShow) draft.write_with_trace = AppendTrace;
  draft.cause = failure.cause ? failure.cause : details.cause;
  draft.wording = failure.wording;
  draft.throw_as = failure.throw_as;
  draft.native_code = details.native_code;
  draft.sticky = details.sticky;
  draft.Set(kOrigin, details.origin->name);
  draft.Set(kAttachment, details.text[details.attachment]);
  (details.write_what != nullptr ? details.write_what : write_what)(failure, draft);
  return draft.Finish();
}

// With no condition, only its text or its class tells it from another in the function.
ENFORCE_INTERNAL_ALWAYS_INLINE ErrorState Construct(Failure& failure, const void* return_address) {
  failure.wording = HashIfLiteral(failure.message);
  if (failure.wording == 0) failure.wording = Hash(CodeName(failure.code));
  const ErrorState state = {Compose(failure, WriteUsualWhat, return_address), failure.code};
  Observe(state);
  return state;
}

Code CodeOfCheck(CheckKind kind, const MessageClass& chosen, const Details* details,
                 Code otherwise) {
  if (chosen.is_chosen) return KnownCode(chosen.code);
  if (kind == CheckKind::kStatus) return details->type->code;
  return kind == CheckKind::kIndex || kind == CheckKind::kNarrow ? Code::kOutOfRange : otherwise;
}

Site SiteAt(CheckKind kind, SourceLocation location) {
  return {kind, VendorText(location.file), location.line, VendorText(location.function)};
}

void LogToStderr(const Error& error) { std::fprintf(stderr, "%s\n", error.what()); }

std::atomic<ErrorLogger> error_logger{LogToStderr};

}  // namespace

ENFORCE_INTERNAL_NOINLINE Raised BuildError(const char* site, const char* file,
                                            const char* function, Message& message,
                                            const ScalarOperands* scalars, Details* details,
                                            const Wording& wording,
                                            const void* return_address) noexcept {
  DetailsBody local;
  if (scalars != nullptr) wording.print_operands(TwoOperands(*scalars), local);
  DetailsBody* const body = details != nullptr ? std::exchange(details->body, nullptr) : nullptr;
  Failure failure = {Site::Parse(site, VendorText(file), function),
                     {},
                     message.text(),
                     body != nullptr ? *body : local};
  failure.code =
      CodeOfCheck(failure.site.kind, MessageBody::ClassOf(message), details, wording.default_code);
  failure.throw_as = MessageBody::ClassOf(message).throw_as;
  if (const MessageBody* const text = MessageBody::Of(message)) {
    failure.cause = text->cause;
    failure.wording = text->wording;
  }

  Raised raised = {
      Compose(failure, wording.write_what, return_address),
      failure.site.kind == CheckKind::kStatus ? details->type : &ClassOf(kOurOrigin, failure.code)};
  // The user's text needs an error to carry it, and the cause is lost if memory ran out.
  if (failure.details.handling == Handling::kRethrowCause && failure.message.empty() &&
      raised.data != nullptr && raised.data->cause) {
    raised.type = nullptr;
  }
  DeleteBlock(body);
  MessageBody::Close(message);
  if (raised.type != nullptr) Observe({raised.data, failure.code});
  return raised;
}

void RethrowCause(const ErrorData* data) {
  std::rethrow_exception(Error(ErrorState{data, {}}).cause());
}

void Abort(Raised raised, ThrowAs throw_as) {
  try {
    Throw(raised, throw_as);
  } catch (...) {
    const auto report = report_uncaught.load();
    report != nullptr ? report() : std::terminate();
  }
  std::abort();
}

void Fail(const char* site, const char* file, const char* function, Message&& message) {
  Raise(site, file, function, message, nullptr, nullptr, kUsualWording);
}

void ScalarOperands::Fail(const char* site, const char* file, const char* function,
                          Message&& message) const {
  Raise(site, file, function, message, this, nullptr, kUsualWording);
}

void FailedCheck::Fail(const char* site, const char* file, const char* function,
                       Message&& message) {
  Raise(site, file, function, message, nullptr, &details_, kUsualWording);
}

// ---- The checks that take a stream.

FailureStream Stream(const char* site, const char* file, const char* function) noexcept {
  return {site, file, function, nullptr, nullptr};
}

FailureStream ScalarOperands::Stream(const char* site, const char* file,
                                     const char* function) const noexcept {
  return {site, file, function, this, nullptr};
}

FailureStream FailedCheck::Stream(const char* site, const char* file,
                                  const char* function) noexcept {
  return {site, file, function, nullptr, &details_};
}

FailureStream::FailureStream(const char* site, const char* file, const char* function,
                             const ScalarOperands* scalars, Details* details) noexcept
    : site_(site), file_(file), function_(function), scalars_(scalars), details_(details) {}

FailureStream::~FailureStream() = default;

FailureStream&& FailureStream::operator<<(Arg value) noexcept {
  message_ << value;
  return std::move(*this);
}

template <>
ENFORCE_INTERNAL_EXPORT FailureStream&& FailureStream::operator<<(const char* text) noexcept {
  return *this << Arg(text);
}

FailureStream&& FailureStream::operator<<(StreamManipulator& manipulator) noexcept {
  return *this << Arg(&manipulator);
}

FailureStream&& FailureStream::operator<<(const Message& message) noexcept {
  if (MessageBody::Of(message_) != nullptr || MessageBody::ClassOf(message_).is_chosen)
    return *this << Arg(message);
  message_ = message;
  return std::move(*this);
}

void EndOfStream::operator&(const FailureStream& stream) const {
  Raise(stream.site_, stream.file_, stream.function_, stream.message_, stream.scalars_,
        stream.details_, kInvariant);
}

// ---- Errors that are not thrown.

Error CaptureSurroundings(const void* return_address) noexcept {
  Draft draft;
  Scopes scopes;
  LookAtStack(return_address, draft, scopes);
  draft.SetLocation("", 0, "");
  draft.StartWhat();
  WriteNotes(scopes, draft);
  return draft.Finish(Code::kUnknown);
}

ErrorState MakeError(Code code, std::string_view message, SourceLocation location,
                     const void* return_address) noexcept {
  const DetailsBody none;
  Failure failure = {SiteAt(CheckKind::kNone, location), KnownCode(code), message, none};
  return Construct(failure, return_address);
}

ErrorState MakeError(FunctionRef<void(StatusReport&)> describe, std::string_view message,
                     SourceLocation location, const void* return_address) noexcept {
  DetailsBody details;
  Describe(describe, details);
  Failure failure = {SiteAt(CheckKind::kStatus, location), details.code, message, details};
  return Construct(failure, return_address);
}

void Log(const char* site, const char* file, const char* function, Details details) noexcept {
  const FailedCheck owner(details);
  const DetailsBody none;
  Failure failure = {Site::Parse(site, file, function), details.type->code, "",
                     details.body != nullptr ? *details.body : none};
  if (failure.details.handling == Handling::kQuiet) return;
  failure.logged = true;
  const ErrorData* const data = Compose(failure, WriteUsualWhat, ENFORCE_INTERNAL_RETURN_ADDRESS);
  if (failure.details.handling != Handling::kRethrowCause) Observe({data, failure.code});
  VisitAsThrown(data, *details.type, [](const Error& error) { LogError(error); });
}

void LogError(const Error& error) noexcept {
  const CancellationGuard guard;
  try {
    error_logger.load()(error);
  } catch (...) {  // The caller may be a destructor.
  }
}

}  // namespace internal

ENFORCE_INTERNAL_NOINLINE TaskContext TaskContext::Capture() noexcept {
  TaskContext task;
  internal::ErrorData::SurroundingsOf(task) =
      internal::CaptureSurroundings(ENFORCE_INTERNAL_RETURN_ADDRESS);
  return task;
}

ErrorLogger SetErrorLogger(ErrorLogger logger) noexcept {
  return internal::error_logger.exchange(logger != nullptr ? logger : internal::LogToStderr);
}

ENFORCE_INTERNAL_END_NAMESPACE
