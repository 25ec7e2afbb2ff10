// A DLL that throws. With the static library, it has a copy of its own.

#include <string>

#include "enforce/enforce.h"

extern "C" __declspec(dllexport) void Throw(int rank) {
  if (rank == 0) enforce::CudaException(2).Throw();
  ENFORCE_LE(rank, 8, enforce::errors::InvalidArgument("rank %d", rank));
}

extern "C" __declspec(dllexport) bool ReadsItsLine() {
  return enforce::Error("").trace().ToString().find("windows_thrower.cc:") != std::string::npos;
}
