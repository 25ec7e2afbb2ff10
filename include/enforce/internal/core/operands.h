// How `ENFORCE_EQ` and its kin hold their operands. A comparison expands to this:
//
//   auto* types = true ? nullptr : Plan(TagOf(a), TagOf(b));  // `decltype` would refuse a lambda.
//   decltype(types()) held{};
//   (held.left = a, (held.left = held.left) == (held.right = b))
//       ? void() : Failed(held).Fail(...)
//
// So the left operand comes first, temporaries live until they are printed, and `==` is written at
// the check, where it finds the same operator as the user's own comparison would.
//
// `left` and `right` are slots. Assigning to a slot yields what to compare. A scalar is its own
// slot, so most comparisons call no function even in a debug build.

#ifndef ENFORCE_INTERNAL_CORE_OPERANDS_H_
#define ENFORCE_INTERNAL_CORE_OPERANDS_H_

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include "enforce/internal/core/comparable.h"
#include "enforce/internal/core/difference.h"
#include "enforce/internal/core/failure.h"
#include "enforce/internal/format/print.h"
#include "enforce/internal/platform/attributes.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {

// ---- How an operand was written: a number's type, or a reference with the operand's constness and
// value category.

template <class Operand>
struct Tag;

template <class T>
struct IfNumber : std::enable_if<kIsNumber<T>, Tag<T>*> {};
template <class T>
struct IfNoVariable
    : std::enable_if<!kIsNumber<Plain<T>> &&
                         (!std::is_reference_v<T> || std::is_const_v<std::remove_reference_t<T>>),
                     Tag<T&&>*> {};

template <class T>
constexpr typename IfNumber<T>::type TagOf(T /*number*/, int /*preferred*/) {
  return nullptr;
}
template <class T>
constexpr typename IfNoVariable<T>::type TagOf(T&& /*constant_or_temporary*/, int /*preferred*/) {
  return nullptr;
}
// Only a const reference binds to a packed member.
template <class T>
constexpr Tag<T&>* TagOf(const T& /*variable*/, long /*otherwise*/) {  // NOLINT(google-runtime-int)
  return nullptr;
}

// ---- The slots that are not scalars.

// NOLINTBEGIN(misc-unconventional-assign-operator, *-self-assignment)

// Holds a scalar, compares it as an `As`, and prints it as a `Shown`.
template <class T, class As, class Shown = T>
struct ValueSlot {
  ValueSlot() = default;
  ValueSlot(const ValueSlot&) = default;
  ENFORCE_INTERNAL_INLINE constexpr As operator=(T operand) {
    return static_cast<As>(value = operand);
  }
  ENFORCE_INTERNAL_INLINE constexpr As operator=(const ValueSlot& self) {
    return static_cast<As>(self.value);
  }

  T value;
};

// Refers to an object, and compares it as an `As`.
template <class T, class As>
struct ObjectSlot {
  ObjectSlot() = default;
  ObjectSlot(const ObjectSlot&) = default;
  ENFORCE_INTERNAL_INLINE constexpr As operator=(const T& operand) {
    return static_cast<As>(*(object = const_cast<T*>(ENFORCE_INTERNAL_ADDRESS_OF(operand))));
  }
  ENFORCE_INTERNAL_INLINE constexpr As operator=(const ObjectSlot& self) {
    return static_cast<As>(*self.object);
  }

  // A type that is made from a lambda differs in name between the operand's two appearances. Both
  // come from the same tokens, so only the standard tells them apart, and `Opaque` keeps that from
  // the optimiser. docs/architecture.md says why there is no cast-free way.
  template <class Twin, std::enable_if_t<!std::is_convertible_v<const Twin&, const T&>, int> = 0>
  ENFORCE_INTERNAL_INLINE As operator=(const Twin& operand) {
    static_assert(sizeof(Twin) == sizeof(T) && alignof(Twin) == alignof(T));
    return *this =
               *static_cast<const T*>(Opaque<const void*>(ENFORCE_INTERNAL_ADDRESS_OF(operand)));
  }

