#include "enforce/json.h"

#include <fstream>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include "enforce/report.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

Error Read(const std::string& json) {
  return Caught(DOING(std::rethrow_exception(FromJson(json))));
}

// The root cause's message ends in 0.
Error Chain(int length, const std::string& text) {
  std::exception_ptr cause;
  for (int i = 0; i < length; ++i) {
    cause = std::make_exception_ptr(
        Caught(DOING(ENFORCE_THROW(errors::NotFound("%s %d", text, i).CausedBy(cause)))));
  }
  return Caught(DOING(std::rethrow_exception(cause)));
}

std::string Version1() {
  std::string line;
  std::getline(std::ifstream("tests/boundary/version_1.json"), line);
  return line;
}

// Users have such lines in their logs. Every release must read this one whole.
TEST(Json, ReadsVersion1) {
  EXPECT_THAT(DOING(std::rethrow_exception(FromJson(Version1()))),
              Raises<UnavailableError>(HasMessage("no worker"),
                                       HasNotes(ElementsAre("serving request 7"))));
  const Error error = Read(Version1());
  EXPECT_EQ(error.location().line, 14);
  EXPECT_EQ(error.operands()[0].text, "workers");
  EXPECT_THAT(error.trace().frames()[0],
              testing::FieldsAre("Check(int)", "/src/server.cc", 14, 3, true, "", 0, ""));
  EXPECT_THAT(DOING(std::rethrow_exception(error.cause())),
              Raises<CudaException>(HasCode(Code::kFatal),
                                    testing::Property(&CudaException::is_sticky, true)));
  EXPECT_THAT(
      Report(error),
      testing::AllOf(HasSubstr("Thrown as app::PoolError"),
                     HasSubstr("(remote trace):\n  #0 ?? in /opt/app+0x4c10 (build id 77aa0b12)")));
}

TEST(Json, ARoundTripKeepsAllAndOpensNoLocalFile) {
  ENFORCE_CONTEXT("testing");
  const Error error = Caught(DOING(ENFORCE_EQ(1, 2, errors::NotFound("text"))));
  const std::string json = ToJson(error);
  const Error copy = Read(json);
  EXPECT_EQ(json.find('\n'), std::string::npos);
  EXPECT_STREQ(copy.what(), error.what());
  EXPECT_THAT(copy.trace().ToString(), EndsWith("(remote trace):\n" + error.trace().ToString()));
  EXPECT_THAT(Report(error), HasSubstr(" | "));
  EXPECT_THAT(Report(copy), Not(HasSubstr(" | ")));
}

TEST(Json, HasNestedAndStandardExceptions) {
  try {
    try {
      throw std::out_of_range("inner");
    } catch (...) {
      std::throw_with_nested(NotFoundError("outer"));
    }
  } catch (const std::exception& exception) {
    EXPECT_THAT(ToJson(exception), HasSubstr(R"("exception.type":"std::out_of_range")"));
    EXPECT_THAT(DOING(std::rethrow_exception(Read(ToJson(exception)).cause())),
                Raises<OutOfRangeError>(HasMessage("inner")));
  }
}

TEST(Json, TakesAnyBytes) {
  EXPECT_THAT(Read(ToJson(Error(std::string("\"\\\x1b\0\xFFé", 7)))),
              HasMessage(std::string("\"\\\x1b\0\uFFFDé", 9)));
  std::mt19937 random(3);
  for (int i = 0; i < 200; ++i) {
    std::string text(random() % 40, '\0');
    for (char& c : text) c = static_cast<char>(random() % 128);
    ASSERT_THAT(Read(ToJson(Error(text), {false})), HasMessage(text));
  }
}

TEST(Json, FitsItsLimitAndWithholdsInternals) {
  const Error error = Chain(100, std::string(3000, '\1'));
  for (const std::size_t limit : {512U, 4000U, 100000U}) {
    const std::string json = ToJson(error, {true, limit});
    EXPECT_LE(json.size(), limit);
    EXPECT_THAT(Read(json), HasCode(Code::kNotFound));
  }
  EXPECT_THAT(ToJson(Error("x"), {false}),
              Not(testing::AnyOf(HasSubstr("tests/"), HasSubstr("stacktrace"))));
}

TEST(Json, TracesAreCutBeforeCausesAndTheRootCauseLast) {
  const Error error = Chain(10, "link");
  const auto length = [](Error link) {
    int count = 1;
    for (; link.cause(); ++count) link = Caught(DOING(std::rethrow_exception(link.cause())));
    EXPECT_THAT(link, HasMessage("link 0"));
    return count;
  };
  const std::size_t whole = ToJson(error).size();
  const Error without_frames = Read(ToJson(error, {true, whole / 2}));
  EXPECT_EQ(length(without_frames), 10);
  EXPECT_TRUE(without_frames.trace().truncated());
  const Error without_causes = Read(ToJson(error, {true, 1500}));
  EXPECT_THAT(length(without_causes), testing::AllOf(testing::Gt(1), testing::Lt(10)));
  EXPECT_THAT(without_causes.what(), EndsWith("left out for its size"));
  EXPECT_GT(Read(ToJson(Error(std::string(2300, 'x')), {false, 4600})).message().size(), 2000U);
}

