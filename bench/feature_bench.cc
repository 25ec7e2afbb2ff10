// Each family of macros failing under 36 frames, beside c10's nearest spelling with the same text.
// A benchmark's name is `case/contender`.

#include <benchmark/benchmark.h>
#include <c10/util/ArrayRef.h>
#include <c10/util/Backtrace.h>
#include <c10/util/Exception.h>
#include <c10/util/Type.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <ostream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <variant>
#include <vector>

#include "bench/catching.h"
#include "bench/contender.h"
#include "enforce/absl_status.h"
#include "enforce/enforce.h"
#include "enforce/observer.h"
#include "enforce/paddle.h"
#include "enforce/report.h"
#include "enforce/system.h"

#ifdef WITH_CUDA
#include "enforce/cuda/runtime.h"
#endif
#ifdef WITH_ONNXRUNTIME
#include "enforce/onnxruntime.h"
#endif

namespace bench {
namespace {

namespace errors = enforce::errors;

struct Device {
  int index;
};

std::ostream& operator<<(std::ostream& out, Device device) {
  return out << "cuda:" << device.index;
}

struct Inputs {
  int rows = 768;
  int cols = 1024;
  std::int64_t tokens = std::int64_t{1} << 40;
  double loss = 0.6931471805599453;
  const int* bias = nullptr;
  Device device = {1};
  std::string layer = "encoder.layers.11.attention";
  std::string other_layer = "encoder.layers.11.mlp";
  std::string source = std::string(10000, 'x');
  std::vector<std::int64_t> shape = {8, 12, 512, 64};
  std::vector<std::int64_t> other_shape = {8, 12, 512, 128};
  std::vector<std::int64_t> ids = std::vector<std::int64_t>(10000, 50256);
  std::error_code code = std::make_error_code(std::errc::no_such_file_or_directory);
  absl::Status status = absl::NotFoundError("no such model");
  absl::StatusOr<int> no_value = status;
  std::variant<int, float> attribute = 1.0F;
};

using In = const Inputs&;
using Body = void (*)(In);

void Run(benchmark::State& state, Body body) {
  const Inputs inputs;
  OnShortStack(36, [&] {
    for ([[maybe_unused]] auto iteration : state) Catching([&] { body(inputs); });
  });
}

void Add(const std::string& name, Body ours, Body theirs) {
  benchmark::RegisterBenchmark((name + "/enforce").c_str(), Run, ours);
  benchmark::RegisterBenchmark((name + "/c10").c_str(), Run, theirs);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CASE(name, ours, theirs) \
  Add(name, []([[maybe_unused]] In in) { ours; }, []([[maybe_unused]] In in) { theirs; })
// NOLINTEND(bugprone-macro-parentheses)

void AddChecks() {
  CASE("`ENFORCE`, a literal", ENFORCE(in.bias, "no bias"), TORCH_CHECK(in.bias, "no bias"));
  CASE("`ENFORCE(a == b)`", ENFORCE(in.rows == in.cols, "in %s", in.layer),
       TORCH_CHECK(in.rows == in.cols, "in ", in.layer));
  CASE("`_EQ` of strings", ENFORCE_EQ(in.layer, in.other_layer),
       TORCH_CHECK(in.layer == in.other_layer, in.layer, " vs ", in.other_layer));
  CASE("`_EQ` of 10 kB strings", ENFORCE_EQ(in.source, in.layer),
       TORCH_CHECK(in.source == in.layer, in.source, " vs ", in.layer));
  CASE("`_EQ` of shapes", ENFORCE_EQ(in.shape, in.other_shape),
       TORCH_CHECK(in.shape == in.other_shape, c10::IntArrayRef(in.shape), " vs ",
                   c10::IntArrayRef(in.other_shape)));
  CASE("`_EQ` of 10,000 elements", ENFORCE_EQ(in.ids, in.shape),
       TORCH_CHECK(in.ids == in.shape, c10::IntArrayRef(in.ids), " vs ",
                   c10::IntArrayRef(in.shape)));
  CASE("`_NEAR`", ENFORCE_NEAR(in.loss, 0.7, 1e-3),
       TORCH_CHECK(std::abs(in.loss - 0.7) <= 1e-3, in.loss, " vs ", 0.7, " within ", 1e-3));
  CASE("`_NOT_NULL`", ENFORCE_NOT_NULL(in.bias), TORCH_CHECK(in.bias != nullptr));
  CASE("`_INDEX`", ENFORCE_INDEX(in.cols, in.rows),
       TORCH_CHECK_INDEX(in.cols < in.rows, "index ", in.cols, " for size ", in.rows));
  CASE("`_NARROW`", benchmark::DoNotOptimize(ENFORCE_NARROW(int, in.tokens)),
       TORCH_CHECK(in.tokens <= INT32_MAX, in.tokens, " does not fit int"));
  CASE("`_THROW`, an `operator<<`", ENFORCE_THROW(errors::Unavailable("%s is busy", in.device)),
       TORCH_CHECK(false, in.device, " is busy"));
  CASE("`_THROW`, a `std::` class",
       ENFORCE_THROW(errors::Of<std::invalid_argument>("%s", in.layer)),
       TORCH_CHECK_VALUE(false, in.layer));
  CASE("`_THROW`, 10 kB", ENFORCE_THROW(in.source), TORCH_CHECK(false, in.source));
  CASE("`_CHECK_EQ <<`", ENFORCE_CHECK_EQ(in.rows, in.cols) << "in " << in.layer << in.loss,
       TORCH_INTERNAL_ASSERT(in.rows == in.cols, in.rows, in.cols, "in ", in.layer, in.loss));
}

void AddPaddle() {
  CASE("`PADDLE_ENFORCE_EQ`",
       PADDLE_ENFORCE_EQ(in.rows, in.cols, common::errors::InvalidArgument("in %s", in.layer)),
       TORCH_CHECK_VALUE(in.rows == in.cols, "in ", in.layer, ": ", in.rows, " vs ", in.cols));
  CASE("`PADDLE_ENFORCE_NOT_NULL`",
       PADDLE_ENFORCE_NOT_NULL(in.bias, common::errors::NotFound("no bias in %s", in.layer)),
       TORCH_CHECK(in.bias != nullptr, "no bias in ", in.layer));
  CASE("`PADDLE_THROW`", PADDLE_THROW(common::errors::Unimplemented("no %s", in.layer)),
       TORCH_CHECK_NOT_IMPLEMENTED(false, "no ", in.layer));
  CASE("`PD_CHECK`", PD_CHECK(in.rows == in.cols, "in ", in.layer),
       TORCH_CHECK(in.rows == in.cols, "in ", in.layer));
  CASE("`PADDLE_GET_CONST`", benchmark::DoNotOptimize(PADDLE_GET_CONST(int, in.attribute)),
       TORCH_CHECK_TYPE(in.attribute.index() == 0, "expected ", c10::demangle_type<int>(),
                        ", but got ", c10::demangle_type<float>()));
}

void AddStatuses() {
  CASE("`_OK(error_code)`", ENFORCE_OK(in.code, "opening %s", in.layer),
       TORCH_CHECK(!in.code, "opening ", in.layer, ": ", in.code.message()));
  CASE("`_POSIX`", ENFORCE_POSIX(close(-in.rows)),
       TORCH_CHECK(close(-in.rows) != -1, "close failed: ", std::strerror(errno)));
  CASE("`_OK(absl::Status)`", ENFORCE_OK(in.status), TORCH_CHECK(in.status.ok(), in.status));
  CASE("`_VALUE`", benchmark::DoNotOptimize(ENFORCE_VALUE(in.no_value)),
       TORCH_CHECK(in.no_value.ok(), in.no_value.status()));
  CASE("`_OK_OR_LOG`", ENFORCE_OK_OR_LOG(in.code),
       if (in.code) TORCH_WARN("failed: ", in.code.message()));
}

// The calls fail with a GPU or without, and both contenders pay for them.
void AddVendors() {
#ifdef WITH_CUDA
  CASE("`_OK(cudaError_t)`", ENFORCE_OK(cudaSetDevice(-in.rows)),
       const cudaError_t status = cudaSetDevice(-in.rows);
       TORCH_CHECK(status == cudaSuccess, "CUDA error: ", cudaGetErrorString(cudaGetLastError())));
#endif
#ifdef WITH_ONNXRUNTIME
  CASE("`_OK(OrtStatus*)`", ENFORCE_OK(Ort::GetApi().CreateStatus(ORT_FAIL, in.layer.c_str())),
       const Ort::Status status(Ort::GetApi().CreateStatus(ORT_FAIL, in.layer.c_str()));
       TORCH_CHECK(status.IsOK(), status.GetErrorMessage()));
#endif
  CASE("a CUDA code", enforce::CudaException(700, {in.layer.c_str()}).Throw(),
       TORCH_CHECK(false, "CUDA error: ", "an illegal memory access", " in ", in.layer));
}

__attribute__((noinline)) void FailOurs(In in) { ENFORCE_EQ(in.rows, in.cols, "in %s", in.layer); }

__attribute__((noinline)) void FailTheirs(In in) {
  TORCH_CHECK(in.rows == in.cols, "in ", in.layer, ": ", in.rows, " vs ", in.cols);
}

void NoteOurs(In in) {
  ENFORCE_CONTEXT("running %s", in.layer);
  FailOurs(in);
}

void NoteTheirs(In in) try { FailTheirs(in); } catch (c10::Error& error) {
  TORCH_RETHROW(error, "running ", in.layer);
}

void RethrowOurs(In in) try { FailOurs(in); } catch (...) {
  ENFORCE_RETHROW("running %s", in.layer);
}

void FailBound(In in) {
  ENFORCE_CONTEXT("running %s", in.layer);
  enforce::TaskContext::Capture().Bind(FailOurs)(in);
}

void CaptureNote(In in) {
  ENFORCE_CONTEXT("running %s", in.layer);
  benchmark::DoNotOptimize(enforce::TaskContext::Capture());
}

void Observed(In in) {
  enforce::SetErrorObserver(
      [](const enforce::Error& e) { benchmark::DoNotOptimize(enforce::Fingerprint(e)); });
  Catching([&] { FailOurs(in); });
  enforce::SetErrorObserver(nullptr);
}

template <class Class, class Read>
void Reading(Body fail, In in, Read read) {
  try {
    fail(in);
  } catch (const Class& error) {
    benchmark::DoNotOptimize(read(error));
  }
}

void AddReading() {
  using enforce::Error;
  CASE("under `_CONTEXT`", NoteOurs(in), NoteTheirs(in));
  CASE("with `_RETHROW`", RethrowOurs(in), NoteTheirs(in));
  CASE("with an observer that takes its `Fingerprint`", Observed(in), FailTheirs(in));
  CASE("under `TaskContext::Capture` and `Bind`", FailBound(in), NoteTheirs(in));
  CASE("`StackTrace::Capture`, no throw", benchmark::DoNotOptimize(enforce::StackTrace::Capture()),
       benchmark::DoNotOptimize(c10::get_lazy_backtrace()));
  CASE("`TaskContext::Capture` with a note, no throw", CaptureNote(in),
       benchmark::DoNotOptimize(c10::get_lazy_backtrace()));
  CASE("and `what()`", Reading<Error>(FailOurs, in, [](auto& e) { return e.what(); }),
       Reading<c10::Error>(FailTheirs, in, [](auto& e) { return e.what_without_backtrace(); }));
  CASE("and `Report`", Reading<Error>(FailOurs, in, [](auto& e) { return enforce::Report(e); }),
       Reading<c10::Error>(FailTheirs, in, [](auto& e) { return e.what(); }));
}

struct UnwrittenWarnings : c10::WarningHandler {
  void process(const c10::Warning& warning) override {
    benchmark::DoNotOptimize(warning.msg().c_str());
  }
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  enforce::SetErrorLogger(
      [](const enforce::Error& error) { benchmark::DoNotOptimize(error.what()); });
  bench::UnwrittenWarnings warnings;
  const c10::WarningUtils::WarningHandlerGuard guard(&warnings);
  bench::AddChecks();
  bench::AddPaddle();
  bench::AddStatuses();
  bench::AddVendors();
  bench::AddReading();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
