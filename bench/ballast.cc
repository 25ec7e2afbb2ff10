// Megabytes of ordinary debug info. The large program links this many times over, and calls through
// the last copy.

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <regex>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

template <int kKind>
struct Node {
  std::string name;
  std::vector<std::shared_ptr<Node>> inputs;
};

template <int kKind>
std::size_t Build(const std::string& name) {
  std::map<std::string, Node<kKind>> by_name;
  std::unordered_map<int, std::function<Node<kKind>()>> makers;
  std::deque<Node<kKind>> queue;
  makers[kKind] = [&] { return by_name[name]; };
  queue.push_back(makers.at(kKind)());
  queue.back().inputs.push_back(std::make_shared<Node<kKind>>());
  return queue.size() + by_name.erase(name);
}

template <int... kKind>
std::size_t BuildAll(const std::string& name, std::integer_sequence<int, kKind...> /*kinds*/) {
  return (Build<kKind>(name) + ...);
}

__attribute__((used)) bool Unused(const std::string& name) {
  return BuildAll(name, std::make_integer_sequence<int, 8>()) > 0 &&
         std::regex_match(name, std::regex(name));
}

}  // namespace

#ifdef ON_THE_STACK
void ThroughBallast(void (*next)()) {
  next();
  asm volatile("");
}
#endif
