// A kernel that is launched from another translation unit.

#include "enforce/cuda/device.h"

__global__ void InOtherUnit(float limit) { ENFORCE_DEVICE_LT(0.5F, limit); }
