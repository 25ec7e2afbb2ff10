// What a test may count on where it is built.

#ifndef ENFORCE_TESTS_SUPPORT_PLATFORM_H_
#define ENFORCE_TESTS_SUPPORT_PLATFORM_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#define TEST_HAS_UCONTEXT
#endif

#if defined(__SIZEOF_INT128__) && !defined(ENFORCE_INTERNAL_STANDARD)
#define TEST_HAS_INT128
#endif

#ifdef _MSC_VER
#define TEST_NOINLINE __declspec(noinline)
#define TEST_ALWAYS_INLINE __forceinline
#else
#define TEST_NOINLINE __attribute__((noinline))
#define TEST_ALWAYS_INLINE __attribute__((always_inline)) inline
#endif

// The build says what traces lack.
#ifdef TEST_LACKS_LINES
#define SKIP_WITHOUT_LINES() GTEST_SKIP() << "this back end reads no debug info"
#else
#define SKIP_WITHOUT_LINES() static_cast<void>(0)
#endif
#if defined(TEST_LACKS_NAMES)
#define SKIP_WITHOUT_NAMES() GTEST_SKIP() << "this back end knows only exported names"
#else
#define SKIP_WITHOUT_NAMES() static_cast<void>(0)
#endif

namespace enforce {

#ifdef TEST_LACKS_LINES
inline constexpr bool kHasLines = false;
#else
inline constexpr bool kHasLines = true;
#endif
#ifdef TEST_LACKS_NAMES
inline constexpr bool kHasNames = false;
#else
inline constexpr bool kHasNames = true;
#endif

// The compiler must assume that `pointer` is used, so a call before this is no tail call.
inline void Escape(void* pointer = nullptr) {
  [[maybe_unused]] void* volatile const kept = pointer;
}

// 0 where the C library does not say.
inline std::size_t HeapInUse() {
#if !defined(__GLIBC__)
  return 0;
#elif __GLIBC_PREREQ(2, 33)
  return mallinfo2().uordblks;
#else
  return static_cast<std::size_t>(mallinfo().uordblks);
#endif
}

// An empty value removes it.
inline void SetVariable(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value);
#else
  *value != '\0' ? setenv(name, value, 1) : unsetenv(name);
#endif
}

// `ContainsRegex`, which on Windows knows no groups and no classes.
#ifdef _WIN32
testing::Matcher<const std::string&> ContainsPattern(const std::string& pattern);
#else
inline auto ContainsPattern(const std::string& pattern) { return testing::ContainsRegex(pattern); }
#endif

}  // namespace enforce

#endif  // ENFORCE_TESTS_SUPPORT_PLATFORM_H_