  T* object;
};

// NOLINTEND(misc-unconventional-assign-operator, *-self-assignment)

// The type that a slot prints as, and whether the slot only points to it.
template <class Slot>
struct Content {
  using Type = Slot;
  static constexpr bool kIsElsewhere = false;
};
template <class T, class As, class Shown>
struct Content<ValueSlot<T, As, Shown>> : Content<Shown> {};
template <class T, class As>
struct Content<ObjectSlot<T, As>> {
  using Type = std::remove_const_t<T>;
  static constexpr bool kIsElsewhere = true;
};

// ---- Which slot suits an operand, given the other one.

template <class T>
struct Use {
  using Slot = T;
};

template <class T, class U>
using Comparison = decltype(std::declval<T>() == std::declval<U>());

// One that prints in its own way is an object like any other.
template <class T>
using AtomicInteger =
    InOrder<decltype(T::is_always_lock_free),
            std::enable_if_t<kIsInteger<decltype(std::declval<const T&>().load())>>,
            std::enable_if_t<kStyleOf<T> == Style::kOurs>>;

// The library reads it as a `float`.
template <class T, bool = kIsArithmetic<T> && !kIsInteger<T>>
inline constexpr bool kIsHalfFloat = false;
template <class T>
inline constexpr bool kIsHalfFloat<T, true> = sizeof(T) < sizeof(float);

// `std::string` or `std::string_view`, of any character. Other classes compare as they see fit.
template <class T>
inline constexpr bool kIsStandardString = false;
template <class Char, class Allocator, template <class...> class String>
inline constexpr bool kIsStandardString<String<Char, std::char_traits<Char>, Allocator>> =
    kCompiles<probe::String, String<Char, std::char_traits<Char>, Allocator>>;
template <class Char>
inline constexpr bool kIsStandardString<std::basic_string_view<Char>> = true;

// Converts a number where the language would, so that the compiler has nothing to warn about: it no
// longer sees that the 3 in `size() == 3` is a harmless constant.
template <Signs kSigns, class T, class U>
constexpr auto SlotForNumbers() {
  if constexpr (std::is_enum_v<T> || std::is_enum_v<U>) {
    // An enum may have an operator of the user's, so it changes nothing unless the signs demand it.
    if constexpr (kSigns == Signs::kByValue && kIsIntegerLike<T> && kIsIntegerLike<U>) {
      using Common = CommonNumber<T, U>;
      using Number = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                                 std::decay<T>>::type;
      constexpr bool kWouldWrap = kIsSigned<Number> && !kIsSigned<Common>;
      return Use<std::conditional_t<kWouldWrap, ValueSlot<T, StandIn<T, Integer<Common>>>, T>>();
    } else {
      return Use<T>();
    }
  } else {
    using Common = CommonNumber<T, U>;
    if constexpr (kIsHalfFloat<T>) {
      return Use<ValueSlot<float, Common>>();
    } else if constexpr (!kIsInteger<Common>) {
      return Use<std::conditional_t<std::is_same_v<T, Common>, T, ValueSlot<T, Common>>>();
    } else if constexpr (kIsSigned<T> && !kIsSigned<Common>) {
      return Use<
          ValueSlot<T, std::conditional_t<kSigns == Signs::kByValue, Integer<Common>, Common>>>();
    } else {
      return Use<T>();
    }
  }
}

// `T` is a pointer to characters or an array of them.
template <class Rules, class T, class U>
constexpr auto SlotForCString() {
  using Pointer = std::decay_t<T>;
  using String = Characters<CharacterOf<T>>;
  constexpr bool kIsText =
      kIsCString<U> ? std::is_array_v<T> || std::is_array_v<U> : kIsStandardString<U>;
  if constexpr (kIsText && !Rules::kIsStreamed) {
    return Use<ValueSlot<String, std::conditional_t<kIsCString<U>, String,
                                                    StandIn<const CharacterOf<T>*, String>>>>();
  } else if constexpr (std::is_array_v<T> && std::is_class_v<U> && !kIsStandardString<U>) {
    return Use<ObjectSlot<T, T&>>();
  } else if constexpr (Rules::kIsStreamed || kCompiles<probe::String, U>) {
    return Use<Pointer>();
  } else {  // It need not point to a string.
    return Use<ValueSlot<Pointer, Pointer, const void*>>();
  }
}

