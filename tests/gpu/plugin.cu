// A kernel that is loaded after the first launch.

#include "enforce/cuda/device.h"

static __global__ void FindLayer(int layer) {
  ENFORCE_DEVICE_OR_RETURN(layer == 0, NotFound, "the plugin has no layer %d", layer);
}

extern "C" void Reject(int layer) { ENFORCE_LAUNCH(FindLayer<<<1, 32>>>(layer)); }
