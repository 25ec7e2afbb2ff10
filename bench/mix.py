"""A seeded file of checks with the variety of real code, in each library's spelling."""

import dataclasses
import random
from collections.abc import Callable

CHECKS = 300
CHECKS_PER_FUNCTION = 6

PRELUDE = """
#include <cstdint>
#include <cstdlib>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>
enum class DType : std::uint8_t { kFloat, kHalf, kInt };
enum class Layout { kNchw, kNhwc };
enum Mode { kTrain, kInfer };
struct Device { short kind, index; };
struct Shape { std::vector<std::int64_t> dims; };
inline bool operator==(Device a, Device b) { return a.kind == b.kind && a.index == b.index; }
inline bool operator!=(Device a, Device b) { return !(a == b); }
bool operator==(const Shape&, const Shape&);
bool operator!=(const Shape&, const Shape&);
std::ostream& operator<<(std::ostream&, DType);
std::ostream& operator<<(std::ostream&, Layout);
std::ostream& operator<<(std::ostream&, Device);
std::ostream& operator<<(std::ostream&, const Shape&);
class Tensor {
 public:
  int rank() const { return rank_; }
  DType dtype() const { return dtype_; }
  Device device() const { return device_; }
  const Shape& shape() const { return shape_; }
  const std::string& name() const { return name_; }
  std::int64_t dim(int axis) const;
  std::int64_t numel() const;
  std::size_t bytes() const;
  float scale() const;
  Layout layout() const;
  bool contiguous() const;
  const void* data() const;
 private:
  int rank_; DType dtype_; Device device_; Shape shape_; std::string name_;
};
struct Options {
  std::uint8_t bits; std::int16_t groups; std::uint32_t seed; std::int64_t stride;
  float epsilon; double rate; bool fused; Mode mode; Layout layout;
  std::string activation; std::string_view backend; std::vector<int> axes;
};
"""
PARAMETERS = (
    "const Tensor& x, const Tensor& y, const Options& o, int axis, std::size_t n, const char* op"
)


@dataclasses.dataclass(frozen=True)
class Family:
    """Expressions that compare with each other, and constants that they compare with."""

    weight: int
    ordered: bool
    values: list[str]
    constants: list[str]


INTEGERS = "x.rank() y.rank() axis x.dim(0) y.dim(axis) x.numel() o.stride o.groups o.bits"
FAMILIES = [
    Family(42, True, INTEGERS.split(), ["0", "1", "4"]),
    Family(14, True, ["n", "x.bytes()", "y.bytes()", "o.axes.size()", "o.seed"], ["0", "2u", "8"]),
    Family(10, True, ["o.epsilon", "o.rate", "x.scale()", "y.scale()"], ["0", "0.5f", "1.0"]),
    Family(8, False, ["x.dtype()", "y.dtype()"], ["DType::kFloat", "DType::kHalf"]),
    Family(3, False, ["x.layout()", "o.layout"], ["Layout::kNchw"]),
    Family(2, False, ["o.mode"], ["kTrain", "kInfer"]),
    Family(4, False, ["o.fused", "x.contiguous()"], ["true", "false"]),
    Family(7, False, ["x.name()", "o.activation", "o.backend"], ['"relu"', '"softmax"', '"cpu"']),
    Family(6, False, ["x.shape()", "y.shape()"], []),
    Family(4, False, ["x.device()", "y.device()"], []),
]
CONDITIONS = [
    "x.contiguous()",
    "!o.axes.empty()",
    "y.data() != nullptr",
    "axis >= 0 && axis < x.rank()",
    "o.fused || y.contiguous()",
    "x.numel() % o.groups == 0",
    "x.rank() == 4",
]
ARGUMENTS = ["op", *(value for family in FAMILIES for value in family.values)]
STRINGS = {"op", *FAMILIES[7].values, *FAMILIES[7].constants}
OPERATORS = {"EQ": "==", "NE": "!=", "LT": "<", "LE": "<=", "GT": ">", "GE": ">="}
CATEGORIES = {"InvalidArgument": 61, "PreconditionNotMet": 15, "Unimplemented": 12, "NotFound": 12}
WORDS = [
    "the",
    "input",
    "of",
    "must",
    "be",
    "match",
    "weight",
    "but",
    "got",
    "expected",
    "for",
    "dimension",
    "output",
    "size",
]


@dataclasses.dataclass(frozen=True)
class Check:
    relation: str  # Such as "EQ"; empty for a plain condition.
    operands: list[str]
    category: str
    texts: list[str]  # One before each argument, or one alone.
    arguments: list[str]

    def condition(self) -> str:
        return f" {OPERATORS.get(self.relation)} ".join(self.operands)

    def call(self, macro: str, *message: str) -> str:
        suffix = f"_{self.relation}" if self.relation else ""
        return f"{macro}{suffix}({', '.join([*self.operands, *message])})"

    def factory(self, namespace: str) -> str:
        text = "".join(f"{text}%s" for text in self.texts) if self.arguments else self.texts[0]
        arguments = ", ".join([f'"{text}"', *self.arguments])
        return f"{namespace}::errors::{self.category}({arguments})"

    def parts(self) -> list[str]:
        texts = [f'"{text}"' for text in self.texts]
        return [part for pair in zip(texts, self.arguments, strict=False) for part in pair] or texts