// enforce/shape.h has the rest of these two.
template <class T>
inline constexpr bool kIsShape = false;
template <class T>
struct Dimensions;

template <class Rules, class Operand, class Other>
constexpr auto SlotFor() {
  using T = Plain<Operand>;
  using U = Plain<Other>;
  using Object = std::conditional_t<std::is_pointer_v<T>, T, std::remove_reference_t<Operand>>;
  if constexpr (kIsNumber<T> && kIsNumber<U>) {
    return SlotForNumbers<Rules::kSigns, T, U>();
  } else if constexpr (kIsShape<T> || kIsShape<U>) {
    return Use<ValueSlot<Dimensions<T>, Dimensions<T>>>();
  } else if constexpr (kCompiles<Rules::template Converted, T, U>) {
    return Use<ValueSlot<T, typename Rules::template Converted<T, U>>>();
  } else if constexpr (kCompiles<AtomicInteger, T>) {
    return SlotFor<Rules, decltype(std::declval<T&>().load()), Other>();
  } else if constexpr (kCompiles<AtomicInteger, U>) {
    return SlotFor<Rules, Operand, decltype(std::declval<U&>().load())>();
  } else if constexpr (kIsInteger<T>) {
    // The other operand may take only `NULL` or `0`, which is all that this slot then takes.
    constexpr bool kIsNull = !kCompiles<Comparison, Other, T> && !kCompiles<Comparison, T, Other> &&
                             kCompiles<Comparison, Other, std::nullptr_t>;
    return Use<std::conditional_t<kIsNull, std::nullptr_t, T>>();
  } else if constexpr (kIsHalfFloat<T>) {
    return Use<ValueSlot<float, T>>();
  } else if constexpr (kIsCString<T>) {
    return SlotForCString<Rules, Object, U>();
  } else if constexpr (std::is_array_v<T> ? !std::is_class_v<U>
                                          : !std::is_class_v<T> && !std::is_union_v<T>) {
    return Use<std::decay_t<Object>>();
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return Use<T>();
  } else if constexpr (std::is_lvalue_reference_v<Operand>) {
    return Use<ObjectSlot<Object, Operand>>();
  } else if constexpr (std::is_trivially_copyable_v<T> || !std::is_copy_constructible_v<T>) {
    return Use<ObjectSlot<Object, Operand>>();
  } else {
    // An operator that takes a temporary by value must not move from what is still to be printed.
    constexpr bool kCopies =
        kCompiles<Comparison, Object&, Other> || !kCompiles<Comparison, Operand, Other>;
    return Use<ObjectSlot<Object, std::conditional_t<kCopies, Object&, Operand>>>();
  }
}

// ---- Two C strings compare as text only if one is a literal. Its type does not say so, since a
// named array has the same; its source text does, once the macros in it are expanded.

template <class Slot>
inline constexpr bool kIsTextSlot = false;
template <class Char>
inline constexpr bool kIsTextSlot<ValueSlot<Characters<Char>, Characters<Char>>> = true;

// `text` may end in the parentheses around it, and not in those of a call.
constexpr bool EndsInLiteral(std::string_view text) {
  for (; text.front() == '(' && text.back() == ')'; text.remove_suffix(1)) text.remove_prefix(1);
  return text[text.find_last_not_of(' ')] == '"';
}
constexpr bool HasLiteral(const char* a, const char* b) {
  return EndsInLiteral(a) || EndsInLiteral(b);
}

template <bool kIsClear>
struct Texts {
  static_assert(kIsClear,
                "these C strings could be compared as text or as addresses: wrap one in "
                "std::string_view, or cast both to const void*");
  static constexpr int kZero = 0;
};

