// What `ENFORCE_CONTEXT` and `ENFORCE_LAZY_CONTEXT` declare.

#ifndef ENFORCE_INTERNAL_CORE_CONTEXT_H_
#define ENFORCE_INTERNAL_CORE_CONTEXT_H_

#include <cstddef>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/core/comparable.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/message.h"
#include "enforce/task_context.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// A scope whose note is what calling a `Note` returns.
template <class Note>
class NoteScope : Scope {
 public:
  template <class... Args>
  ENFORCE_INTERNAL_INLINE explicit NoteScope(const void* return_address, const Args&... args)
      : note_(args...) {
    write = &Write;
    EnterScope(*this, return_address);
  }
  NoteScope(const NoteScope&) = delete;
  NoteScope& operator=(const NoteScope&) = delete;
  ENFORCE_INTERNAL_INLINE ~NoteScope() { LeaveScope(*this); }

 private:
  ENFORCE_INTERNAL_SHARED static Message Write(const Scope& self) {
    return static_cast<const NoteScope&>(self).note_();
  }

  Note note_;
};

// A note's text. Unlike a check's message, it may be a number alone.
struct NoteText : Message {
  using Message::Message;
  // It hides the base's constructor of this signature. With another one, the two are ambiguous.
  template <class T, typename LoneValue<T>::type = 0>
  ENFORCE_INTERNAL_SHARED explicit NoteText(const T& value) noexcept
      : Message(kDefaultClass, Arg(value)) {}
  ENFORCE_INTERNAL_INLINE explicit NoteText(Message message) : Message(std::move(message)) {}
};

// Throws a copy of the exception that is being handled, with the note. It returns if it cannot copy
// that.
ENFORCE_INTERNAL_EXPORT ENFORCE_INTERNAL_COLD void ThrowWithNote(const Message& note);

// ---- A note that is evaluated where it stands. If it can, it copies its arguments and leaves the
// formatting to an error; if not, it formats them at once.

template <class T, class = void>
struct CharacterIn : std::enable_if<kIsCString<T>, CharacterOf<T>> {};
template <class T>
struct CharacterIn<T, std::enable_if_t<kArgType<T>.kind == ArgKind::kString>>
    : CharacterIn<decltype(std::declval<const T&>().data())> {};

template <class T, class = void>
struct Copy {
  ENFORCE_INTERNAL_INLINE bool Take(const T& /*object*/) { return false; }
  ENFORCE_INTERNAL_INLINE int Get() const { return 0; }
};

template <class T>
struct Copy<T, std::enable_if_t<kIsNumber<T> || (std::is_pointer_v<T> && !kIsCString<T>)>> {
  ENFORCE_INTERNAL_INLINE bool Take(T scalar) { return value = scalar, true; }
  ENFORCE_INTERNAL_INLINE T Get() const { return value; }

  std::remove_cv_t<T> value;
};

template <class T>
struct Copy<T, std::enable_if_t<std::is_same_v<typename CharacterIn<T>::type, char>>> {
  ENFORCE_INTERNAL_INLINE bool Take(Characters<char> text) {
    size = text.size();
    if (CopyEnds<8>(text.data()) || CopyEnds<4>(text.data())) return true;
    return size <= sizeof(chars) && (std::char_traits<char>::copy(chars, text.data(), size), true);
  }

  // For a name or an id, two moves that overlap take fewer instructions than a call.
  template <std::size_t kWidth>
  ENFORCE_INTERNAL_INLINE bool CopyEnds(const char* text) {
    if (size - kWidth > kWidth) return false;
    std::char_traits<char>::copy(chars, text, kWidth);
    std::char_traits<char>::copy(chars + size - kWidth, text + size - kWidth, kWidth);
    return true;
  }

  ENFORCE_INTERNAL_INLINE std::string_view Get() const { return {chars, size}; }

  std::size_t size;
  char chars[64];
};

template <std::size_t kIndex, class T>
struct CopyAt : Copy<T> {};

