// A class's own way to print wins over all that it derives from or converts to.

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/string_view.h"
#include "enforce/paddle.h"
#include "tests/support/caught.h"

namespace enforce {
namespace {

using ::testing::AllOf;

// Long enough for a line about where two of them differ.
constexpr const char* kSecret = "hunter2 hunter2 hunter2 hunter2 hunter2 A";
constexpr const char* kGuess = "hunter2 hunter2 hunter2 hunter2 hunter2 B";

struct Password : std::string {
  using std::string::string;
  friend std::ostream& operator<<(std::ostream& out, const Password&) { return out << "***"; }
};

struct AdminPassword : Password {
  using Password::Password;
};

struct Token : std::string_view {
  using std::string_view::string_view;
  template <class Sink>
  friend void AbslStringify(Sink& sink, const Token& /*token*/) {
    sink.Append("***");
  }
};

template <class Char, class Traits = std::char_traits<Char>, class Allocator = std::allocator<Char>>
struct Secure : std::basic_string<Char, Traits, Allocator> {
  using std::basic_string<Char, Traits, Allocator>::basic_string;
};
template <class Char, class Traits, class Allocator>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const Secure<Char, Traits, Allocator>& /*text*/) {
  return out << "***";
}

struct Key : std::vector<char> {
  explicit Key(std::string_view text) : vector(text.begin(), text.end()) {}
  friend std::ostream& operator<<(std::ostream& out, const Key&) { return out << "***"; }
};

struct Handle {
  explicit Handle(const char* of) : text(of) {}
  operator std::string_view() const { return text; }  // NOLINT(*-explicit-*)
  operator const char*() const { return text; }       // NOLINT(*-explicit-*)
  friend bool operator==(Handle a, Handle b) { return a.text == b.text; }
  friend std::ostream& operator<<(std::ostream& out, Handle) { return out << "***"; }

  const char* text;
};

// Each of these bases shows all, by the other means.
struct Stringifies {
  explicit Stringifies(const char* of) : text(of) {}
  friend bool operator==(Stringifies a, Stringifies b) { return a.text == b.text; }
  template <class Sink>
  friend void AbslStringify(Sink& sink, const Stringifies& value) {
    sink.Append(value.text);
  }

  const char* text;
};
struct HidesByStream : Stringifies {
  using Stringifies::Stringifies;
  friend std::ostream& operator<<(std::ostream& out, const HidesByStream&) { return out << "***"; }
};
struct HidesByStringify : absl::string_view {
  explicit HidesByStringify(const char* text) : absl::string_view(text) {}
  template <class Sink>
  friend void AbslStringify(Sink& sink, const HidesByStringify& /*value*/) {
    sink.Append("***");
  }
};

template <class T>
class OwnStyle : public testing::Test {};
using Secrets = testing::Types<Password, AdminPassword, Token, Secure<char>, Key, Handle,
                               HidesByStream, HidesByStringify>;
TYPED_TEST_SUITE(OwnStyle, Secrets, );

auto IsHidden() {
  return Raises(testing::Property(
      &Error::what, AllOf(HasSubstr("***"), Not(ContainsPattern("hunter|'h'|'A'| A\"")))));
}

TYPED_TEST(OwnStyle, InAMessage) {
  const TypeParam secret(kSecret);
  EXPECT_THAT(DOING(ENFORCE_THROW(secret)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::Fatal(secret))), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_THROW("%s %.9s %60v %d", secret, secret, secret, secret)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_THROW(errors::Fatal() << std::hex << secret)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_CHECK(false) << secret), IsHidden());
  EXPECT_THAT(DOING(PD_THROW("is ", secret)), IsHidden());
}

TYPED_TEST(OwnStyle, InANote) {
  const TypeParam secret(kSecret);
  EXPECT_THAT(DOING(ENFORCE_CONTEXT("using %s", secret); ENFORCE(false)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_CONTEXT(secret); ENFORCE(false)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_LAZY_CONTEXT("using %s", secret); ENFORCE(false)), IsHidden());
}

TYPED_TEST(OwnStyle, AsAnOperandOrInOne) {
  const TypeParam secret(kSecret);
  const TypeParam guess(kGuess);
  const std::vector<TypeParam> secrets(9, secret);
  const std::vector<TypeParam> guesses(9, guess);
  EXPECT_THAT(DOING(ENFORCE_EQ(secret, guess)), IsHidden());
  EXPECT_THAT(DOING(PADDLE_ENFORCE_EQ(secret, guess, "differ")), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_EQ(secrets, guesses)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_THROW("%s", std::pair(1, std::optional(secret)))), IsHidden());
}

