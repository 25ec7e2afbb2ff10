// The short names of the streaming checks: `CHECK`, `CHECK_EQ`, `DCHECK` and so on.
//
//   CHECK_LE(used, capacity) << "the arena of " << name << " is corrupt";
//
// If that fails, it throws:
//
//   FatalError: the arena of conv1 is corrupt (at arena.cc:77)
//     Expected used <= capacity, but received 9 > 8
//
// Integers of mixed sign compare as the language says, and as in glog and
// Abseil: `CHECK_LT(-1, items.size())` fails.
//
// glog, Abseil and Catch2 use the same names for checks that abort or that
// report to a test, so a file that includes one of those uses `ENFORCE_CHECK` instead.

#ifndef ENFORCE_CHECK_H_
#define ENFORCE_CHECK_H_

#include "enforce/enforce.h"  // IWYU pragma: export

// GCC then does not warn of the operators that these macros write, such as `==` on floating point.
#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

#if defined(CHECK) || defined(CHECK_EQ) || defined(CHECK_NE) || defined(CHECK_LT) ||          \
    defined(CHECK_LE) || defined(CHECK_GT) || defined(CHECK_GE) || defined(CHECK_NEAR) ||     \
    defined(CHECK_NOT_NULL) || defined(DCHECK) || defined(DCHECK_EQ) || defined(DCHECK_NE) || \
    defined(DCHECK_LT) || defined(DCHECK_LE) || defined(DCHECK_GT) || defined(DCHECK_GE) ||   \
    defined(DCHECK_NEAR) || defined(DCHECK_NOT_NULL)
#error "another library defines CHECK or its kin: use ENFORCE_CHECK from enforce/enforce.h here"
#else

// As `ENFORCE_CHECK` and its comparisons.
#define CHECK ENFORCE_CHECK
#define CHECK_EQ(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, ==, "=", #a, #b, (a), (b))
#define CHECK_NE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, !=, "!", #a, #b, (a), (b))
#define CHECK_LT(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, <, "<", #a, #b, (a), (b))
#define CHECK_LE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, <=, "[", #a, #b, (a), (b))
#define CHECK_GT(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, >, ">", #a, #b, (a), (b))
#define CHECK_GE(a, b) ENFORCE_INTERNAL_STREAM_COMPARE(Glog, >=, "]", #a, #b, (a), (b))
#define CHECK_NEAR ENFORCE_CHECK_NEAR
#define CHECK_NOT_NULL ENFORCE_CHECK_NOT_NULL

// Under `NDEBUG` these are compiled, and never evaluated.
#define DCHECK ENFORCE_DCHECK
#define DCHECK_EQ ENFORCE_INTERNAL_IF_DEBUG CHECK_EQ
#define DCHECK_NE ENFORCE_INTERNAL_IF_DEBUG CHECK_NE
#define DCHECK_LT ENFORCE_INTERNAL_IF_DEBUG CHECK_LT
#define DCHECK_LE ENFORCE_INTERNAL_IF_DEBUG CHECK_LE
#define DCHECK_GT ENFORCE_INTERNAL_IF_DEBUG CHECK_GT
#define DCHECK_GE ENFORCE_INTERNAL_IF_DEBUG CHECK_GE
#define DCHECK_NEAR ENFORCE_DCHECK_NEAR
#define DCHECK_NOT_NULL ENFORCE_DCHECK_NOT_NULL

#endif

#endif  // ENFORCE_CHECK_H_
