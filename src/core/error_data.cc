#include "src/core/error_data.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "src/core/reserve.h"
#include "src/platform/thread_word.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

namespace {

// In a loop: a retry loop can chain more causes than the stack has room to destroy by recursion.
// It takes a reference, since libc++ copies where it is asked to move.
void ReleaseCause(std::exception_ptr& cause) {
  static ThreadWord next;
  auto* const outer = reinterpret_cast<std::exception_ptr*>(next.Get());
  if (outer != nullptr && !*outer) return std::swap(*outer, cause);
  std::exception_ptr pending;
  next.Set(reinterpret_cast<std::uintptr_t>(&pending));
  for (; cause; cause = std::exchange(pending, nullptr)) cause = nullptr;
  next.Set(reinterpret_cast<std::uintptr_t>(outer));
}

// `what()` is a C string. The other texts keep their NULs.
void EscapeNulInWhat(Draft& draft) {
  const std::size_t begin = draft.texts[kWhat].begin;
  const std::size_t end = draft.text.size();
  if (draft.text.view().find('\0', begin) == std::string_view::npos) return;
  draft.StartWhat();
  for (std::size_t i = begin; i < end; ++i) {
    const char c = draft.text.view()[i];
    c == '\0' ? draft.text << "\\x00" : draft.text << c;
  }
}

}  // namespace

const ErrorData& ErrorData::Of(const Error& error) noexcept {
  if (error.state_.data != nullptr) return *error.state_.data;
  alignas(ErrorData) static char storage[sizeof(ErrorData)];  // Never destroyed.
  static const ErrorData* const empty = new (storage) ErrorData;
  return *empty;
}

void ErrorData::Unref() const noexcept {
  if (!references.Remove()) return;
  std::exception_ptr held_cause = cause;
  DeleteBlock(this);
  if (held_cause) ReleaseCause(held_cause);
}

void Draft::SetLocation(std::string_view file, int line_number, std::string_view function) {
  Set(kFile, file);
  text << '\0';
  Set(kFunction, function);
  text << '\0';
  line = line_number;
}

const ErrorData* Draft::Finish() noexcept {
  EscapeNulInWhat(*this);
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

  static_cast<ErrorFacts&>(*data) = std::move(static_cast<ErrorFacts&>(*this));
  std::transform(texts, texts + kFieldCount, data->texts, view);
  if (const std::size_t what = texts[kWhat].begin; what < kept.size()) {
    data->texts[kWhat] = {chars + what, static_cast<std::size_t>(end - chars) - what};
  }
  data->location = {(*data)[kFile].data(), data->line, (*data)[kFunction].data()};
  return data;
}

void Draft::CopyFrom(const Error& error) noexcept {
  const ErrorData& from = ErrorData::Of(error);
  StackTrace own_trace = std::move(trace);
  static_cast<ErrorFacts&>(*this) = from;
  exact = nullptr;
  if (trace.empty()) trace = std::move(own_trace);
  SetLocation(from[kFile], from.line, from[kFunction]);
  for (const Operand& operand : from.operands) {
    operands.Append({text.Add(operand.text), text.Add(operand.value)});
  }
  for (const std::string_view note : from.notes) notes.Append(text.Add(note));
  for (int field = kMessage; field < kFieldCount; ++field) {
    if (field != kAttachment || texts[field].empty()) texts[field] = text.Add(from.texts[field]);
  }
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
