// The compiler attributes that the headers share.

#ifndef ENFORCE_INTERNAL_ATTRIBUTES_H_
#define ENFORCE_INTERNAL_ATTRIBUTES_H_

// Part of the library's binary interface. A class that is thrown needs this even in a static
// build, or a plugin built with hidden visibility would have a type of its own.
#define ENFORCE_INTERNAL_EXPORT __attribute__((visibility("default")))

// Leaves no call and no stack frame, at any optimisation level.
#define ENFORCE_INTERNAL_INLINE __attribute__((always_inline)) inline

// Runs only on failure. Calls are kept apart, so that each has its own line in a trace.
#if defined(__clang__) && !defined(__NVCC__)
#define ENFORCE_INTERNAL_COLD __attribute__((cold, noinline, nomerge, visibility("hidden")))
#else
#define ENFORCE_INTERNAL_COLD __attribute__((cold, noinline, visibility("hidden")))
#endif

// Lets its caller end in a tail call. Clang makes none from a function whose variables have
// escaped, even if they are dead by then.
#if defined(__clang__) && !defined(__NVCC__)
#define ENFORCE_INTERNAL_BEFORE_TAIL_CALL ENFORCE_INTERNAL_COLD
#else
#define ENFORCE_INTERNAL_BEFORE_TAIL_CALL ENFORCE_INTERNAL_INLINE
#endif

// The result refers to this parameter.
#if defined(__clang__) && !defined(__NVCC__)
#define ENFORCE_INTERNAL_BORROWED [[clang::lifetimebound]]
#else
#define ENFORCE_INTERNAL_BORROWED
#endif

// A function that a kernel may call too, though not with every template argument.
#ifdef __NVCC__
#define ENFORCE_INTERNAL_HOST_DEVICE __host__ __device__
#define ENFORCE_INTERNAL_ANY_SIDE _Pragma("nv_exec_check_disable")
#else
#define ENFORCE_INTERNAL_HOST_DEVICE
#define ENFORCE_INTERNAL_ANY_SIDE
#endif

// An unrolled loop on a kernel's failure path takes registers from the whole kernel.
#ifdef __CUDA_ARCH__
#define ENFORCE_INTERNAL_NO_UNROLL _Pragma("unroll 1")
#else
#define ENFORCE_INTERNAL_NO_UNROLL
#endif

#if defined(__cpp_consteval) || (defined(__clang__) && __cplusplus >= 202002L)
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 1
#else
#define ENFORCE_INTERNAL_HAS_CONSTEVAL 0
#endif

#endif  // ENFORCE_INTERNAL_ATTRIBUTES_H_
