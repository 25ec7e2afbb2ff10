#include "src/trace/symbols/demangle.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "absl/strings/str_replace.h"
#include "src/platform/large_stack.h"
#include "src/platform/mangling.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal {
namespace {

// A template argument that is left out when it is followed by `next`.
struct DefaultArgument {
  std::string_view start;
  std::string_view next;
};

// A map's comparator is known by the allocator after it, so the order matters.
constexpr DefaultArgument kDefaultArguments[] = {
    {", std::hash<", ", std::equal_to<"},  {", std::equal_to<", ", std::allocator<"},
    {", std::less<", ", std::allocator<"}, {", std::allocator<", ">"},
    {", std::char_traits<", ">"},          {", std::default_delete<", ">"},
};

void Drop(DefaultArgument argument, std::string& name) {
  for (std::size_t at = 0; (at = name.find(argument.start, at)) != std::string::npos;) {
    std::size_t end = at + argument.start.size();
    for (int depth = 1; depth > 0 && end < name.size(); ++end) {
      depth += name[end] == '<' ? 1 : name[end] == '>' ? -1 : 0;
    }
    if (name.compare(end, argument.next.size(), argument.next) == 0) {
      name.erase(at, end - at);
    } else {
      ++at;
    }
  }
}

constexpr std::string_view kShortened = "<...>...";

// The demangler refuses a name of more than 1,024 bytes. Its start, up to the first template
// arguments, is still plain to read.
std::string ReadStart(std::string_view mangled) {
  std::string_view rest =
      mangled.substr(std::min(mangled.size(), mangled.find_first_not_of("_ZNLrVKRO")));
  std::string name = rest.starts_with("St") ? "std" : "";
  rest.remove_prefix(name.empty() ? 0 : 2);
  for (std::size_t size = 0; !rest.empty(); rest.remove_prefix(size)) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), size);
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    if (error != std::errc() || size > rest.size()) break;
    const std::string_view part = rest.substr(0, size);
    name.append(name.empty() ? "" : "::")
        .append(part == "_GLOBAL__N_1" ? "(anonymous namespace)" : part);
  }
  return name.empty() ? std::string(mangled) : name.append(kShortened);
}

std::string DemangleAny(const char* mangled) {
  Demangled demangled(nullptr, &std::free);
  const auto demangle = [&] { demangled = CallDemangler(mangled); };
  const std::size_t size = std::strlen(mangled);
  size < 100 ? demangle() : RunOnLargeStack(demangle);
  if (demangled != nullptr) return Simplify(demangled.get());
  return size > 1024 ? ReadStart(mangled) : Simplify(Respell(mangled));
}

// GCC names a coroutine's body for the type of its frame. That is a size, the coroutine's own
// symbol, and ".Frame".
std::string_view WithoutCoroutineFrame(std::string_view symbol) {
  constexpr std::string_view kFrame = ".Frame";
  const std::size_t end = symbol.find(kFrame);
  for (std::size_t begin = end; end != std::string_view::npos && begin-- > 1;) {
    const std::string size = std::to_string(end + kFrame.size() - begin);
    if (begin >= size.size() && symbol.substr(begin - size.size(), size.size()) == size &&
        symbol.substr(begin, 2) == "_Z")
      return symbol.substr(begin, end - begin);
  }
  return symbol;
}

}  // namespace

bool IsShortened(std::string_view name) { return name.contains(kShortened); }

std::string Respell(std::string name) {
  absl::StrReplaceAll({{"`anonymous namespace'", "(anonymous namespace)"},
                       {"<class ", "<"},
                       {"<struct ", "<"},
                       {",class ", ", "},
                       {",struct ", ", "},
                       {", ", ", "},
                       {",", ", "}},
                      &name);
  for (const std::string_view keyword : {"class ", "struct "}) {
    if (name.starts_with(keyword)) name.erase(0, keyword.size());
  }
  return name;
}

std::string Simplify(std::string name) {
  absl::StrReplaceAll(
      {{"enforce::" ENFORCE_INTERNAL_QUOTE_EXPANDED(ENFORCE_INTERNAL_VERSION) "::", "enforce::"}},
      &name);
  if (name.find_first_of("<[") == std::string::npos && !name.contains("std::")) return name;
  absl::StrReplaceAll({{"std::__cxx11::", "std::"}, {"std::__1::", "std::"}, {" >", ">"}}, &name);
  for (std::size_t tag = 0; (tag = name.find("[abi:", tag)) != std::string::npos;) {
    name.erase(tag, std::min(name.find(']', tag), name.size()) - tag + 1);
  }
  for (const DefaultArgument& argument : kDefaultArguments) Drop(argument, name);
  absl::StrReplaceAll({{"std::basic_string<char>", "std::string"},
                       {"std::basic_string_view<char>", "std::string_view"},
                       {"std::basic_ostream<char>", "std::ostream"},
                       {"std::basic_istream<char>", "std::istream"}},
                      &name);
  return name;
}

std::string Demangle(std::string_view symbol) {
  symbol = WithoutCoroutineFrame(symbol);
  // After a dot comes the compiler's note on a copy or a part of the function: `.cold`, `.isra.0`.
  std::string mangled(symbol.substr(0, symbol.find_first_of(".@", 1)));
  return mangled.starts_with("_Z") ? DemangleAny(mangled.c_str()) : mangled;
}

std::string_view QualifiedPart(std::string_view signature, std::string_view name) {
  const std::string last = "::" + std::string(name);
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t i = 0; i < signature.size() && !name.empty(); ++i) {
    const std::size_t end = i + last.size();
    if (depth == 0 && signature.substr(i, last.size()) == last &&
        (end == signature.size() || signature.find_first_of("(<[", end) == end)) {
      return signature.substr(begin, end - begin);
    }
    const char c = signature[i];
    depth += static_cast<int>(c == '(' || c == '<' || c == '{');
    depth -= static_cast<int>(c == ')' || c == '>' || c == '}');
    if (depth == 0 && c == ' ' && i > 0 && signature[i - 1] != ')')
      begin = i + 1;  // After a return type.
  }
  return {};
}

std::string DemangleType(const std::type_info& type) {
  if (type == typeid(void)) return "unknown";
  std::string name = DemangleAny(type.name());
  // What `std::throw_with_nested` throws, in libstdc++, libc++ and Microsoft's library.
  for (const std::string_view nested :
       {"std::_Nested_exception<", "std::__nested<", "std::_With_nested_v2<"}) {
    if (name.starts_with(nested)) {
      return name.substr(nested.size(), name.size() - nested.size() - 1);
    }
  }
  return name;
}

}  // namespace internal
ENFORCE_INTERNAL_END_NAMESPACE
