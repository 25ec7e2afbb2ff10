// A format as a parameter. Under C++20 it must be a constant that takes `kCount` arguments.

#ifndef ENFORCE_INTERNAL_FORMAT_STRING_H_
#define ENFORCE_INTERNAL_FORMAT_STRING_H_

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/print.h"

#if ENFORCE_INTERNAL_HAS_CONSTEVAL
#include "enforce/internal/conversion.h"
#endif

namespace enforce {

// Marks a format that is only known at run time:
//
//   errors::NotFound(enforce::RuntimeFormat(Translate("no file %s")), path)
//
// If it does not match its arguments, no text and no argument is lost.
class RuntimeFormat {
 public:
  constexpr explicit RuntimeFormat(std::string_view format ENFORCE_INTERNAL_BORROWED)
      : format_(format) {}
  constexpr explicit RuntimeFormat(const char* format ENFORCE_INTERNAL_BORROWED)
      : format_(format != nullptr ? format : "") {}

  constexpr std::string_view text() const { return format_; }

  friend void Erase(const RuntimeFormat& self, internal::Arg& arg) {
    internal::Erase(self.format_, arg);
  }

 private:
  std::string_view format_;
};

namespace internal {

#if ENFORCE_INTERNAL_HAS_CONSTEVAL

// Not constexpr: the compiler's complaint about calling it is the diagnostic.
void TheFormatTakesADifferentNumberOfArguments();

template <std::size_t kCount>
class FormatPointer {
 public:
  consteval FormatPointer(const char* format) : format_(format) {  // NOLINT(*-explicit-*)
    if (CountArguments(format) != kCount) TheFormatTakesADifferentNumberOfArguments();
  }

  ENFORCE_INTERNAL_INLINE friend void Erase(const FormatPointer& self, Arg& arg) {
    Erase(self.format_, arg);
  }

 private:
  const char* format_;
};

#else

template <std::size_t kCount>
using FormatPointer = const char*;

#endif

// A format that does not end in a NUL, and so takes two words.
template <std::size_t kCount>
class FormatView {
 public:
#if ENFORCE_INTERNAL_HAS_CONSTEVAL
  consteval FormatView(std::string_view format) : format_(format) {  // NOLINT(*-explicit-*)
    if (CountArguments(format) != kCount) TheFormatTakesADifferentNumberOfArguments();
  }
#else
  constexpr FormatView(std::string_view format) : format_(format) {}  // NOLINT(*-explicit-*)
#endif
  constexpr FormatView(RuntimeFormat format) : format_(format.text()) {}  // NOLINT(*-explicit-*)

  template <class String, class = typename String::allocator_type>
  FormatView(const String& /*format*/) {  // NOLINT(*-explicit-*)
    static_assert(sizeof(String) == 0,
                  "a format with arguments must be a constant, or be wrapped in "
                  "enforce::RuntimeFormat");
  }

  ENFORCE_INTERNAL_INLINE friend void Erase(const FormatView& self, Arg& arg) {
    Erase(self.format_, arg);
  }

 private:
  std::string_view format_;
};

template <class Format, std::size_t kCount>
using FormatFor = std::conditional_t<kIsCString<Format>, FormatPointer<kCount>, FormatView<kCount>>;

}  // namespace internal
}  // namespace enforce

#endif  // ENFORCE_INTERNAL_FORMAT_STRING_H_
