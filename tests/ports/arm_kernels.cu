// `./dev ports aarch64` compiles this, with a host compiler whose `char` is unsigned.

#include <cuda_fp16.h>

#include <type_traits>

#include "enforce/cuda/device.h"
#include "enforce/cuda/paddle.h"

static_assert(std::is_unsigned_v<char>);

__global__ void Letters(enforce::DeviceHandle request, char letter, signed char step,
                        __half scale) {
  ENFORCE_DEVICE_LT(step, letter, "%s, scale %s", letter, scale);
  ENFORCE_DEVICE_INDEX(letter, 26);
  PADDLE_ENFORCE(step != 0, "no step");
  ENFORCE_DEVICE_OR_RETURN(step > 0, InvalidArgument, "step %d", step);
  ENFORCE_DEVICE_OR_REJECT(request, letter != 'q', OutOfRange, "%c", letter);
}

void Serve(char letter, signed char step, __half scale) {
  ENFORCE_LT(step, letter);
  enforce::DeviceRequest request;
  ENFORCE_LAUNCH(Letters<<<1, 32>>>(request.handle(), letter, step, scale));
  ENFORCE_OK(request.Collect(cudaDeviceSynchronize()));
}
