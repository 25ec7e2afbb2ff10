#include "src/error/error_data.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "src/base/immortal.h"
#include "src/error/reserve.h"

namespace enforce::internal {

namespace {

// In a loop: a retry loop can chain more causes than the stack has room to destroy by recursion.
// It takes a reference, since libc++ copies where it is asked to move.
void ReleaseCause(std::exception_ptr& cause) {
  __attribute__((tls_model("initial-exec"))) thread_local std::exception_ptr* next = nullptr;
  if (next != nullptr && !*next) return std::swap(*next, cause);
  std::exception_ptr pending;
  std::exception_ptr* const outer = std::exchange(next, &pending);
  for (; cause; cause = std::exchange(pending, nullptr)) cause = nullptr;
  next = outer;
}

}  // namespace

const ErrorData& ErrorData::Of(const Error& error) noexcept {
  if (error.state_.data != nullptr) return *error.state_.data;
  static Immortal<ErrorData> empty;
  return *empty;
}

void ErrorData::Unref() const noexcept {
  if (!references.Remove()) return;
  std::exception_ptr held_cause = cause;
  this->~ErrorData();
  FreeBlock(this);
  if (held_cause) ReleaseCause(held_cause);
}

std::exception_ptr CauseOf(const std::exception& exception) noexcept {
  const auto* const error = dynamic_cast<const Error*>(&exception);
  if (error != nullptr && error->cause()) return error->cause();
  const auto* const nested = dynamic_cast<const std::nested_exception*>(&exception);
  return nested != nullptr ? nested->nested_ptr() : nullptr;
}

void Draft::SetLocation(std::string_view file_name, int line_number,
                        std::string_view function_name) {
  file = text.Add(file_name);
  text << '\0';
  function = text.Add(function_name);
  text << '\0';
  line = line_number;
}

const ErrorData* Draft::Finish() noexcept {
  const auto head_size = [&] {
    return sizeof(ErrorData) + operands.size() * sizeof(Operand) +
           notes.size() * sizeof(std::string_view);
  };
  const std::size_t tail_size = kCutMark.size() + 1;
  const std::size_t wanted = head_size() + text.size() + tail_size;
  const Block block = AllocateBlock(wanted);
  if (block.memory == nullptr) return nullptr;
  if (block.size < wanted) notes.Truncate(4);

  char* const chars = block.memory + head_size();
  const std::string_view kept = Clip(text.view(), block.size - head_size() - tail_size);
  char* end = std::copy(kept.begin(), kept.end(), chars);
  if (kept.size() < text.size() || text.overflowed()) {
    end = std::copy(kCutMark.begin(), kCutMark.end(), end);
  }
  *end = '\0';
  const auto at = [&](std::size_t offset) { return chars + std::min(offset, kept.size()); };
  const auto view = [&](Piece piece) { return piece.In({chars, kept.size()}); };

  auto* const data = new (block.memory) ErrorData;
  auto* operand = reinterpret_cast<Operand*>(data + 1);
  data->operands = {operand, operands.size()};
  for (const OperandPieces& pieces : operands) {
    new (operand++) Operand{view(pieces.text), view(pieces.value)};
  }
  auto* note = reinterpret_cast<std::string_view*>(operand);
  data->notes = {note, notes.size()};
  for (const Piece& piece : notes) new (note++) std::string_view(view(piece));

  if (what < kept.size()) data->what = {at(what), static_cast<std::size_t>(end - at(what))};
  data->message = view(message);
  data->condition = view(condition);
  data->vendor = view(vendor);
  data->native_name = view(native_name);
  data->location = {at(file.begin), line, at(function.begin)};
  data->class_name = view(class_name);
  data->remote = remote;
  data->attachment = std::move(attachment);
  data->trace = std::move(trace);
  data->cause = std::move(cause);
  data->shown_trace = shown_trace;
  return data;
}

void Draft::CopyFrom(const Error& error) noexcept {
  const ErrorData& from = ErrorData::Of(error);
  SetLocation(from.location.file, from.location.line, from.location.function);
  class_name = text.Add(from.class_name);
  message = text.Add(from.message);
  condition = text.Add(from.condition);
  vendor = text.Add(from.vendor);
  native_name = text.Add(from.native_name);
  for (const Operand& operand : from.operands)
    operands.Append({text.Add(operand.text), text.Add(operand.value)});
  for (const std::string_view note : from.notes) notes.Append(text.Add(note));
  StartWhat();
  text << from.what;
  if (!from.trace.empty()) trace = from.trace;
  cause = from.cause;
  shown_trace = from.shown_trace;
  remote = from.remote;
  attachment = from.attachment;
}

}  // namespace enforce::internal
