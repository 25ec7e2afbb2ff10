// Formats that are not literals, such as translations.
//
//   errors::NotFound(enforce::RuntimeFormat(Translate("no file %s")), path)

#ifndef ENFORCE_RUNTIME_FORMAT_H_
#define ENFORCE_RUNTIME_FORMAT_H_

#include <string_view>

#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// Marks a format that is only known at run time. If it does not match its arguments, no text and no
// argument is lost.
class RuntimeFormat {
 public:
  // It refers to `format`, and does not copy it.
  constexpr explicit RuntimeFormat(std::string_view format ENFORCE_INTERNAL_BORROWED)
      : format_(format) {}
  constexpr explicit RuntimeFormat(const char* format ENFORCE_INTERNAL_BORROWED)
      : format_(format != nullptr ? format : "") {}

  // The format.
  constexpr std::string_view text() const { return format_; }

  // With no arguments, it is a message like any other string.
  template <class Sink>
  friend void AbslStringify(Sink& sink, const RuntimeFormat& self) {
    sink.Append(self.format_);
  }

 private:
  std::string_view format_;
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_RUNTIME_FORMAT_H_
