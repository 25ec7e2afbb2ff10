// Exception classes that are not ours: how one carries an error, and how it is recognised.

#ifndef ENFORCE_INTERNAL_CORE_OTHER_CLASSES_H_
#define ENFORCE_INTERNAL_CORE_OTHER_CLASSES_H_

#include <exception>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/code.h"
#include "enforce/exception.h"
#include "enforce/internal/platform/attributes.h"
#include "enforce/internal/platform/dynamic_type.h"
#include "enforce/internal/platform/keep_loaded.h"
#include "enforce/message.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE

template <class Class>
struct ExceptionTraits;

namespace internal {

// Throws a null pointer to a class. Catching it is the standard's only way to ask, at run time and
// with no object, whether that class derives from another.
using ThrowPointer = void (*)();

// The category of one of the standard's classes, or of a class that derives from it.
ENFORCE_INTERNAL_EXPORT Code StandardCodeOf(ThrowPointer of) noexcept;

// The one that a `CategoryOf` gives it.
ENFORCE_INTERNAL_EXPORT Code RegisteredCodeOf(ThrowPointer of, Code otherwise) noexcept;

// A base of what `errors::Of<T>` throws when `T` is no `Error`. It is no `std::exception` itself,
// so that `catch (const std::exception&)` finds only the one in `T`.
struct ENFORCE_INTERNAL_EXPORT_THROWN Carrier {
  explicit Carrier(const Error& carried) noexcept;
  Carrier(const Carrier& other) noexcept;
  Carrier& operator=(const Carrier&) = delete;
  virtual ~Carrier();

  Error error;
};

// The exception itself, the error that it carries, or null.
ENFORCE_INTERNAL_EXPORT const Error* ErrorIn(const std::exception& exception) noexcept;

template <class Class, class = void>
inline constexpr bool kHasPlainStandardBase = false;
template <class Class>
inline constexpr bool kHasPlainStandardBase<
    Class, decltype(void(static_cast<Class*>(static_cast<std::exception*>(nullptr))))> = true;

template <class Class, bool = std::is_convertible_v<Class*, std::exception*>,
          bool = kHasPlainStandardBase<Class>>
struct AsStandard : Class {
  template <class Source>
  AsStandard(Source&& source, const char* /*what_text*/) : Class(static_cast<Source&&>(source)) {}
};

// Only the most derived class makes a virtual base, so that base may not have got the text.
template <class Class>
struct AsStandard<Class, true, false> : Class {
  template <class Source>
  AsStandard(Source&& source, const char* what_text)
      : Class(static_cast<Source&&>(source)), enforce_what(what_text) {}
  const char* what() const noexcept override {
    const char* const own = Class::what();
    return std::string_view(own).find(enforce_what) != std::string_view::npos ? own : enforce_what;
  }

  const char* enforce_what;
};

struct StandardText : std::exception {
  explicit StandardText(const char* what_text) : enforce_what(what_text) {}
  const char* what() const noexcept override { return enforce_what; }

  const char* enforce_what;
};

template <class Class>
struct AsStandard<Class, false, false> : Class, StandardText {
  template <class Source>
  AsStandard(Source&& source, const char* what_text)
      : Class(static_cast<Source&&>(source)), StandardText(what_text) {}
};

template <class Class>
struct Carrying final : Carrier, AsStandard<Class> {
  template <class Source>
  Carrying(const Error& carried, Source&& source, const char* what_text)
      : Carrier(carried), AsStandard<Class>(static_cast<Source&&>(source), what_text) {}
};

template <class Class>
using MadeByTraits = decltype(ExceptionTraits<Class>::From(std::declval<const Error&>()));

#ifdef __cpp_exceptions

template <class Class>
struct ENFORCE_INTERNAL_HIDDEN OwnClass {
  static constexpr bool kIsError = std::is_base_of_v<Error, Class>;
  static_assert(
      !kIsError || std::is_convertible_v<Class*, std::exception*>,
      "a class with both enforce::Error and another std::exception as its bases is missed "
      "by `catch (const std::exception&)`: derive it from the other alone, and raise it "
      "with errors::Of<T>");
  static_assert(!kIsError || std::is_constructible_v<Class, ErrorState>,
                "errors::Of<T> needs T to inherit its base's constructors: `using Base::Base;`");
  static_assert(
      kIsError || kCompiles<MadeByTraits, Class> || std::is_constructible_v<Class, const char*>,
      "errors::Of<T> needs T to be made from a string, or to have enforce::ExceptionTraits");
  static_assert(
      !std::is_base_of_v<std::exception, Class> || std::is_convertible_v<Class*, std::exception*>,
      "errors::Of<T> needs std::exception to be a public base of T, once, or no base at all");
  static_assert(kIsError || !std::is_final_v<Class>,
                "errors::Of<T> throws a subclass of T, to carry the trace, so T cannot be final");

  static MessageClass Get() noexcept {
    KeepThisModuleLoaded<Class>();
    if constexpr (kIsError) {
      return {Class::kCode, true, &Throw};
    } else {
      static const Code kStandard = StandardCodeOf(&ThrowNull);
      return {RegisteredCodeOf(&ThrowNull, kStandard), true, &Throw};
    }
  }

  // NOLINTNEXTLINE(misc-throw-by-value-catch-by-reference)
  [[noreturn]] static void ThrowNull() { throw static_cast<Class*>(nullptr); }

  [[noreturn]] static void Throw(ErrorState state) {
    if constexpr (kIsError) {
      throw Class(state);
    } else {
      throw Carry(Error(state));
    }
  }

  template <class Thrown = Carrying<Class>>
  static Thrown Carry(const Error& error) {
    try {
      return Make<Thrown>(error, error, error.what());
    } catch (const std::bad_alloc&) {  // The class matters more, and reports still have the text.
      return Make<Thrown>(error, Error(ErrorState{nullptr, error.code()}), "");
    }
  }

  template <class Thrown>
  static Thrown Make(const Error& error, [[maybe_unused]] const Error& shown, const char* text) {
    if constexpr (kCompiles<MadeByTraits, Class>) {
      return Thrown(error, ExceptionTraits<Class>::From(shown), text);
    } else {
      return Thrown(error, text, text);
    }
  }
};

#else

template <class Class>
struct OwnClass {
  static_assert(sizeof(Class) == 0, "errors::Of<T> needs exceptions to be enabled");
};

#endif

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_OTHER_CLASSES_H_
