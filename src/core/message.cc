#include "enforce/message.h"

#include <utility>

#include "enforce/errors.h"
#include "src/core/fingerprint.h"
#include "src/core/message_body.h"
#include "src/core/reserve.h"
#include "src/format/format.h"
#include "src/format/user_code.h"
#include "src/platform/errno_guard.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

template <class Change>
void Edit(Message& message, Change change) {
  const ErrnoGuard guard;  // A later part of the message may read it.
  if (MessageBody* const body = MessageBody::Open(message)) change(*body);
}

void NoteWording(Arg part, MessageBody& body) {
  if (body.text.empty() && part.type->kind == ArgKind::kCString && part.type->size == 1)
    body.wording = HashIfLiteral(Value(part).string);
}

void Append(const Value& value, MessageBody& body) {
  const bool needs_stream = PrinterStream::IsNeededFor(value);
  if (needs_stream && body.stream == nullptr) body.stream = NewInBlock<PrinterStream>();
  if (body.stream != nullptr && (needs_stream || body.stream->Affects(value))) {
    Printer printer(body.text, kArgumentLimits);
    body.stream->Print(value, printer);
  } else if (!needs_stream || value.kind == ArgKind::kStreamable) {
    PrintBare(value, kArgumentLimits, body.text);
  }
}

}  // namespace

MessageBody* MessageBody::Open(Message& message) noexcept {
  if (message.body_ == nullptr) message.body_ = NewInBlock<MessageBody>();
  return message.body_;
}

void MessageBody::Close(Message& message) noexcept {
  if (message.body_ == nullptr) return;
  const ErrnoGuard guard;
  DeleteBlock(message.body_->stream);
  DeleteBlock(std::exchange(message.body_, nullptr));
}

void PrintKnownType(Printer& out, const Message& message) noexcept { out.Append(message.text()); }

void PrintKnownType(Printer& out, Code code) noexcept {
  KnownCode(code) == code ? out.Append(CodeName(code)) : out.AppendElement(static_cast<int>(code));
}

}  // namespace internal

using internal::Arg;
using internal::MessageBody;
using internal::MessageClass;

Message::Message() noexcept : body_(nullptr), class_(internal::kDefaultClass) {}

Message::Message(const char* text) noexcept : Message(internal::kDefaultClass, text) {}

Message::Message(MessageClass of, internal::Part value) noexcept : body_(nullptr), class_(of) {
  internal::Edit(*this, [&](MessageBody& body) {
    internal::NoteWording(value, body);
    PrintVerbatim(value, body.text);
  });
}

Message::Message(MessageClass of, const char* format, std::initializer_list<Arg> args) noexcept
    : Message(of, RuntimeFormat(format).text(), args) {}

Message::Message(MessageClass of, std::string_view format, std::initializer_list<Arg> args) noexcept
    : body_(nullptr), class_(of) {
  internal::Edit(*this, [&](MessageBody& body) {
    body.wording = internal::Hash(format);
    Format(format, {args.begin(), args.size()}, body.text);
  });
}

Message::Message(const Message& other) noexcept : body_(nullptr), class_(other.class_) {
  if (other.body_ == nullptr) return;
  internal::Edit(*this, [&](MessageBody& body) {
    body.text << other.text();
    body.wording = other.body_->wording;
    body.cause = other.body_->cause;
  });
}

Message::Message(Message&& other) noexcept
    : body_(std::exchange(other.body_, nullptr)), class_(other.class_) {}

Message& Message::operator=(Message other) noexcept {
  std::swap(body_, other.body_);
  class_ = other.class_;
  return *this;
}

Message::~Message() { MessageBody::Close(*this); }

std::string_view Message::text() const noexcept {
  return body_ != nullptr ? body_->text.view() : "";
}

Message Message::CausedBy(const std::exception_ptr& cause) const& noexcept {
  return Message(*this).CausedBy(cause);
}

Message Message::CausedBy(const std::exception_ptr& cause) && noexcept {
  internal::Edit(*this, [&](MessageBody& body) { body.cause = cause; });
  return std::move(*this);
}

Message& Message::operator<<(internal::Part part) & noexcept {
  internal::Edit(*this, [&](MessageBody& body) {
    internal::NoteWording(part, body);
    internal::Append(part, body);
  });
  return *this;
}

Message Message::operator<<(internal::Part part) && noexcept { return std::move(*this << part); }

// The factories, for callers of either standard.
namespace errors {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFORCE_OVERLOAD(name, text, ...)                                    \
  ENFORCE_INTERNAL_EXPORT Message name(__VA_ARGS__) noexcept {               \
    return Message(MessageClass{Code::k##name}, ENFORCE_INTERNAL_LIST text); \
  }
#define ENFORCE_FACTORY(name, number)                                               \
  ENFORCE_OVERLOAD(name, (""), )                                                    \
  ENFORCE_INTERNAL_LONE_VALUE(ENFORCE_OVERLOAD, name)                               \
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_OVERLOAD, name, internal::UncheckedFormat) \
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_OVERLOAD, name, internal::CheckedFormat)
ENFORCE_FACTORY(Unknown, 0)
ENFORCE_INTERNAL_CATEGORIES(ENFORCE_FACTORY)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace errors
ENFORCE_INTERNAL_END_NAMESPACE
