// What a failed check says, and which class it throws. The factories in enforce/errors.h make one.
//
//   enforce::Message BadRank(int rank) { return errors::InvalidArgument("rank %d", rank); }
//
//   ENFORCE_LE(rank, 8, BadRank(rank));
//   ENFORCE(found, errors::NotFound() << "no kernel for " << op);
//   ENFORCE_THROW(errors::Unavailable("no model").CausedBy(std::current_exception()));

#ifndef ENFORCE_MESSAGE_H_
#define ENFORCE_MESSAGE_H_

#include <exception>
#include <initializer_list>
#include <string_view>
#include <type_traits>

#include "enforce/code.h"
#include "enforce/exception.h"
#include "enforce/internal/core/overloads.h"
#include "enforce/internal/format/format_string.h"
#include "enforce/internal/format/print.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/runtime_format.h"  // IWYU pragma: export

ENFORCE_INTERNAL_BEGIN_NAMESPACE

class Message;

namespace internal {

struct MessageBody;

// The class that a message asks for.
struct MessageClass {
  Code code = Code::kUnknown;
  bool is_chosen = true;                         // If not, the check has its default.
  void (*throw_as)(ErrorState error) = nullptr;  // Null for the code's own class.
};

inline constexpr MessageClass kDefaultClass = {Code::kUnknown, false};

template <class T>
struct LoneValue : std::enable_if<!std::is_convertible_v<const T&, Message> &&
                                      !kIsOneOf<std::decay_t<T>, char*, const char*>,
                                  int> {};

}  // namespace internal

// A value that owns its text, so it can be returned and stored. No member throws or changes
// `errno`. If the heap is exhausted, the message has less text and the same class.
class ENFORCE_INTERNAL_EXPORT Message {
 public:
  // These make the message of a check that names no factory.
  Message() noexcept;
  explicit Message(const char* text) noexcept;
  template <class T, typename internal::LoneValue<T>::type = 0>
  ENFORCE_INTERNAL_SHARED explicit Message(const T& value) noexcept
      : Message(internal::kDefaultClass, internal::Arg(value)) {
    static_assert(!internal::kIsNumber<T>,
                  "a number or a Code alone is no message: use ENFORCE_EQ to compare, "
                  "errors::WithCode(code) for a category, or a format to print it");
    static_assert(!internal::kCompiles<internal::probe::Exception, T>,
                  "the class would be lost: use a factory from enforce::errors, not an exception");
  }
#define ENFORCE_INTERNAL_CONSTRUCTOR(name, text, ...) \
  template <class... More>                            \
  ENFORCE_INTERNAL_SHARED name(__VA_ARGS__) noexcept  \
      : Message(internal::kDefaultClass, ENFORCE_INTERNAL_LIST text) {}
  ENFORCE_INTERNAL_SHORT_FORMATS(ENFORCE_INTERNAL_CONSTRUCTOR, Message, internal::FormatFor)
  ENFORCE_INTERNAL_OTHER_FORMATS(ENFORCE_INTERNAL_CONSTRUCTOR, Message, internal::FormatFor,
                                 internal::FormatViewFor)
#undef ENFORCE_INTERNAL_CONSTRUCTOR

  // These are for the factories.
  Message(internal::MessageClass of, internal::Part value) noexcept;
  Message(internal::MessageClass of, const char* format,
          std::initializer_list<internal::Arg> args) noexcept;
  Message(internal::MessageClass of, std::string_view format,
          std::initializer_list<internal::Arg> args) noexcept;

  // A copy has its own text.
  Message(const Message& other) noexcept;
  Message(Message&& other) noexcept;
  Message& operator=(Message other) noexcept;
  ~Message();

  // `kUnknown` if no factory made it.
  ENFORCE_INTERNAL_INLINE Code code() const noexcept { return class_.code; }

  // Valid until the message is changed or destroyed.
  std::string_view text() const noexcept;

  // A copy that makes `cause` the error's `cause()`.
  [[nodiscard]] Message CausedBy(const std::exception_ptr& cause) const& noexcept;
  [[nodiscard]] Message CausedBy(const std::exception_ptr& cause) && noexcept;

  // Appends anything that `%s` prints. Manipulators such as `std::hex` work too. A temporary is
  // returned by value, so that no reference to the result dangles.
  Message& operator<<(internal::Part part) & noexcept;
  Message operator<<(internal::Part part) && noexcept;

 private:
  friend struct internal::MessageBody;

  internal::MessageBody* body_;  // Null if there is no text, or no memory.
  internal::MessageClass class_;
};

namespace internal {

// As an argument or an operand, a message prints its text, and a code its name.
ENFORCE_INTERNAL_EXPORT void PrintKnownType(Printer& out, const Message& message) noexcept;
ENFORCE_INTERNAL_EXPORT void PrintKnownType(Printer& out, Code code) noexcept;

}  // namespace internal

ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_MESSAGE_H_
