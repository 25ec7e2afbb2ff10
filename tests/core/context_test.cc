#include <ucontext.h>

#include <string>
#include <thread>
#include <vector>

#include "tests/support/caught.h"
#include "tests/support/task.h"

namespace enforce {
namespace {

__attribute__((noinline)) Error Raise() { return Caught(DOING(ENFORCE_THROW("text"))); }

TEST(Context, AddsNotesInnermostFirstAndOnlyInsideItsScope) {
  int evaluations = 0;
  int layer = 1;
  ENFORCE_CONTEXT("loading %s", std::string("model"));
  {
    ENFORCE_CONTEXT("reading layer %d, try %d", layer, ++evaluations);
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

TEST(Context, AnArgumentMayFail) {
  ENFORCE_CONTEXT("outer");
  ENFORCE_CONTEXT("%d", FailingArgument());
  EXPECT_THAT(Raise(), HasNotes(ElementsAre(StartsWith("<printing threw: Error: inner"), "outer")));
}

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
#endif

}  // namespace
}  // namespace enforce
