#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/caught.h"

#ifdef TEST_HAS_UCONTEXT
#include <ucontext.h>
#endif
#include "tests/support/task.h"

namespace enforce {
namespace {

TEST_NOINLINE Error Raise() { return Caught(DOING(ENFORCE_THROW("text"))); }

TEST(Context, ANumberAloneIsANote) {
  const int request = 7;
  ENFORCE_CONTEXT(request);
  ENFORCE_LAZY_CONTEXT(request + 1);
  EXPECT_THAT(Raise().notes(), testing::ElementsAre("8", "7"));
}

TEST(LazyContext, AddsNotesInnermostFirstAndOnlyInsideItsScope) {
  int evaluations = 0;
  int layer = 1;
  ENFORCE_CONTEXT("loading %s", std::string("model"));
  {
    ENFORCE_LAZY_CONTEXT("reading layer %d, try %d", layer, ++evaluations);
    layer = 2;
    EXPECT_EQ(evaluations, 0);
    const Error error = Raise();
    EXPECT_THAT(error, HasNotes(ElementsAre("reading layer 2, try 1", "loading model")));
    EXPECT_EQ(Explanation(error), "While reading layer 2, try 1\n  While loading model");
  }
  EXPECT_THAT(NotFoundError("text"), HasNotes(ElementsAre("loading model")));
  std::thread([] { EXPECT_THAT(Raise(), HasNotes(IsEmpty())); }).join();
  SetBacktraceMode(BacktraceMode::kOff);
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("loading model")));
  SetBacktraceMode(BacktraceMode::kCapture);
}

int FailingArgument() { ENFORCE_THROW("inner"); }

TEST(LazyContext, AnArgumentMayFail) {
  ENFORCE_CONTEXT("outer");
  ENFORCE_LAZY_CONTEXT("%d", FailingArgument());
  EXPECT_THAT(Raise(), HasNotes(ElementsAre(StartsWith("<printing threw: Error: inner"), "outer")));
}

TEST(Context, OwnsWhatItSaysFromWhereItStands) {
  for (const std::string& id : {std::string("r1"), std::string(500, 'r')}) {
    auto request = std::make_unique<std::string>(id);
    std::vector<int> shape = {2, 3};
    int step = 1;
    ENFORCE_CONTEXT("handling %s at %d", *request, step);
    ENFORCE_CONTEXT("%s", request->c_str());
    ENFORCE_CONTEXT(*request);
    ENFORCE_CONTEXT("shape %s", shape);
    request->assign(id.size(), 'x');
    request.reset();
    shape.clear();
    ++step;
    EXPECT_THAT(Raise(), HasNotes(ElementsAre("shape [2, 3]", id, id, "handling " + id + " at 1")));
  }
}

TEST(Context, AFormatInABufferIsCopiedToo) {
  char format[] = "row %d";
  ENFORCE_CONTEXT(RuntimeFormat(format), 3);
  ENFORCE_CONTEXT(format);
  format[0] = '?';
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("row %d", "row 3")));
}

Error RaiseInTask(const TaskContext& task) {
  ENFORCE_CONTEXT(task);
  ENFORCE_CONTEXT("working");
  return Raise();
}

TaskContext Submit(int request) {
  ENFORCE_CONTEXT("request %d", request);
  return TaskContext::Capture();
}

TEST(TaskContext, GivesAWorkerTheNotesOfItsSubmitter) {
  EXPECT_THAT(std::async(std::launch::async, RaiseInTask, Submit(1)).get(),
              HasNotes(ElementsAre("working", "request 1")));
  EXPECT_THAT(RaiseInTask(TaskContext()), HasNotes(ElementsAre("working")));
}

TEST(TaskContext, APoolsWorkerKeepsItsTasksApart) {
  const std::vector<TaskContext> queue = {Submit(1), Submit(2)};
  std::thread([&] {
    ENFORCE_CONTEXT(queue[0]);
    // It helps with another task while it waits.
    EXPECT_THAT(RaiseInTask(queue[1]), HasNotes(ElementsAre("working", "request 2")));
    EXPECT_THAT(Raise(), HasNotes(ElementsAre("request 1")));
  }).join();
}

