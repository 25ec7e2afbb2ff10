// A format as a parameter.

#ifndef ENFORCE_INTERNAL_FORMAT_FORMAT_STRING_H_
#define ENFORCE_INTERNAL_FORMAT_FORMAT_STRING_H_

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "enforce/internal/platform/attributes.h"
#include "enforce/runtime_format.h"

#if ENFORCE_INTERNAL_HAS_CONSTEVAL
#include "enforce/internal/format/conversion.h"
#endif

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// NOLINTBEGIN(*-explicit-*)

// A format that is not a C string.
struct FormatView {
  ENFORCE_INTERNAL_INLINE constexpr FormatView(std::string_view format) : text(format) {}
  ENFORCE_INTERNAL_INLINE constexpr FormatView(RuntimeFormat format) : text(format.text()) {}

  template <class String, class = typename String::allocator_type>
  constexpr FormatView(const String& /*format*/) {
    static_assert(sizeof(String) == 0,
                  "a format with arguments must be a constant, or be wrapped in "
                  "enforce::RuntimeFormat");
  }

  std::string_view text;
};

template <std::size_t kCount>
using UncheckedFormat = const char*;

// Not constexpr: the compiler's complaint about calling it is the diagnostic.
void TheFormatTakesADifferentNumberOfArguments();

// A constant that takes `kCount` arguments. The library takes these whatever its own standard is.
template <std::size_t kCount>
struct CheckedFormat {
#if ENFORCE_INTERNAL_HAS_CONSTEVAL
  consteval CheckedFormat(const char* format) : text(format) {
    if (CountArguments(format) != kCount) TheFormatTakesADifferentNumberOfArguments();
  }
#endif
  ENFORCE_INTERNAL_INLINE operator const char*() const { return text; }

  const char* text;
};

#if ENFORCE_INTERNAL_HAS_CONSTEVAL

template <std::size_t kCount>
struct CheckedView : FormatView {
  using FormatView::FormatView;
  consteval CheckedView(std::string_view format) : FormatView(format) {
    if (CountArguments(format) != kCount) TheFormatTakesADifferentNumberOfArguments();
  }
};

// Without the identity, nvcc tries to deduce a count that holds `sizeof...`, and fails.
template <std::size_t kCount>
using FormatFor = typename std::enable_if<true, CheckedFormat<kCount>>::type;
template <std::size_t kCount>
using FormatViewFor = typename std::enable_if<true, CheckedView<kCount>>::type;

#else

template <std::size_t kCount>
using FormatFor = const char*;
template <std::size_t kCount>
using FormatViewFor = FormatView;

#endif

// NOLINTEND(*-explicit-*)

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_FORMAT_STRING_H_
