#ifndef ENFORCE_SRC_CORE_MESSAGE_BODY_H_
#define ENFORCE_SRC_CORE_MESSAGE_BODY_H_

#include <cstdint>
#include <exception>

#include "enforce/message.h"
#include "src/format/text.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class PrinterStream;

// What a `Message` points to.
struct MessageBody {
  static const MessageClass& ClassOf(const Message& message) { return message.class_; }
  static const MessageBody* Of(const Message& message) { return message.body_; }

  // Makes the body if the message has none yet. Null if no memory is left.
  static MessageBody* Open(Message& message) noexcept;

  // Frees it.
  static void Close(Message& message) noexcept;

  Text text;
  std::uint64_t wording = 0;  // The hash of its format or its first literal, if it has one.
  std::exception_ptr cause;
  PrinterStream* stream = nullptr;  // Costly, and most messages need none. It has the manipulators.
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_SRC_CORE_MESSAGE_BODY_H_
