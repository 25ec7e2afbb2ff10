#ifndef ENFORCE_INTERNAL_FORMAT_PRINTER_H_
#define ENFORCE_INTERNAL_FORMAT_PRINTER_H_

#include <cstddef>
#include <string_view>

#include "enforce/internal/format/arg.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

class Text;

// How much of one value is printed.
struct PrintLimits {
  std::size_t bytes;
  std::size_t elements;  // Of each range.
};

// Takes the text of one value, and drops what is past the limits. `AbslStringify` sees it as its
// sink, and {fmt} as a container.
class ENFORCE_INTERNAL_EXPORT Printer {
 public:
  using value_type = char;

  static constexpr std::size_t kUnknownSize = static_cast<std::size_t>(-1);

  Printer(Text& out, PrintLimits limits) noexcept;
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer();  // Marks a cut.

  void Append(std::string_view text) noexcept;
  void Append(std::size_t count, char c) noexcept;
  ENFORCE_INTERNAL_INLINE void push_back(char c) noexcept { Append(1, c); }

  // Abseil's `string_view` is not always the standard one.
  template <class View, class = typename View::traits_type>
  ENFORCE_INTERNAL_INLINE void Append(const View& text) noexcept {
    Append(std::string_view(text.data(), text.size()));
  }
  template <class View>
  friend void AbslFormatFlush(Printer* printer, View text) {
    printer->Append(text);
  }

  // A value inside another: strings and characters are quoted.
  void AppendElement(Arg element);

  // Separates the element at `index` of a range of `size` from the one before. If enough have been
  // printed, says how many there are instead, and returns false.
  bool StartElement(std::size_t index, std::size_t size) noexcept;

  void AppendDuration(long double seconds) noexcept;

  // `seconds` are counted from 1970 if `is_calendar`, and otherwise from some clock's start.
  void AppendTime(long double seconds, bool is_calendar) noexcept;

  void AppendUnprintable(std::size_t bytes) noexcept;

  bool full() const noexcept { return cut_; }

 private:
  Text& out_;
  std::size_t room_;
  std::size_t max_elements_;
  bool cut_ = false;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_FORMAT_PRINTER_H_