TEST(Json, AFolderThatIsQuotedFromACauseIsWithheld) {
  const Error cause("inner", {"/secret/op.cc", 5, "Run"});
  const auto withheld = [&](const char* text) {
    return ToJson(Caught(DOING(ENFORCE_THROW(
                      errors::Unavailable(text).CausedBy(std::make_exception_ptr(cause))))),
                  {false});
  };
  EXPECT_THAT(withheld("failed (at /secret/op.cc:5)"), Not(HasSubstr("secret")));
  EXPECT_THAT(Read(withheld("no /a/secret/op.cc.bak")), HasMessage("no /a/secret/op.cc.bak"));
}

TEST(Json, AWindowsFolderIsCutAndWithheldToo) {
  const Error cause("inner", {R"(C:\secret/ops\op.cc)", 5, "Run"});
  EXPECT_THAT(cause.what(), EndsWith("(at op.cc:5)"));
  const Error error =
      Caught(DOING(ENFORCE_THROW(errors::Unavailable(R"(failed (at C:\secret/ops\op.cc:5))")
                                     .CausedBy(std::make_exception_ptr(cause)))));
  EXPECT_THAT(ToJson(error, {false}), Not(ContainsPattern("secret|ops")));
  EXPECT_STREQ(Read(ToJson(cause)).location().file, R"(C:\secret/ops\op.cc)");
}

TEST(Json, BadInputIsRefusedWithItsCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "malformed"},
      {Version1().substr(0, 99), "malformed"},
      {"[]", "must be of type object"},
      {"{}", "no version"},
      {R"({"version":2})", "version 2"},
      {R"({"version":1,"retry_ms":100})", "no category"},
      {R"({"version":1,"notes":[1]})", "each of notes must be of type string"},
      {R"({"version":1,"category":1e99})", "category must be a 32-bit integer"},
      {"{\"new\":" + std::string(100000, '['), "nested more than 32"},
      {std::string(kMaxJsonBytes + 1, ' '), "larger than 16 MiB"},
      {"\xFF\xFE{", "UTF-16"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(DOING(FromJson(bad.first)),
                Raises<InvalidArgumentError>(HasMessage(HasSubstr(bad.second))));
  }
  EXPECT_THAT(Read("\xEF\xBB\xBF{\"version\":1.0,\"category\":99,\"new\":[{}]}\r\n"),
              HasCode(Code::kUnknown));
}

TEST(Json, IsReadAfterAPipelineHasReshapedItsKeys) {
  for (const char* keys : {
           R"("exception":{"message":"m","stacktrace":"#0 F() at a.cc:1\n"},
              "code":{"file":{"path":"a.cc"},"line.number":7},"vendor":{"native_code":3})",
           R"("exception_message":"m","exception_stacktrace":"#0 F() at a.cc:1\n",
              "code_file_path":"a.cc","code_line":{"number":7},"code":500,
              "vendor_origin":"other","vendor.native_code":3)",
       }) {
    const std::string json = std::string(R"({"version":1,"category":2,)") + keys + "}";
    try {
      std::rethrow_exception(FromJson(json));
    } catch (const VendorError& error) {
      EXPECT_EQ(error.message(), "m");
      EXPECT_EQ(error.trace().size(), 1U);
      EXPECT_STREQ(error.location().file, "a.cc");
      EXPECT_EQ(error.location().line, 7);
      EXPECT_EQ(error.native_code(), 3);
    }
  }
}

struct Model {
  TEST_NOINLINE static void Load(int layers) { ENFORCE_GT(layers, 0); }
};

TEST(Json, HasWhatOpenTelemetryAsksFor) {
  const std::string json = ToJson(Caught(DOING(Model::Load(0))));
  EXPECT_THAT(json, HasSubstr(R"("exception.type":"enforce::Error")"));
  EXPECT_THAT(json, ContainsPattern(R"("exception.message":"[^"]*received 0 <= 0")"));
  SKIP_WITHOUT_NAMES();
  EXPECT_THAT(json, ContainsPattern(R"("code.function.name":"enforce::[^"]*::Model::Load")"));
  const Error copy = Caught(DOING(std::rethrow_exception(FromJson(json))));
  EXPECT_EQ(copy.message(), "");
  EXPECT_STREQ(copy.location().function, "Load");
}

}  // namespace
}  // namespace enforce
