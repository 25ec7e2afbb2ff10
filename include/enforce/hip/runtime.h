// `ENFORCE_OK` for AMD's HIP runtime. It never synchronises a device.
//
//   ENFORCE_OK(hipMalloc(&buffer, bytes), "allocating %d bytes", bytes);
//
// The error is caught as `HipException`, and as its category's class. This header uses only what is
// public in enforce, so it is also a model for another vendor.

#ifndef ENFORCE_HIP_RUNTIME_H_
#define ENFORCE_HIP_RUNTIME_H_

#include <hip/hip_runtime_api.h>

#include "enforce/enforce.h"  // IWYU pragma: export
#include "enforce/origin.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

// From AMD's HIP runtime.
class ENFORCE_INTERNAL_EXPORT_THROWN HipException : public VendorError {
 public:
  using VendorError::VendorError;

  // Whether the device is lost, so that the process must restart. The code is then `kFatal`.
  bool is_sticky() const noexcept { return code() == Code::kFatal; }
};

namespace internal {

ENFORCE_INTERNAL_HIDDEN inline const OriginOf<HipException> kHipOrigin("hip");

// By number, since older headers lack some of the names.
constexpr Code CategoryOfHipError(int number) {
  switch (number) {
    case 1:    // InvalidValue
    case 9:    // InvalidConfiguration
    case 12:   // InvalidPitchValue
    case 13:   // InvalidSymbol
    case 17:   // InvalidDevicePointer
    case 21:   // InvalidMemcpyDirection
    case 52:   // MissingConfiguration
    case 98:   // InvalidDeviceFunction
    case 101:  // InvalidDevice
    case 200:  // InvalidImage
    case 218:  // InvalidKernelFile
    case 219:  // InvalidGraphicsContext
    case 300:  // InvalidSource
    case 400:  // InvalidHandle
    case 910:  // GraphExecUpdateFailure
    case 911:  // InvalidChannelDescriptor
    case 912:  // InvalidTexture
    case 915:  // InvalidResourceConfiguration
      return Code::kInvalidArgument;
    case 914:  // InvalidResourceType
      return Code::kInvalidType;
    case 301:  // FileNotFound
    case 302:  // SharedObjectSymbolNotFound
    case 500:  // NotFound
      return Code::kNotFound;
    case 7:    // ProfilerAlreadyStarted
    case 8:    // ProfilerAlreadyStopped
    case 202:  // ContextAlreadyCurrent
    case 208:  // AlreadyMapped
    case 210:  // AlreadyAcquired
    case 704:  // PeerAccessAlreadyEnabled
    case 712:  // HostMemoryAlreadyRegistered
      return Code::kAlreadyExists;
    case 2:     // OutOfMemory
    case 701:   // LaunchOutOfResources
    case 720:   // CooperativeLaunchTooLarge
    case 1052:  // RuntimeMemory
      return Code::kResourceExhausted;
    case 3:    // NotInitialized
    case 5:    // ProfilerDisabled
    case 6:    // ProfilerNotInitialized
    case 201:  // InvalidContext
    case 207:  // ArrayIsMapped
    case 211:  // NotMapped
    case 212:  // NotMappedAsArray
    case 213:  // NotMappedAsPointer
    case 401:  // IllegalState
    case 705:  // PeerAccessNotEnabled
    case 708:  // SetOnActiveProcess
    case 709:  // ContextIsDestroyed
    case 713:  // HostMemoryNotRegistered
    case 900:  // StreamCaptureUnsupported
    case 901:  // StreamCaptureInvalidated
    case 902:  // StreamCaptureMerge
    case 903:  // StreamCaptureUnmatched
    case 904:  // StreamCaptureUnjoined
    case 905:  // StreamCaptureIsolation
    case 906:  // StreamCaptureImplicit
    case 907:  // CapturedEvent
    case 908:  // StreamCaptureWrongThread
    case 916:  // StreamDetached
      return Code::kPreconditionNotMet;
    case 209:  // NoBinaryForGpu
    case 215:  // UnsupportedLimit
    case 217:  // PeerAccessUnsupported
    case 801:  // NotSupported
      return Code::kUnimplemented;
    case 4:    // Deinitialized
    case 35:   // InsufficientDriver
    case 100:  // NoDevice
    case 216:  // ContextAlreadyInUse
    case 600:  // NotReady
      return Code::kUnavailable;
    case 53:   // PriorLaunchFailure
    case 214:  // ECCNotCorrectable
    case 700:  // IllegalAddress
    case 702:  // LaunchTimeOut
    case 710:  // Assert
    case 719:  // LaunchFailure
      return Code::kFatal;
    default:
      return Code::kExternal;
  }
}

}  // namespace internal

template <>
struct ENFORCE_INTERNAL_HIDDEN StatusTraits<hipError_t> {
  static bool IsOk(hipError_t status) { return status == hipSuccess; }
  static void Describe(hipError_t status, StatusReport& report) {
    // The failure is handled now. If it stayed, the next launch would be blamed for it.
    if (hipPeekAtLastError() == status) static_cast<void>(hipGetLastError());
    const Code category = internal::CategoryOfHipError(status);
    report.Set("HIP", status, hipGetErrorName(status), hipGetErrorString(status), category);
    report.SetOrigin(internal::kHipOrigin);
    if (category != Code::kFatal) return;
    report.SetSticky();
    report.AddDetail("The HIP context is lost: the process must restart");
  }
};

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_HIP_RUNTIME_H_
