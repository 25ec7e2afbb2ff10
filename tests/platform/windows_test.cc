#include "enforce/windows.h"

#include <windows.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "enforce/json.h"
#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

namespace fs = std::filesystem;

struct Clobberer {
  ~Clobberer() { SetLastError(ERROR_ACCESS_DENIED); }
  const wchar_t* path = L"no such file";
};

HANDLE Open(const wchar_t* path) {
  return CreateFileW(path, GENERIC_READ, 0, nullptr, OPEN_EXISTING, 0, nullptr);
}

TEST(Win32, ReadsTheLastErrorFirst) {
  const auto call = DOING(ENFORCE_WIN32(Open(Clobberer().path), "opening %s", L"it"));
  EXPECT_THAT(call, Raises<NotFoundError>(HasMessage("opening it")));
  EXPECT_THAT(
      Explanation(Caught(call)),
      ContainsPattern(
          R"(^Open\(Clobberer\(\).path\) failed with ERROR_FILE_NOT_FOUND \(Windows error 2\): [^\r\n]+[^ ]$)"));
  EXPECT_THAT(DOING(ENFORCE_WIN32(SetEvent(nullptr))), Raises<InvalidArgumentError>());
  EXPECT_THAT(DOING(ENFORCE_WIN32(LoadLibraryW(L"no such library"))), Raises<NotFoundError>());
  ENFORCE_WIN32(GetModuleHandleW(nullptr));
}

TEST(Win32, AMessageMayReadTheLastError) {
  ENFORCE_CONTEXT("testing");
  const std::string text(2000, 'x');
  const auto call = DOING(SetLastError(1460); ENFORCE_EQ(text, "", "%d", GetLastError()));
  EXPECT_THAT(Caught(call), HasMessage("1460"));
}

TEST(Win32, IsWhatTheSystemCategoryHolds) {
  const std::error_code code(ERROR_DISK_FULL, std::system_category());
  EXPECT_THAT(DOING(ENFORCE_OK(code)), Raises<ResourceExhaustedError>());
  EXPECT_THAT(ToJson(std::system_error(code)), HasSubstr("ERROR_DISK_FULL"));
}

TEST(Hresult, FailsOnlyIfItIsNegative) {
  ENFORCE_HRESULT(S_OK);
  ENFORCE_HRESULT(S_FALSE);
  EXPECT_THAT(DOING(ENFORCE_HRESULT(E_OUTOFMEMORY)), Raises<ResourceExhaustedError>());
  EXPECT_THAT(DOING(ENFORCE_HRESULT(HRESULT_FROM_WIN32(ERROR_PATH_NOT_FOUND))),
              Raises<NotFoundError>());
  EXPECT_THAT(
      Caught(DOING(ENFORCE_HRESULT(DXGI_ERROR_DEVICE_REMOVED))).what(),
      ContainsPattern("^UnavailableError: .*0x887A0005.*failed with DXGI_ERROR_DEVICE_REMOVED"));
  EXPECT_THAT(DOING(ENFORCE_HRESULT(static_cast<HRESULT>(0x8BADF00D))), Raises<ExternalError>());
}

fs::path Beside(const std::string& name) {
  wchar_t path[1024];
  ENFORCE_WIN32(GetModuleFileNameW(nullptr, path, 1024));
  return fs::path(path).replace_filename(name);
}

class Dll {
 public:
  explicit Dll(const fs::path& path) { ENFORCE_WIN32(handle_ = LoadLibraryW(path.c_str())); }
  Dll(const Dll&) = delete;
  Dll& operator=(const Dll&) = delete;
  ~Dll() { FreeLibrary(handle_); }

  template <class Signature>
  Signature* Find(const char* name) const {
    return reinterpret_cast<Signature*>(reinterpret_cast<void*>(GetProcAddress(handle_, name)));
  }

  // Its frame 1 is in the DLL.
  StackTrace Trace() const {
    static StackTrace trace;
    Find<void(void (*)())>("Call")([] { trace = StackTrace::Capture(); });
    return trace;
  }

 private:
  HMODULE handle_ = nullptr;
};

