// A value with its type erased, so that formatting is compiled once, in the library.

#ifndef ENFORCE_INTERNAL_ARG_H_
#define ENFORCE_INTERNAL_ARG_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "enforce/internal/attributes.h"

namespace enforce::internal {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

class Printer;
class Text;

// It may point into the value that it was made from.
struct Arg {
  enum class Type : std::uint8_t {
    kBool,        // `bits`
    kChar,        // `bits`
    kSigned,      // `bits`, sign-extended from `size` bytes
    kUnsigned,    // `bits`
    kInt128,      // at `pointer`
    kUint128,     // at `pointer`
    kFloat,       // `real`
    kDouble,      // `real`
    kLongDouble,  // at `pointer`
    kPointer,     // `pointer` itself
    kCString,     // at `pointer`, which may be null, up to a NUL or `size` bytes
    kString,      // `size` bytes at `pointer`
    kStreamable,  // at `pointer`, through `stream`
    kObject,      // at `pointer`, through `print`
  };

  Type type;
  union {
    std::uint64_t bits;
    double real;
    const void* pointer;
  };
  union {
    std::size_t size;
    void (*stream)(std::ostream&, const void*);
    void (*print)(Printer&, const void*);
  };
};

// How much of one value is printed.
struct PrintLimits {
  std::size_t bytes;
  std::size_t elements;  // Of each range.
};

// Takes the text of one value, and drops what is past the limits. `AbslStringify` sees it as its
// sink.
class ENFORCE_INTERNAL_EXPORT Printer {
 public:
  static constexpr std::size_t kUnknownSize = static_cast<std::size_t>(-1);

  Printer(Text& out, PrintLimits limits) noexcept;
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer();  // Marks a cut.

  void Append(std::string_view text) noexcept;
  void Append(std::size_t count, char c) noexcept;

  // Abseil's `string_view` is not always the standard one.
  template <class View, class = typename View::traits_type>
  void Append(const View& text) noexcept {
    Append(std::string_view(text.data(), text.size()));
  }
  template <class View>
  friend void AbslFormatFlush(Printer* printer, View text) {
    printer->Append(text);
  }

  // A value inside another: strings and characters are quoted.
  void AppendElement(const Arg& element);

  // Separates the element at `index` of a range of `size` from the one before. If enough have been
  // printed, says how many there are instead, and returns false.
  bool StartElement(std::size_t index, std::size_t size) noexcept;

  void AppendUnprintable(std::size_t bytes) noexcept;

  bool full() const noexcept { return cut_; }

 private:
  Text& out_;
  std::size_t room_;
  std::size_t max_elements_;
  bool cut_ = false;
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_ARG_H_
