#include <sstream>
#include <string>
#include <vector>

#include "enforce/json.h"
#include "tests/support/caught.h"
#include "tools/log_rewriter.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// Knows offset 0x10 of build ab12.
std::string Rewrite(const std::string& log) {
  const std::vector<Frame> known = {{"Inner()", "a.cc", 1, 2, true, "m", 0x10, "ab12"},
                                    {"Outer()", "\"b\".cc", 3, 0, false, "m", 0x10, "ab12"}};
  const std::vector<Frame> unknown;
  std::istringstream in(log);
  std::ostringstream out;
  RewriteLog(
      in,
      [&](const Frame& place) -> const std::vector<Frame>& {
        const bool matches = place.module == "/opt/made in #1/app" && place.offset == 0x10 &&
                             place.build_id == "ab12";
        return matches ? known : unknown;
      },
      out);
  return out.str();
}

// The form that stripped programs write. Later releases must go on reading it.
const std::string& Unresolved() {
  static const std::string kFrame = "#7 ?? in /opt/made in #1/app+0x10 (build id ab12)";
  return kFrame;
}

TEST(Log, EachInlinedFrameGetsTheLoggersPrefixAndLineEnd) {
  EXPECT_EQ(Rewrite("\xFF worker #3 in pool: " + Unresolved() + "\r\n"),
            "\xFF worker #3 in pool: #7 Inner() at a.cc:1:2 (inlined)\r\n"
            "\xFF worker #3 in pool: #7 Outer() at \"b\".cc:3\r\n");
  EXPECT_EQ(Rewrite("\xEF\xBB\xBF" + Unresolved()),
            "\xEF\xBB\xBF#7 Inner() at a.cc:1:2 (inlined)\n#7 Outer() at \"b\".cc:3");
}

TEST(Log, FramesThatShareALineStayOnIt) {
  const std::string resolved = "#7 Inner() at a.cc:1:2 (inlined); #7 Outer() at \"b\".cc:3";
  EXPECT_EQ(Rewrite(Unresolved() + " | " + Unresolved() + "\n"),
            resolved + " | " + resolved + "\n");
}

TEST(Log, AnErrorsJsonStaysOneLineThatReadsBack) {
  const std::string json =
      Rewrite(R"({"version":1,"category":2,"exception.stacktrace":")" + Unresolved() + R"(\n"})");
  const Error error = Caught(DOING(std::rethrow_exception(FromJson(json))));
  EXPECT_THAT(error.trace().ToString(),
              EndsWith("\n#7 Inner() at a.cc:1:2 (inlined)\n#7 Outer() at \"b\".cc:3\n"));
}

TEST(Log, JsonInsideJsonIsEscapedTwice) {
  EXPECT_EQ(Rewrite(Unresolved() + R"(\\n)"),
            R"(#7 Inner() at a.cc:1:2 (inlined)\\n#7 Outer() at \\\"b\\\".cc:3\\n)");
}

TEST(Log, AllElsePassesThrough) {
  for (const std::string& log :
       {std::string(), std::string("\n\r\n\0\xC3(\n", 7), std::string("no newline"),
        std::string("#7 ?? in /opt/made in #1/app+0x10 (build id ab13)\n"),
        std::string("#7 ?? in app+0x (build id ab12) (build id ) (build id ab12"),
        std::string("#7 ?? in app+0x11111111111111111 (build id ab12)")}) {
    EXPECT_EQ(Rewrite(log), log);
  }
}

TEST(Log, OneThatIsNotPlainTextIsRefused) {
  EXPECT_THAT(DOING(Rewrite("\xFF\xFE#")),
              Raises<InvalidArgumentError>(HasMessage(HasSubstr("UTF-16"))));
  EXPECT_THAT(DOING(Rewrite("\x1F\x8B\x08")), Raises(HasMessage(HasSubstr("gzip"))));
  EXPECT_THAT(DOING(Rewrite("x^\xCB\x48\x02")), Raises(HasMessage(HasSubstr("zlib"))));
  EXPECT_EQ(Rewrite("x^2 + 1\n"), "x^2 + 1\n");
  EXPECT_THAT(DOING(Rewrite("BZh91AY&SY\n")), Raises(HasMessage(HasSubstr("bzip2"))));
  EXPECT_THAT(DOING(Rewrite("PK\x03\x04\n")), Raises(HasMessage(HasSubstr("zip archive"))));
  for (const std::size_t width : {2U, 4U}) {
    std::string log = "a narrow line\n";
    for (const char c : std::string("#0 ?? in app+0x10\n")) (log += c).append(width - 1, '\0');
    EXPECT_THAT(DOING(Rewrite(log)),
                Raises(HasMessage(HasSubstr("UTF-" + std::to_string(8 * width)))));
  }
}

}  // namespace
}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