const Frame& InDll(const StackTrace& trace) {
  for (const Frame& frame : trace.frames()) {
    if (frame.module != trace.frames()[0].module) return frame;
  }
  throw std::logic_error("no frame is in a DLL");
}

TEST(Dll, ItsErrorsAreCaughtByClassAndOutliveIt) {
  Error error("not thrown");
  {
    const Dll dll(Beside("libthrower.dll"));
    auto* const raise = dll.Find<void(int)>("Throw");
    EXPECT_THAT(DOING(raise(9)), Raises<InvalidArgumentError>(HasMessage("rank 9")));
    EXPECT_THAT(DOING(raise(0)), Raises<CudaException>());
    EXPECT_THAT(DOING(raise(0)), Raises<ResourceExhaustedError>());
    error = Caught(DOING(raise(9)));
  }
  EXPECT_THAT(Report(error),
              ContainsPattern("rank 9.*#0 Throw[^\n]* at [^\n]*windows_thrower.cc:"));
}

TEST(Dll, AFrameIsRightOrUnknownOnceItsFileIsReplaced) {
  const fs::path path = Beside("replaced.dll");
  fs::remove(path);
  fs::copy_file(Beside("libalpha.dll"), path);
  const StackTrace stale = Dll(path).Trace();
  fs::remove(path);
  fs::copy_file(Beside("libomega.dll"), path);
  const StackTrace fresh = Dll(path).Trace();
  EXPECT_THAT(InDll(fresh).function, StartsWith("omega"));
  EXPECT_EQ(InDll(stale).function, "");
  EXPECT_NE(InDll(stale).build_id, InDll(fresh).build_id);
  EXPECT_THAT(InDll(Dll(Beside("libalpha.dll")).Trace()).file, EndsWith("plugin.cc"));
}

TEST(DbgHelp, ServesManyThreadsAndCopiesOfTheLibrary) {
  const Dll dll(Beside("libthrower.dll"));
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&] { EXPECT_TRUE(dll.Find<bool()>("ReadsItsLine")()); });
    threads.emplace_back([] { EXPECT_EQ(StackTrace::Capture().frames().at(0).line, __LINE__); });
  }
  for (std::thread& thread : threads) thread.join();
}

constexpr int kInnerLine = __LINE__ + 1;
TEST_ALWAYS_INLINE void Inner(int size) { ENFORCE_GT(size, 0); }
TEST_ALWAYS_INLINE void Middle(int size) { Inner(size); }
TEST_NOINLINE void Outer(int size) { Middle(size); }

TEST(DbgHelp, GivesInlinedCalls) {
  SKIP_WITHOUT_NAMES();
  const volatile int size = 0;
  const std::vector<Frame> frames = Caught(DOING(Outer(size))).trace().frames();
  const char* const names[] = {"Inner", "Middle", "Outer"};
  for (int i = 0; i < 3; ++i) {
    const Frame& frame = frames.at(static_cast<std::size_t>(i));
    EXPECT_THAT(frame.function, HasSubstr(names[i]));
    EXPECT_THAT(frame.file, EndsWith("windows_test.cc"));
    EXPECT_EQ(frame.line, kInnerLine + i);
    EXPECT_EQ(frame.inlined, i < 2);
  }
}

TEST(Fiber, HasItsOwnNotesAndReadsATrace) {
  static void* scheduler = nullptr;
  scheduler = ConvertThreadToFiber(nullptr);
  ENFORCE_CONTEXT("in the scheduler");
  void* const fiber = CreateFiber(
      0,
      [](void*) {
        ENFORCE_CONTEXT("in the fiber");
        EXPECT_THAT(Error("x"), HasNotes(ElementsAre("in the fiber")));
        EXPECT_EQ(StackTrace::Capture().frames().at(0).line, __LINE__);
        SwitchToFiber(scheduler);
      },
      nullptr);
  SwitchToFiber(fiber);
  DeleteFiber(fiber);
  EXPECT_THAT(Error("x"), HasNotes(Not(testing::Contains("in the fiber"))));
  ConvertFiberToThread();
}

}  // namespace
}  // namespace enforce
