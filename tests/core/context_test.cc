#include <future>
#include <memory>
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

#if defined(__cpp_impl_coroutine)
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
