// This macro has a system header to itself, because GCC would otherwise ask the user for
// parentheses around a `<=` that the user did not write.

#ifndef ENFORCE_INTERNAL_DECIDE_H_
#define ENFORCE_INTERNAL_DECIDE_H_

#pragma GCC system_header

#define ENFORCE_INTERNAL_DECIDE(...) \
  ::enforce::internal::Decide(::enforce::internal::Decomposer() <= __VA_ARGS__)

#endif  // ENFORCE_INTERNAL_DECIDE_H_
