#include <map>
#include <memory>
#include <string>
#include <thread>
#include <typeinfo>
#include <unordered_map>
#include <vector>

#include "enforce/trace.h"
#include "src/trace/modules/module.h"
#include "src/trace/symbols/demangle.h"
#include "tests/support/caught.h"

#ifdef __GLIBC__
#include <sys/auxv.h>
#include <sys/mman.h>
#endif

namespace enforce {

TEST_NOINLINE StackTrace Exported() {
  StackTrace trace = StackTrace::Capture();
  Escape(&trace);
  return trace;
}

namespace {

template <class T>
std::string NameOf() {
  return internal::Demangle(std::string("_Z1f") + typeid(T).name());
}

TEST(Demangle, RespellsMicrosoftsNames) {
  EXPECT_EQ(
      internal::Simplify(internal::Respell(
          "class std::vector<struct `anonymous namespace'::A,class std::allocator<struct A> >")),
      "std::vector<(anonymous namespace)::A>");
}

TEST(Demangle, GivesTheNameThatAProgrammerWrites) {
#ifdef _MSC_VER
  GTEST_SKIP() << "Microsoft's runtime gives out no mangled name";
#endif
  EXPECT_EQ(NameOf<std::vector<std::string>>(), "f(std::vector<std::string>)");
  EXPECT_EQ((NameOf<std::map<int, std::unique_ptr<int>>>()),
            "f(std::map<int, std::unique_ptr<int>>)");
  EXPECT_EQ((NameOf<std::unordered_map<int, int>>()), "f(std::unordered_map<int, int>)");
  EXPECT_EQ((NameOf<std::map<int, int, std::greater<>>>()),
            "f(std::map<int, int, std::greater<void>>)");
  EXPECT_EQ(internal::Demangle("_Z3Runv.isra.0.cold"), "Run()");
  EXPECT_EQ(internal::Demangle("i"), "i");
}

TEST(Trace, StartsAtTheCaller) {
  const StackTrace trace = StackTrace::Capture();
  const Frame& frame = trace.frames().at(0);
  EXPECT_EQ(frame.line, kHasLines ? __LINE__ - 2 : 0);
  EXPECT_THAT(frame.file, ContainsPattern(kHasLines ? "tests.trace.symbols_test.cc$" : "^$"));
  EXPECT_THAT(frame.module, ContainsPattern("_test(.exe)?$"));
  EXPECT_EQ(frame.offset % 4096, trace.address(0) % 4096);
  EXPECT_EQ(trace.address(trace.size()), 0U);
  SKIP_WITHOUT_NAMES();
  EXPECT_THAT(frame.function, HasSubstr("Trace_StartsAtTheCaller_Test::TestBody"));
}

TEST(Trace, NamesAnExportedFunctionOnEveryBackEnd) {
  EXPECT_THAT(Exported().frames().at(0).function, HasSubstr("Exported"));
}

TEST(Trace, OfEachKindOfCheckStartsAtItsLine) {
  SKIP_WITHOUT_LINES();
  const std::string text = "a";
  for (const Error& error :
       {Caught(DOING(ENFORCE(text.empty()))), Caught(DOING(ENFORCE_EQ(text, "b"))),
        Caught(DOING(ENFORCE_CHECK_EQ(text.size(), 2) << text)), Caught(DOING(ENFORCE_THROW())),
        Caught(DOING(ENFORCE_NARROW(bool, text[0]))), Caught(DOING(throw NotFoundError("x")))}) {
    const Frame& frame = error.trace().frames().at(0);
    EXPECT_THAT(frame.file, EndsWith("symbols_test.cc")) << error.what();
    EXPECT_EQ(frame.line, error.location().line) << error.what();
  }
}

TEST(Trace, TextLeavesOutTheStartUpFrames) {
  std::string text = StackTrace::Capture().ToString();
  EXPECT_THAT(text.substr(text.rfind("\n#")), HasSubstr(" main "));
  SKIP_WITHOUT_LINES();  // They tell `std::thread`'s inlined frames from ours.
  std::thread([&] { text = StackTrace::Capture().ToString(); }).join();
  EXPECT_THAT(text, StartsWith("#0 "));
  EXPECT_EQ(text.find('\n'), text.size() - 1) << text;
}

#ifdef __GLIBC__
// An old glibc's loader has a hole of 2 MiB, where the kernel may put a plugin.
TEST(Modules, AHoleInTheLoaderIsNotTheLoaders) {
  const std::uintptr_t loader = getauxval(AT_BASE);
  internal::Mapping code = {};
  if (!internal::FindMapping(loader, code)) GTEST_SKIP() << "this program has no loader";
  for (std::uintptr_t page = loader; code.Contains(page); page += 4096) {
    unsigned char is_resident = 0;
    const std::uintptr_t aligned = page - page % getauxval(AT_PAGESZ);
    ASSERT_EQ(mincore(reinterpret_cast<void*>(aligned), 1, &is_resident), 0) << page - loader;
  }
}
#endif

}  // namespace
}  // namespace enforce