TEST(OwnStyle, BesideAPlainString) {
  const Password secret(kSecret);
  const std::string plain(40, 'x');
  EXPECT_THAT(DOING(ENFORCE_EQ(plain, secret)), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_EQ(secret, plain.c_str())), IsHidden());
  EXPECT_THAT(DOING(ENFORCE_EQ(secret, "x")), IsHidden());
}

struct Pin {
  operator float() const { return number; }  // NOLINT(*-explicit-*)
  friend std::ostream& operator<<(std::ostream& out, Pin) { return out << "***"; }

  std::uint16_t number;
};

struct Counter : std::atomic<int> {
  using atomic::atomic;
  friend std::ostream& operator<<(std::ostream& out, const Counter&) { return out << "***"; }
};

struct Owner : std::shared_ptr<char> {
  friend std::ostream& operator<<(std::ostream& out, const Owner&) { return out << "***"; }
};

enum Side { kLeft = 5 };
std::ostream& operator<<(std::ostream& out, Side /*side*/) { return out << "left"; }

TEST(OwnStyle, OfNumbersAndPointers) {
  const Counter counter(7);
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_NEAR(Pin{1234}, 1, 2.0F)))),
              HasSubstr("*** and 1,"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(counter, 8)))), EndsWith("*** != 8"));
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_INDEX(kLeft, 2)))), HasSubstr("index left for"));
  EXPECT_EQ(Message(Owner()).text(), "***");
  EXPECT_THAT(Message(std::make_shared<char>('x')).text(), StartsWith("0x"));
}

struct Name : std::string {
  using std::string::string;
};

struct Label : std::string {
  using std::string::string;
  friend std::ostream& operator<<(std::ostream& out, const Label& label) {
    return out << label.c_str();
  }
};

template <class String>
void ExpectAString() {
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(String(kSecret), String(kGuess))))),
              AllOf(HasSubstr(" A\" != \"hunter2"), EndsWith("byte 40: \"A\" and \"B\"")));
  EXPECT_EQ(Message("%.4s", String(kSecret)).text(), "hunt");
}

TEST(OwnStyle, AStringClassThatShowsItsTextIsAString) {
  ExpectAString<Name>();
  ExpectAString<Label>();
  ExpectAString<absl::string_view>();
}

TEST(OwnStyle, OfAMessageAndACode) {
  const Message rank = errors::InvalidArgument("rank %d", 9);
  EXPECT_THAT(DOING(ENFORCE_THROW("conv1: %s", rank)), Raises(HasMessage("conv1: rank 9")));
  EXPECT_THAT(DOING(ENFORCE_CHECK(false) << "conv1: " << rank),
              Raises(HasMessage("conv1: rank 9")));
  EXPECT_EQ(Message("%s", common::errors::NotFound("no %s", "op")).text(), "no op");
  EXPECT_EQ(Message("%s %d %s", Code::kNotFound, Code::kNotFound, Code{99}).text(),
            "NotFoundError 2 99");
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_EQ(rank.code(), Code::kFatal)))),
              EndsWith("InvalidArgumentError != FatalError"));
}

// None of these templates compiles for any type here.
namespace unconstrained {

// NOLINTBEGIN(readability-identifier-naming)
template <class F, class T>
decltype(auto) visit(F&& f, T&& value) {
  return f(value.alternative());
}
template <class T>
auto begin(T&& value) {
  return value.first();
}
template <class T>
auto end(const T& value) {
  return value.last();
}
template <class T>
auto operator+(const T& value) {
  return value.positive();
}
template <class T>
auto operator*(const T& value) {
  return value.target();
}
template <class Format, class Arguments>
auto vformat(Format format, Arguments arguments) {
  return arguments.with(format);
}
// NOLINTEND(readability-identifier-naming)

template <class T>
struct Wrapper {
  auto data() const { return value.data(); }
  auto get() const { return value.get(); }
  auto load() const { return value.load(); }
  auto count() const { return value.count(); }
  auto size() const { return value.size(); }
  friend bool operator!=(Wrapper a, Wrapper b) { return a.value != b.value; }

  T value;
};

}  // namespace unconstrained

TEST(Probing, InstantiatesNoFunctionThatIsNotForTheType) {
  using Wrapper = unconstrained::Wrapper<int>;
  EXPECT_THAT(Explanation(Caught(DOING(ENFORCE_NE(Wrapper{1}, Wrapper{1})))),
              EndsWith("== <unprintable 4-byte object>"));
}

}  // namespace
}  // namespace enforce
