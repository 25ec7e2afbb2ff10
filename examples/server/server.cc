// A model server whose errors say which request they are about, and are counted by problem.
//
// It prints its port, and answers each line that a client sends with one line. Its errors go to
// standard output as JSON.
//
//   7 embed 12     ->  ok 0.5
//   8 embed 99     ->  OutOfRangeError: no such token
//   metrics        ->  the counters, for Prometheus; then it hangs up
//   stop

#include <enforce/category.h>
#include <enforce/enforce.h>
#include <enforce/json.h>
#include <enforce/observer.h>
#include <enforce/report.h>
#include <enforce/shape.h>
#include <prometheus/counter.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <asio.hpp>
#include <cinttypes>
#include <cstdio>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

namespace errors = enforce::errors;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

struct Request {
  int id = 0;
  std::string operation;
  int argument = 0;
};

// ---- The model. It runs on the pool, and knows nothing of requests.

float Embed(int token) {
  static const std::vector<float> kTable(64, 0.5F);
  ENFORCE_INDEX(token, kTable.size(), errors::OutOfRange("no such token"));
  return kTable[static_cast<std::size_t>(token)];
}

float Detect(int width) {
  const int boxes[] = {1, 100, width};
  ENFORCE_EQ(boxes, enforce::Shape(1, enforce::kAny, 4),
             errors::InvalidArgument("a box has %d numbers", width));
  return 1;
}

float Run(const std::string& operation, int argument) {
  ENFORCE_CONTEXT("running %s", operation);  // A plain function may have a scope.
  if (operation == "embed") return Embed(argument);
  if (operation == "detect") return Detect(argument);
  ENFORCE_THROW(errors::Unimplemented("no operation is named %s", operation));
}

// ---- Counting and logging.

prometheus::Registry registry;
auto& error_counts = prometheus::BuildCounter().Name("errors_total").Register(registry);

void Count(const enforce::Error& error) {
  char fingerprint[17];
  std::snprintf(fingerprint, sizeof(fingerprint), "%016" PRIx64, enforce::Fingerprint(error));
  error_counts.Add({{"category", enforce::CodeName(error.code())}, {"fingerprint", fingerprint}})
      .Increment();
}

void Log(const std::exception& exception) {
  enforce::JsonOptions options;
  options.fold = "asio";
  std::printf("%s\n", enforce::ToJson(exception, options).c_str());
  std::fflush(stdout);
}

// ---- The server. A coroutine has no scopes, and adds its note with `ENFORCE_RETHROW`.

awaitable<float> Serve(Request request, asio::thread_pool& pool) try {
  ENFORCE_LE(request.argument, 1000, errors::ResourceExhausted("the argument is too large"));
  // `Bind` gives the work no notes but these, whatever its thread was doing.
  const auto work = enforce::TaskContext::Capture().Bind(Run);
  co_return co_await asio::co_spawn(
      pool, [&]() -> awaitable<float> { co_return work(request.operation, request.argument); },
      use_awaitable);
} catch (...) {
  ENFORCE_RETHROW("serving request %d", request.id);
}

awaitable<std::string> Answer(std::string line, asio::thread_pool& pool) try {
  Request request;
  std::istringstream fields(line);
  ENFORCE(fields >> request.id >> request.operation >> request.argument,
          errors::InvalidArgument("write: id operation argument"));
  co_return "ok " + std::to_string(co_await Serve(std::move(request), pool));
} catch (const enforce::Error& error) {
  Log(error);
  // The client gets the message, and no operand, note or path.
  co_return std::string(enforce::CodeName(error.code())).append(": ").append(error.message());
}

awaitable<void> Talk(tcp::socket socket, asio::io_context& io, asio::thread_pool& pool) try {
  constexpr std::size_t kMaxLine = 4096;
  for (std::string input;;) {
    const std::size_t size = co_await asio::async_read_until(
        socket, asio::dynamic_buffer(input, kMaxLine), '\n', use_awaitable);
    const std::string line = input.substr(0, size - 1);
    input.erase(0, size);
    if (line == "stop") co_return io.stop();
    const std::string reply = line == "metrics"
                                  ? prometheus::TextSerializer().Serialize(registry.Collect())
                                  : co_await Answer(line, pool) + "\n";
    co_await asio::async_write(socket, asio::buffer(reply), use_awaitable);
    if (line == "metrics") co_return;
  }
} catch (const std::exception& exception) {
  if (enforce::CodeOf(exception) != enforce::Code::kCancelled) Log(exception);
}

awaitable<void> Listen(tcp::acceptor acceptor, asio::io_context& io, asio::thread_pool& pool) {
  for (;;) {
    tcp::socket socket = co_await acceptor.async_accept(use_awaitable);
    asio::co_spawn(io, Talk(std::move(socket), io, pool), asio::detached);
  }
}

// A client that hangs up is no problem of ours.
const enforce::CategoryOf<asio::system_error> kAsioErrors([](const asio::system_error& error) {
  const bool has_left =
      error.code() == asio::error::eof || error.code() == asio::error::connection_reset;
  return has_left ? enforce::Code::kCancelled : enforce::Code::kUnknown;
});

}  // namespace

int main() {
  enforce::InstallCrashHandler();
  enforce::SetErrorObserver(Count);
  asio::io_context io;
  asio::thread_pool pool(4);
  tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  std::printf("%d\n", acceptor.local_endpoint().port());
  std::fflush(stdout);
  asio::co_spawn(io, Listen(std::move(acceptor), io, pool), asio::detached);
  io.run();
}
