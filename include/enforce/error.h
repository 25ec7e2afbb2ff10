// Every exception class: `Error` and its categories, and those of CUDA, ONNX Runtime and ArrayFire.

#ifndef ENFORCE_ERROR_H_
#define ENFORCE_ERROR_H_

#include "enforce/exception.h"          // IWYU pragma: export
#include "enforce/vendor_exceptions.h"  // IWYU pragma: export

#endif  // ENFORCE_ERROR_H_