template <class Indices, class... Args>
struct Copies;
template <std::size_t... kIndex, class... Args>
struct Copies<std::index_sequence<kIndex...>, Args...> : CopyAt<kIndex, Args>... {
  ENFORCE_INTERNAL_INLINE bool Take(const char* literal, const Args&... args) {
    format = literal;
    return (CopyAt<kIndex, Args>::Take(args) && ...);
  }
  ENFORCE_INTERNAL_INLINE Message Write() const {
    return sizeof...(Args) == 0 ? Message(format)
                                : Message(kDefaultClass, format, {CopyAt<kIndex, Args>::Get()...});
  }

  const char* format;
};

// Whether a note, as the preprocessor quotes it, starts with a literal that reads each string
// whole.
// `%.3s` and `%p` may be given a `char*` that has no end.
constexpr bool HasPlainLiteral(const char* text) {
  if (*text != '"') return false;
  for (; *text != '\0'; ++text) {
    if (*text != '%') continue;
    bool has_precision = false;
    while (text[1] >= '#' && text[1] <= '9' && *++text != '%') has_precision |= *text == '.';
    if (text[1] == 'p' || (has_precision && (text[1] == 's' || text[1] == 'v'))) return false;
  }
  return true;
}

template <class... Args>
class EagerNote {
 public:
  template <class Format>
  ENFORCE_INTERNAL_INLINE EagerNote(bool is_plain_literal, const Format& format,
                                    const Args&... args) {
    if constexpr (std::is_convertible_v<Format, const char*> && !std::is_class_v<Format>) {
      if (is_plain_literal) is_formatted_ = !(new (&copies_) AllCopies)->Take(format, args...);
    }
    if (!is_formatted_) return;
    if constexpr (sizeof...(Args) == 0) {
      new (&text_) NoteText{format};
    } else {
      new (&text_) NoteText{kDefaultClass, format, {args...}};
    }
  }
  EagerNote(const EagerNote&) = delete;
  EagerNote& operator=(const EagerNote&) = delete;
  ENFORCE_INTERNAL_INLINE ~EagerNote() {
    if (is_formatted_) text_.~NoteText();
  }

  ENFORCE_INTERNAL_INLINE Message operator()() const {
    return is_formatted_ ? Message(text_) : copies_.Write();
  }

 private:
  using AllCopies = Copies<std::index_sequence_for<Args...>, Args...>;

  bool is_formatted_ = true;
  union {
    AllCopies copies_;
    NoteText text_;
  };
};

// Opens the scope that suits the arguments of `ENFORCE_CONTEXT`.
template <bool kIsPlainLiteral>
struct Context {
  ENFORCE_INTERNAL_INLINE static TaskScope Open(const void* return_address,
                                                const TaskContext& task) {
    return {return_address, task};
  }
  template <class T>
  ENFORCE_INTERNAL_INLINE static auto Open(const void* return_address, const T& value) {
    return NoteScope<EagerNote<>>(return_address, kIsPlainLiteral && std::is_array_v<T>, value);
  }
  template <class First, class... Rest>
  ENFORCE_INTERNAL_INLINE static auto Open(const void* return_address,
                                           FormatFor<1 + sizeof...(Rest)> format,
                                           const First& first, const Rest&... rest) {
    return NoteScope<EagerNote<First, Rest...>>(return_address, kIsPlainLiteral,
                                                static_cast<const char*>(format), first, rest...);
  }
  template <class First, class... Rest>
  ENFORCE_INTERNAL_INLINE static auto Open(const void* return_address,
                                           FormatViewFor<1 + sizeof...(Rest)> format,
                                           const First& first, const Rest&... rest) {
    return NoteScope<EagerNote<First, Rest...>>(return_address, false, format.text, first, rest...);
  }
};

template <class Write>
ENFORCE_INTERNAL_INLINE NoteScope<Write> OpenLazyContext(const void* return_address,
                                                         const Write& write) {
  return NoteScope<Write>(return_address, write);
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_CONTEXT_H_