// ---- Both slots, laid out for the library to read. A failed check converts a copy to `Failed`,
// and calls `Fail` on that. The original's address is never taken, so it stays in registers. Both
// classes have standard layout, so the address of their empty base is that of all their bytes.

template <class Rules, class Left, class Right>
struct Scalars : Rules::ScalarOperands {
  using Failed = const Scalars&;

  std::uint32_t types = kScalarType<typename Content<Left>::Type, sizeof(Left)> << 16 |
                        kScalarType<typename Content<Right>::Type, sizeof(Right)>;
  alignas(sizeof(Word)) Left left{};
  alignas(sizeof(Word)) Right right{};
};

template <class Slot, class T = typename Content<Slot>::Type>
inline constexpr SlotType kSlotType = {
    &kArgType<T>, sizeof(Slot),
    !Content<Slot>::kIsElsewhere &&
        (std::is_class_v<T> || std::is_member_pointer_v<T> || sizeof(Slot) > sizeof(Word))};

template <class Rules, class Left, class Right>
struct Objects : ObjectOperands {
  using Failed = typename Rules::FailedCheck;
  ENFORCE_INTERNAL_NO_DEBUG static constexpr bool kNeedsLiteral =
      kIsTextSlot<Left> && kIsTextSlot<Right>;
  static_assert(sizeof(Left) <= kSlotSize && sizeof(Right) <= kSlotSize);

  // A member, since OpenMP's `default(none)` would ask about any other constant.
  ENFORCE_INTERNAL_HIDDEN ENFORCE_INTERNAL_NO_DEBUG static constexpr Types kTypes = {
      {kSlotType<Left>, kSlotType<Right>},
      kPrintDifference<typename Content<Left>::Type, typename Content<Right>::Type>};

  const Types* types = &kTypes;
  alignas(kSlotSize) Left left{};
  alignas(kSlotSize) Right right{};
};

// Whether the library can print it later, and with no function of the user's.
template <class Rules, class T>
constexpr bool IsScalar() {
  if constexpr (std::is_scalar_v<T>) {
    return kArgType<T>.kind <= ArgKind::kPointer && (kArgType<T>.streams || !Rules::kIsStreamed);
  } else {
    return false;
  }
}

template <class Rules, class Slot>
inline constexpr bool kIsScalarSlot = IsScalar<Rules, typename Content<Slot>::Type>();

template <class Rules, bool kIsEquality, class L, class R>
constexpr auto* Plan(Tag<L>* /*left*/, Tag<R>* /*right*/) {
  if constexpr (!std::is_arithmetic_v<L> && !Rules::kIsStreamed) {
    constexpr bool kHasArray = std::is_array_v<Plain<L>> || std::is_array_v<Plain<R>>;
    Texts<!kIsCString<Plain<L>> || !kIsCString<Plain<R>> || kIsEquality == kHasArray>();
  }
  using Left = typename decltype(SlotFor<Rules, L, R>())::Slot;
  using Right = typename decltype(SlotFor<Rules, R, L>())::Slot;
  if constexpr (kIsScalarSlot<Rules, Left> && kIsScalarSlot<Rules, Right>) {
    return static_cast<Scalars<Rules, Left, Right> (*)()>(nullptr);
  } else {
    return static_cast<Objects<Rules, Left, Right> (*)()>(nullptr);
  }
}

// How the comparisons of enforce/enforce.h compare and print.
struct Ours {
  using ScalarOperands = internal::ScalarOperands;
  using FailedCheck = internal::FailedCheck;

  static constexpr Signs kSigns = Signs::kByValue;

  // If so, operands are what an `ostream` makes of them, and a C string is only a pointer.
  static constexpr bool kIsStreamed = false;

  // If this is a type, a `T` is converted to it before it is compared with a `U`.
  template <class T, class U>
  using Converted = std::enable_if_t<std::is_void_v<T>>;
};

// The same for enforce/check.h.
struct Glog : Ours {
  static constexpr Signs kSigns = Signs::kAsTheLanguage;
};

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE

#endif  // ENFORCE_INTERNAL_CORE_OPERANDS_H_