TEST(TaskContext, BindWrapsAnyCallable) {
  const TaskContext task = Submit(1);
  const auto raise = task.Bind(Raise);
  auto count = task.Bind(
      [box = std::make_unique<int>(0)](int& out, std::unique_ptr<int> step) mutable -> int& {
        EXPECT_THAT(Raise(), HasNotes(ElementsAre("request 1")));
        return out = *box += *step;
      });
  ENFORCE_CONTEXT("another request");
  int total = 0;
  EXPECT_EQ(&count(total, std::make_unique<int>(2)), &total);
  EXPECT_EQ(std::move(count)(total, std::make_unique<int>(3)), 5);
  EXPECT_THAT(std::async(std::launch::async, raise).get(), HasNotes(ElementsAre("request 1")));
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("another request")));
}

TEST(TaskContext, ATaskThatSubmitsItselfStaysSmall) {
  TaskContext task;
  for (int round = 0; round < 500; ++round) {
    ENFORCE_CONTEXT(task);
    ENFORCE_CONTEXT("round %d", round);
    task = TaskContext::Capture();
  }
  const Error error = RaiseInTask(task);
  EXPECT_EQ(error.notes()[1], "round 499");
  EXPECT_LT(error.notes().size(), 100U);
}

#ifdef TEST_HAS_UCONTEXT
ucontext_t scheduler;
ucontext_t fiber;

void SuspendInsideAScope() {
  ENFORCE_CONTEXT("in the fiber");
  const auto notes = [] { return Error("text").notes().size(); };
  EXPECT_EQ(notes(), 1U);
  swapcontext(&fiber, &scheduler);
  EXPECT_LE(notes(), 1U);
}

void StartFiber(char* stack, std::size_t size) {
  getcontext(&fiber);
  fiber.uc_stack = {stack, 0, size};
  fiber.uc_link = &scheduler;
  makecontext(&fiber, SuspendInsideAScope, 0);
  swapcontext(&scheduler, &fiber);
}

TEST(Context, ASuspendedFiberLendsNoNote) {
  char stack_inside_this_frame[1 << 17];
  {
    ENFORCE_CONTEXT("in the scheduler");
    StartFiber(stack_inside_this_frame, sizeof(stack_inside_this_frame));
    EXPECT_THAT(Raise(), HasNotes(Not(testing::Contains("in the fiber"))));
  }
  swapcontext(&scheduler, &fiber);  // It now links to a scope that is dead.
  EXPECT_THAT(Raise(), HasNotes(IsEmpty()));
  ENFORCE_CONTEXT("afterwards");
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("afterwards")));
}

TEST(Context, AnAbandonedFiberLeavesNothingDangling) {
  {
    std::vector<char> stack(1 << 20);
    StartFiber(stack.data(), stack.size());
  }
  ENFORCE_CONTEXT("afterwards");
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("afterwards")));
}
#else
TEST(Context, InFibers) { GTEST_SKIP() << "this C library has no makecontext"; }
#endif

struct Own : NotFoundError {
  using NotFoundError::NotFoundError;
};

void Annotate(const std::exception_ptr& shared, int request) try {
  std::rethrow_exception(shared);
} catch (...) {
  ENFORCE_RETHROW("serving request %d", request);
}

template <class Code>
std::exception_ptr PointerTo(Code code) try {
  return code(), nullptr;
} catch (...) {
  return std::current_exception();
}

TEST(Rethrow, GivesEachRequestItsOwnCopy) {
  ENFORCE_CONTEXT("running the batch");
  const std::exception_ptr batch = PointerTo(DOING(ENFORCE_EQ(1, 2, errors::NotFound("gone"))));
  const Error original = Caught(DOING(std::rethrow_exception(batch)));
  for (const int request : {1, 2}) {
    const std::string note = "serving request " + std::to_string(request);
    EXPECT_THAT(DOING(Annotate(batch, request)),
                Raises<NotFoundError>(HasNotes(ElementsAre("running the batch", note))));
    const Error copy = Caught(DOING(Annotate(batch, request)));
    EXPECT_EQ(copy.what(), original.what() + ("\n  While " + note));
    EXPECT_EQ(copy.trace().address(0), original.trace().address(0));
    EXPECT_EQ(copy.operands().size(), 2U);
  }
  EXPECT_THAT(original, HasNotes(ElementsAre("running the batch")));
}

