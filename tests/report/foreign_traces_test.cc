// Links `enforce::foreign_traces`.

#include <future>
#include <stdexcept>
#include <vector>

#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

TEST_NOINLINE int ReadPastTheEnd(const std::vector<int>& numbers) { return numbers.at(3) + 1; }

TEST(ForeignTraces, AreKeptUntilTheExceptionDies) {
  std::future<int> result = std::async(std::launch::async, ReadPastTheEnd, std::vector<int>());
  try {
    result.get();
    FAIL();
  } catch (const std::out_of_range& error) {
    EXPECT_THAT(Report(error),
                testing::AllOf(StartsWith("std::out_of_range: vector"),
                               HasSubstr(kHasNames ? "ReadPastTheEnd" : "foreign_traces_test+0x")));
    EXPECT_TRUE(TraceOf(std::out_of_range(error)).empty());
  }
  const std::size_t before = HeapInUse();
  for (int i = 0; i < 10000; ++i) EXPECT_THROW(ReadPastTheEnd({}), std::out_of_range);
  EXPECT_LT(HeapInUse(), before + 10000);
}

TEST(ForeignTraces, ComeWithTheNotes) {
  try {
    ENFORCE_CONTEXT("reading row %d", 3);
    ReadPastTheEnd({});
    FAIL();
  } catch (const std::out_of_range& error) {
    EXPECT_THAT(Report(error), HasSubstr("While reading row 3"));
  }
}

}  // namespace
}  // namespace enforce
