// Checks inside CUDA kernels, which come back to the host as exceptions. They stay in release
// builds, and need no kernel parameter and no `-rdc`. This header is for nvcc and for Clang's CUDA
// mode.
//
//   __global__ void Gather(const int* ids, int rows, ...) {
//     ENFORCE_DEVICE_INDEX(ids[i], rows, "token %d", i);
//   }
//
//   ENFORCE_LAUNCH(Gather<<<blocks, threads, 0, stream>>>(ids, rows, ...));
//   ENFORCE_OK(cudaStreamSynchronize(stream));  // Throws, with the check and its values.
//
// The error says:
//
//   FatalError: token 5 (at gather.cu:4)
//     Expected 0 <= ids[i] < rows, but received index 70 for size 64
//     In Gather, block (0, 0, 0), thread (5, 0, 0), on device 0
//     This thread's last launch: Gather<<<blocks, threads, 0, stream>>>(ids, ...) (at model.cu:40)
//
// A message is absent, or a literal with up to four scalars. On the host these are ordinary checks.

#ifndef ENFORCE_CUDA_DEVICE_H_
#define ENFORCE_CUDA_DEVICE_H_

#include "enforce/cuda/runtime.h"  // IWYU pragma: export
#include "enforce/internal/vendor/cuda/kernel/check.h"
#include "enforce/internal/vendor/cuda/kernel/launch.h"
#include "enforce/internal/vendor/cuda/kernel/request.h"  // IWYU pragma: export

// Clang then does not warn of `, ##__VA_ARGS__`.
#if ENFORCE_INTERNAL_HAS_SYSTEM_HEADERS
#pragma GCC system_header
#endif

#ifdef __CUDA_ARCH__

// ENFORCE_DEVICE(condition, MSG), ENFORCE_DEVICE_EQ(a, b, MSG) to `_GE`, and
// ENFORCE_DEVICE_INDEX(i, size, MSG) trap. The context is lost, and the next `ENFORCE_OK` that sees
// the failure throws a sticky `CudaException`.
#define ENFORCE_DEVICE(...) \
  ENFORCE_INTERNAL_DEVICE_IF(ENFORCE_INTERNAL_DEVICE_TEXT1(, ##__VA_ARGS__, ), __VA_ARGS__, )
#define ENFORCE_DEVICE_EQ(...) \
  ENFORCE_INTERNAL_DEVICE_OP(==, ENFORCE_INTERNAL_DEVICE_TEXT2("==", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_NE(...) \
  ENFORCE_INTERNAL_DEVICE_OP(!=, ENFORCE_INTERNAL_DEVICE_TEXT2("!=", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_LT(...) \
  ENFORCE_INTERNAL_DEVICE_OP(<, ENFORCE_INTERNAL_DEVICE_TEXT2("<", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_LE(...) \
  ENFORCE_INTERNAL_DEVICE_OP(<=, ENFORCE_INTERNAL_DEVICE_TEXT2("<=", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_GT(...) \
  ENFORCE_INTERNAL_DEVICE_OP(>, ENFORCE_INTERNAL_DEVICE_TEXT2(">", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_GE(...) \
  ENFORCE_INTERNAL_DEVICE_OP(>=, ENFORCE_INTERNAL_DEVICE_TEXT2(">=", ##__VA_ARGS__, ), __VA_ARGS__)
#define ENFORCE_DEVICE_INDEX(...) \
  ENFORCE_INTERNAL_DEVICE_INDEX(  \
      ENFORCE_INTERNAL_DEVICE_TEXT2("is an index below", ##__VA_ARGS__, ), __VA_ARGS__)

// ENFORCE_DEVICE_OR_RETURN(condition, Category, literal, scalars...) records the failure and
// returns from the function, which returns void. The context survives, and `ENFORCE_COLLECT` throws
// the category's class. As with any early return, the thread misses later barriers.
#define ENFORCE_DEVICE_OR_RETURN(condition, category, ...) \
  ENFORCE_INTERNAL_DEVICE_RETURN({}, #condition, condition, k##category, __VA_ARGS__)

// ENFORCE_DEVICE_OR_REJECT(handle, condition, Category, literal, scalars...) does the same for one
// `DeviceRequest`, so that concurrent requests are told apart.
#define ENFORCE_DEVICE_OR_REJECT(handle, condition, category, ...) \
  ENFORCE_INTERNAL_DEVICE_RETURN((handle).address, #condition, condition, k##category, __VA_ARGS__)

#else

// Clang checks a kernel's calls while it compiles for the host too, but not those of a lambda.
#ifdef __NVCC__
#define ENFORCE_INTERNAL_ON_HOST(...) __VA_ARGS__
#else
#define ENFORCE_INTERNAL_ON_HOST(...) [&]() __attribute__((always_inline)) { __VA_ARGS__; }()
#endif

#define ENFORCE_DEVICE(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE(__VA_ARGS__))
#define ENFORCE_DEVICE_EQ(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_EQ(__VA_ARGS__))
#define ENFORCE_DEVICE_NE(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_NE(__VA_ARGS__))
#define ENFORCE_DEVICE_LT(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_LT(__VA_ARGS__))
#define ENFORCE_DEVICE_LE(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_LE(__VA_ARGS__))
#define ENFORCE_DEVICE_GT(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_GT(__VA_ARGS__))
#define ENFORCE_DEVICE_GE(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_GE(__VA_ARGS__))
#define ENFORCE_DEVICE_INDEX(...) ENFORCE_INTERNAL_ON_HOST(ENFORCE_INDEX(__VA_ARGS__))
#define ENFORCE_DEVICE_OR_RETURN(condition, category, ...) \
  ENFORCE_DEVICE(condition, ::enforce::errors::category(__VA_ARGS__))
#define ENFORCE_DEVICE_OR_REJECT(handle, condition, category, ...) \
  ENFORCE_DEVICE(condition, (static_cast<void>(handle), ::enforce::errors::category(__VA_ARGS__)))

#endif

// ENFORCE_LAUNCH(kernel<<<...>>>(...)) gives the kernels' checks their way to the host, and throws
// if the launch fails or an error was pending. If the expression returns a status, as
// `cuLaunchKernel` does, that is checked too. It never waits for the kernel, and may be captured.
#define ENFORCE_LAUNCH(...)                                                               \
  ENFORCE_INTERNAL_LAUNCH(ENFORCE_INTERNAL_SITE("S") ENFORCE_INTERNAL_FIELD #__VA_ARGS__, \
                          __VA_ARGS__)

// ENFORCE_COLLECT(call, format, args...) is `ENFORCE_OK` for a call that waits for kernels, such as
// `cudaStreamSynchronize`. It also throws their `ENFORCE_DEVICE_OR_RETURN` failures; nothing else
// does.
#define ENFORCE_COLLECT(...) \
  ENFORCE_INTERNAL_COLLECT(ENFORCE_INTERNAL_SITE1("S", ##__VA_ARGS__, ), __VA_ARGS__, )

#endif  // ENFORCE_CUDA_DEVICE_H_