TEST(Rethrow, KeepsTheClass) {
  const std::exception_ptr own = PointerTo(DOING(ENFORCE_THROW(errors::Of<Own>("x"))));
  EXPECT_THAT(DOING(Annotate(PointerTo(DOING(Annotate(own, 1))), 2)),
              Raises<Own>(HasNotes(ElementsAre("serving request 1", "serving request 2"))));
  EXPECT_THAT(
      DOING(Annotate(PointerTo(DOING(ENFORCE_THROW(errors::Of<std::range_error>("x")))), 3)),
      testing::ThrowsMessage<std::range_error>(EndsWith("While serving request 3")));
  EXPECT_THAT(DOING(Annotate(PointerTo(DOING(CudaException(2).Throw())), 4)),
              Raises<CudaException>(HasNotes(testing::SizeIs(1))));
}

TEST(Rethrow, WhatItCannotCopyGoesOnUnchanged) {
  EXPECT_THAT(DOING(Annotate(std::make_exception_ptr(Own("x")), 1)),
              Raises<Own>(HasNotes(IsEmpty())));
  EXPECT_THAT(DOING(Annotate(std::make_exception_ptr(std::range_error("x")), 1)),
              testing::ThrowsMessage<std::range_error>("x"));
  EXPECT_THROW(Annotate(std::make_exception_ptr(7), 1), int);
  struct Wrapped : Own {
    explicit Wrapped(const Own& own) : Error(own), Own(own) {}
  };
  try {
    ENFORCE_THROW(errors::Of<Own>("x"));
  } catch (const Own& own) {
    EXPECT_THROW(Annotate(std::make_exception_ptr(Wrapped(own)), 1), Wrapped);
  }
}

#if defined(__cpp_impl_coroutine)
TEST_NOINLINE Error Decode() {
  ENFORCE_CONTEXT("decoding");
  return Raise();
}

TEST_NOINLINE Task Waiter(std::vector<Error>& errors, int batch) {
  ENFORCE_CONTEXT("serving bob");
  co_await std::suspend_always();
  errors.push_back(Decode());
  try {
    ENFORCE_LE(batch, 64);
  } catch (const Error& error) {
    errors.push_back(error);
    errors.push_back(Raise());
  }
}

TEST_NOINLINE void ResumeForAlice(const Task& task) {
  ENFORCE_CONTEXT("serving alice");
  task.handle.resume();
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("serving alice")));
}

TEST(Context, ACoroutineDoesNotGetItsResumersNotes) {
  std::vector<Error> errors;
  const Task bob = Waiter(errors, 100);
  ResumeForAlice(bob);
  bob.handle.destroy();
  EXPECT_THAT(errors, ElementsAre(HasNotes(ElementsAre("decoding")), HasNotes(IsEmpty()),
                                  HasNotes(IsEmpty())));
}

Task Serve(int request) {
  ENFORCE_CONTEXT("request %d", request);
  co_await std::suspend_always();
  EXPECT_THAT(Raise(), HasNotes(Not(testing::Contains("request " + std::to_string(3 - request)))));
}

TEST(Context, ASuspendedCoroutineLendsNoNoteAndLeavesNothingDangling) {
  const Task first = Serve(1);
  const Task second = Serve(2);
  EXPECT_THAT(Raise(), HasNotes(IsEmpty()));
  first.handle.resume();
  first.handle.destroy();
  std::thread([&] { second.handle.destroy(); }).join();
  ENFORCE_CONTEXT("afterwards");
  EXPECT_THAT(Raise(), HasNotes(ElementsAre("afterwards")));
}

Task Continue(TaskContext task, Error& error) {
  co_await std::suspend_always();
  error = RaiseInTask(task);
}

TEST(TaskContext, ReachesACoroutineOnAnotherThread) {
  Error error("not raised");
  const Task coroutine = Continue(Submit(1), error);
  std::thread([&] { coroutine.handle.resume(); }).join();
  coroutine.handle.destroy();
  EXPECT_THAT(error, HasNotes(ElementsAre("working", "request 1")));
}
#endif

}  // namespace
}  // namespace enforce
