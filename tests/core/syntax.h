// The macros in awkward places. Every compiler, nvcc too, must take this with no warning.

#ifndef ENFORCE_TESTS_CORE_SYNTAX_H_
#define ENFORCE_TESTS_CORE_SYNTAX_H_

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "enforce/enforce.h"

namespace syntax {

namespace errors = enforce::errors;

// NOLINTBEGIN(*-braces-around-statements)
inline int Unbraced(int n) {
  if (n == 0)
    ENFORCE(n == 0);
  else if (n == 1)
    ENFORCE_CHECK_EQ(n, 1) << "one";
  else if (n == 2)
    ENFORCE_DCHECK(n == 2);
  else
    return -1;
  if (n > 0) ENFORCE_CHECK(n < 3);
  return n;
}
// NOLINTEND(*-braces-around-statements)

constexpr std::size_t Constant(std::size_t n, std::string_view name) {
  ENFORCE(n < 10 && !name.empty());
  ENFORCE(n != 3, "three");
  ENFORCE_EQ(name, "x", errors::NotFound("no %s", name));
  ENFORCE_NEAR(n, 5, 5);
  ENFORCE_INDEX(n, 10);
  ENFORCE_NOT_NULL(name.data());
  ENFORCE_CHECK(name.size() == 1) << name;
  ENFORCE_CHECK_NE(name, std::string_view("y")) << n;
  if (n == 9) ENFORCE_THROW("nine");
  return n;
}
static_assert(Constant(2, "x") == 2);

inline int EndsInThrow(int n) {
  if (n > 0) return n;
  ENFORCE_THROW();
}

inline int EndsInFalse(int n) {
  switch (n) {
    case 0:
      ENFORCE_CHECK(false) << "zero";
    case 1:
      return n;
    default:
      break;
  }
  ENFORCE(false, errors::Unimplemented("%d", n));
}

inline int EndsInCheckFalse(int n) {
  if (n > 0) return n;
  ENFORCE_CHECK(false) << n;
}

inline void Nested(int n) {
  ENFORCE_CONTEXT("nesting");
  ENFORCE_CONTEXT("%d deep", n);
  ENFORCE(n >= 0, "%d %d %d %d", n, n, n, n);
  ENFORCE(n >= 0, errors::Fatal(enforce::RuntimeFormat("%d"), n));
  ENFORCE_EQ(
      [&] {
        ENFORCE_EQ(ENFORCE_NARROW(char, n), n);
        ENFORCE_CHECK(n >= 0);
        return n;
      }(),
      1, "%s",
      [&] {
        ENFORCE(n != 2, errors::NotFound("inner"));
        return std::string("outer");
      }());
}

struct Limits {
  static const int kUndefined = 3;
};

struct Extent {
  friend bool operator==(const Extent& a, const Extent& b) { return a.size == b.size; }
  int size;
};

#ifdef _MSC_VER
#pragma pack(push, 1)
struct Header {
#else
struct __attribute__((packed)) Header {
#endif
  char tag;
  int size;
  unsigned kind : 3;
  Extent extent;
  const int* data;
  volatile unsigned flag : 1;
  const char* name = "x";
};
#ifdef _MSC_VER
#pragma pack(pop)
#endif

enum { kAnonymous = 3 };
enum Named { kNamed = 3 };

inline void AwkwardOperands(Header header) {
  ENFORCE_EQ(header.size, Limits::kUndefined, "%d %d", header.size, header.kind);
  ENFORCE(header.size == Limits::kUndefined);
  ENFORCE(Limits::kUndefined >= header.kind);
  ENFORCE_INDEX(header.kind, Limits::kUndefined, errors::OutOfRange("%d", header.kind));
  ENFORCE_NEAR(header.kind, Limits::kUndefined, Limits::kUndefined);
  ENFORCE_CHECK_LT(header.kind, header.size) << header.kind << Limits::kUndefined;
  ENFORCE_EQ(header.size, 3, errors::Fatal("%d", Limits::kUndefined));
#ifndef __clang__  // It binds a reference to a misaligned member, in the user's own `==` too.
  ENFORCE_EQ(header.extent, header.extent);
#endif
  ENFORCE_EQ(header.data, nullptr);
  ENFORCE_EQ(header.name, "x");
  ENFORCE_EQ(std::string_view("x"), header.name);
  ENFORCE_NE(enforce::Message("%s %p", header.name, header.data).text(), "");
  ENFORCE_EQ(header.flag, 0);
  ENFORCE_EQ(kAnonymous, +kNamed);
  ENFORCE_GT(sizeof(header), kNamed);
  ENFORCE_LT(0.5F, header.size);
  const auto [low, high] = std::pair(1, std::array<int, 1>{2});
  ENFORCE_LT(low, high[0], "%d %s", low, high);
}

}  // namespace syntax

#endif  // ENFORCE_TESTS_CORE_SYNTAX_H_