def _torch(check: Check) -> str:
    """It has no macro that shows the operands, so the message does."""
    values = ['": "', check.operands[0], '" vs "', check.operands[1]] if check.relation else []
    return f"TORCH_CHECK({', '.join([check.condition(), *check.parts(), *values])})"


@dataclasses.dataclass(frozen=True)
class Spelling:
    header: str
    write: Callable[[Check], str]
    result: str = "void"


ABORT = Spelling("cstdlib", lambda c: f"if (!({c.condition()})) std::abort()")
OURS = {
    "ENFORCE": Spelling("enforce/enforce.h", lambda c: c.call("ENFORCE", c.factory("enforce"))),
    "ENFORCE_CHECK": Spelling(
        "enforce/enforce.h", lambda c: " << ".join([c.call("ENFORCE_CHECK"), *c.parts()])
    ),
    "PADDLE_ENFORCE": Spelling(
        "enforce/paddle.h", lambda c: c.call("PADDLE_ENFORCE", c.factory("common"))
    ),
}
PEERS = {
    "c10": Spelling("c10/util/Exception.h", _torch),
    "Abseil": Spelling("absl/log/check.h", lambda c: " << ".join([c.call("CHECK"), *c.parts()])),
}


def _by_hand(check: Check) -> str:
    """`StrFormat` takes a class or an enum only through its stream."""
    values = [*check.arguments, *(check.operands if check.relation else [])]
    plain = {value for family in FAMILIES if family.ordered for value in family.values}
    texts = [text + "%s" for text in check.texts] if check.arguments else check.texts
    text = "".join(texts) + ": %s vs %s" * bool(check.relation)
    arguments = []
    for value in values:
        is_number = value in plain or value[0].isdigit()
        is_text = value in STRINGS
        text = text.replace(
            "%s", "%#s" if not is_number else "%d" if value == "o.bits" else "%v", 1
        )
        arguments.append(value if is_number or is_text else f"absl::FormatStreamed({value})")
    message = ", ".join([f'"{text.replace("#", "")}"', *arguments])
    return (
        f"if (!({check.condition()})) return absl::InvalidArgumentError(absl::StrFormat({message}))"
    )


def _returning(check: Check) -> str:
    return check.call("ENFORCE", check.factory("enforce")).replace("(", "_OR_RETURN(", 1)


# Each beside the same file with branches to `abort()`, and with only the header of its status.
WITH_ABSEIL = Spelling("absl/status/status.h", ABORT.write, "absl::Status")
WITH_ORT = Spelling("core/common/common.h", ABORT.write, "onnxruntime::Status")
RETURNING = {
    "enforce": (
        Spelling("absl/status/status.h enforce/return.h", _returning, "absl::Status"),
        WITH_ABSEIL,
    ),
    "ORT_RETURN_IF_NOT": (
        dataclasses.replace(
            WITH_ORT, write=lambda c: _torch(c).replace("TORCH_CHECK", "ORT_RETURN_IF_NOT")
        ),
        WITH_ORT,
    ),
    "by hand": (
        Spelling("absl/status/status.h absl/strings/str_format.h", _by_hand, "absl::Status"),
        WITH_ABSEIL,
    ),
}


def _draw(rng: random.Random) -> Check:
    relation, operands = "", [rng.choice(CONDITIONS)]
    if rng.random() < 0.7:
        family = rng.choices(FAMILIES, [family.weight for family in FAMILIES])[0]
        relation = rng.choice(["EQ", "EQ", "NE", *(OPERATORS if family.ordered else [])])
        left = rng.choice(family.values)
        operands = [left, rng.choice([v for v in family.values + family.constants if v != left])]
    arguments = rng.choices(ARGUMENTS, k=rng.randint(0, 3))
    texts = [" ".join(rng.choices(WORDS, k=rng.randint(2, 4))) + " " for _ in arguments or [""]]
    category = rng.choices(list(CATEGORIES), list(CATEGORIES.values()))[0]
    return Check(relation, operands, category, texts, arguments)


def generate(spelling: Spelling, seed: int) -> str:
    rng = random.Random(seed)
    lines = [PRELUDE, *(f"#include <{header}>" for header in spelling.header.split())]
    lines.append(f"{spelling.result} Run(const Tensor&, int);")
    for function in range(CHECKS // CHECKS_PER_FUNCTION):
        lines.append(f"{spelling.result} Operator{function}({PARAMETERS}) {{")
        lines += [spelling.write(_draw(rng)) + ";" for _ in range(CHECKS_PER_FUNCTION)]
        lines.append("return Run(x, axis); }")
    return "\n".join(lines)
