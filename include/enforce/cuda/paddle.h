// Paddle's GPU macros, beside all of enforce/paddle.h.
//
//   PADDLE_ENFORCE_GPU_SUCCESS(cudaMalloc(&buffer, bytes));

#ifndef ENFORCE_CUDA_PADDLE_H_
#define ENFORCE_CUDA_PADDLE_H_

#include <cstdio>

#include "enforce/cuda/cublas.h"
#include "enforce/cuda/cufft.h"
#include "enforce/cuda/curand.h"
#include "enforce/cuda/cusolver.h"
#include "enforce/cuda/cusparse.h"
#include "enforce/cuda/driver.h"
#include "enforce/cuda/runtime.h"
#include "enforce/paddle.h"  // IWYU pragma: export

// These two are not part of the CUDA Toolkit.
#if __has_include(<cudnn.h>)
#include "enforce/cuda/cudnn.h"
#endif
#if __has_include(<nccl.h>)
#include "enforce/cuda/nccl.h"
#endif

// Throws unless the status is success.
#define PADDLE_ENFORCE_GPU_SUCCESS(...) ENFORCE_OK(__VA_ARGS__)

// Logs the error, and goes on.
#define PADDLE_WARN_GPU_SUCCESS(...) static_cast<void>(ENFORCE_OK_OR_LOG(__VA_ARGS__))

// Throws if the last launch failed. `op` is the name to show.
#define PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS(op) \
  ENFORCE_OK(cudaGetLastError(), "launching a kernel of %s", op)

// In a kernel, PADDLE_ENFORCE(condition, literal, args...) prints and traps. Old launches do not go
// through `ENFORCE_LAUNCH`, so there is no record to write.
#ifdef __CUDA_ARCH__
#undef PADDLE_ENFORCE
#define PADDLE_ENFORCE(condition, literal, ...)                                                   \
  do {                                                                                            \
    if (!(condition)) {                                                                           \
      printf("%s:%d: %s is false: " literal "\n", __FILE__, __LINE__, #condition, ##__VA_ARGS__); \
      __trap();                                                                                   \
    }                                                                                             \
  } while (false)
#endif

#endif  // ENFORCE_CUDA_PADDLE_H_
