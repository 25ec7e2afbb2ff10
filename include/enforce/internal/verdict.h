// The outcome of a check, and the cold function that a failed one calls.
//
// A check is two expressions. The first evaluates the operands and yields a `Verdict`; the second
// evaluates the message and raises. The operands' temporaries are gone in between, so a verdict
// refers to nothing: it holds scalars by value, and anything else as `Evidence`, already printed.

#ifndef ENFORCE_INTERNAL_VERDICT_H_
#define ENFORCE_INTERNAL_VERDICT_H_

#include <cstddef>
#include <type_traits>
#include <utility>

#include "enforce/error.h"
#include "enforce/internal/arg.h"
#include "enforce/internal/attributes.h"
#include "enforce/internal/failure.h"
#include "enforce/internal/message.h"
#include "enforce/internal/print.h"

namespace enforce::internal {

// A verdict has two members. These stand in for no operand, and for two.
struct Nothing {};
template <class A, class B>
struct Both {
  A first;
  B second;
};

// Adds one member of a verdict to the failure, whose `args` are `args`.
template <class T>
ENFORCE_INTERNAL_INLINE void Record(const T& operand, Failure& failure, Arg* args) {
  Erase(operand, args[failure.operand_count++]);
}
template <class A, class B>
ENFORCE_INTERNAL_INLINE void Record(const Both<A, B>& operands, Failure& failure, Arg* args) {
  Record(operands.first, failure, args);
  Record(operands.second, failure, args);
}
ENFORCE_INTERNAL_INLINE void Record(Nothing /*none*/, Failure& /*failure*/, Arg* /*args*/) {}
ENFORCE_INTERNAL_INLINE void Record(Evidence* evidence, Failure& failure, Arg* /*args*/) {
  failure.evidence = evidence;
}
ENFORCE_INTERNAL_INLINE void Record(Identity status, Failure& failure, Arg* /*args*/) {
  failure.identity = status;
  failure.has_code = true;
}

// Takes copies, so that no address of its caller's escapes and the caller can end in a tail call.
template <Check kComparison, class Lhs, class Rhs, class Kind, class... Parts>
ENFORCE_INTERNAL_BEFORE_TAIL_CALL ErrorState Build(const char* site, const char* file,
                                                   const char* function, const void* return_address,
                                                   Lhs lhs, Rhs rhs, Kind kind, Parts... parts) {
  Arg args[kMaxOperands + sizeof...(Parts)];
  Failure failure = {site, file, function, return_address, args};
  failure.comparison = kComparison;
  Record(lhs, failure, args);
  Record(rhs, failure, args);
  (Erase(parts, args[failure.operand_count + failure.part_count++]), ...);
  kind.Classify(failure);
  return BuildError(failure);
}

// All checks with the same types share one copy of this. It never returns; see `ThrowError`. The
// site comes first: it is then loaded last, which keeps GCC from merging two checks' calls.
template <Check kComparison, class Lhs, class Rhs, class Kind, class... Parts>
ENFORCE_INTERNAL_COLD void Fail(const char* site, const char* file, const char* function, Lhs lhs,
                                Rhs rhs, Kind kind, Parts... parts) {
  kind.Throw(Build<kComparison>(site, file, function, __builtin_return_address(0), lhs, rhs, kind,
                                parts...));
}

template <class V>
class EvidenceOwner;

// `lhs` and `rhs` mean something only if it failed.
template <class Lhs = Nothing, class Rhs = Nothing, Check kComparison = Check::kNone>
struct Verdict {
  // What a site converts the verdict to before it evaluates the message, and calls `Raise` on.
  using Raiser =
      std::conditional_t<std::is_same_v<Lhs, Evidence*>, EvidenceOwner<Verdict>, const Verdict&>;

  template <class Kind, class... Parts>
  [[noreturn]] ENFORCE_INTERNAL_INLINE void Raise(const char* site, const char* file,
                                                  const char* function,
                                                  Message<Kind, Parts...> message) const {
    static_assert(!std::is_same_v<Rhs, Identity> || std::is_same_v<Kind, DefaultKind>,
                  "the status picks the class: pass a bare format, not errors::X(...)");
    Unpack<Kind>(site, file, function, message, message);
    __builtin_unreachable();
  }

  template <class Kind, std::size_t... kIndex, class... Parts>
  ENFORCE_INTERNAL_INLINE void Unpack(
      const char* site, const char* file, const char* function, Kind kind,
      const Pack<std::index_sequence<kIndex...>, Parts...>& parts) const {
    Fail<kComparison>(site, file, function, lhs, rhs, kind,
                      static_cast<const Slot<kIndex, Parts>&>(parts).part...);
  }

  bool failed;
  Lhs lhs;
  Rhs rhs;
};

// Frees the evidence if evaluating the message throws. A verdict cannot: a variable in a C++17
// constexpr function has no destructor.
template <class V>
class EvidenceOwner {
 public:
  ENFORCE_INTERNAL_INLINE explicit EvidenceOwner(V verdict) : verdict_(verdict) {}
  EvidenceOwner(const EvidenceOwner&) = delete;
  EvidenceOwner& operator=(const EvidenceOwner&) = delete;
  ENFORCE_INTERNAL_INLINE ~EvidenceOwner() {
    if (verdict_.lhs != nullptr) DeleteEvidence(verdict_.lhs);
  }

  template <class M>
  [[noreturn]] ENFORCE_INTERNAL_INLINE void Raise(const char* site, const char* file,
                                                  const char* function, M message) {
    V verdict = verdict_;
    verdict_.lhs = nullptr;
    verdict.Raise(site, file, function, message);
  }

 private:
  V verdict_;
};

}  // namespace enforce::internal

#endif  // ENFORCE_INTERNAL_VERDICT_H_
