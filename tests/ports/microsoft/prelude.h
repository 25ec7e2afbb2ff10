// What Wine's headers lack, or have otherwise than Microsoft's.

#ifndef ENFORCE_TESTS_PORTS_MICROSOFT_PRELUDE_H_
#define ENFORCE_TESTS_PORTS_MICROSOFT_PRELUDE_H_

#define _InterlockedCompareExchange128 WineCompareExchange128
using max_align_t = double;

// In any other order, Wine's headers would pass by libc++'s of these names.
// clang-format off
#include <wchar.h>
#include <math.h>
// clang-format on

#undef isinf
#undef isnan
bool isinf(long double number);
bool isnan(long double number);

#endif  // ENFORCE_TESTS_PORTS_MICROSOFT_PRELUDE_H_
