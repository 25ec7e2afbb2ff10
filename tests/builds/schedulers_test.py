"""Notes under a real scheduler, and a failed check under a real debugger."""

import itertools

from harness import COMPILERS, HERE, Installed, run


class Schedulers(Installed):
    def test_a_thread_that_waits_in_tbb_lends_no_note(self):
        code = """#include <enforce/enforce.h>
            #include <tbb/global_control.h>
            #include <tbb/parallel_for.h>
            #include <unistd.h>
            #include <atomic>
            #include <cstdio>
            std::atomic<int> own, others;
            void Serve(int request, bool binds) {
              ENFORCE_CONTEXT(request);
              const auto work = [&](int row) {
                usleep(row == 7 ? 2000 : 50);
                const enforce::Error error("text");
                for (const auto note : error.notes()) ++(note == std::to_string(request) ? own : others);
              };
              binds ? tbb::parallel_for(0, 8, enforce::TaskContext::Capture().Bind(work))
                    : tbb::parallel_for(0, 8, work);
            }
            int main(int argc, char**) {
              tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 8);
              tbb::task_arena(8).execute([&] {
                tbb::parallel_for(0, 200, [&](int request) { Serve(request, argc > 1); });
              });
              std::printf("%d %d", others.load(), own.load());
            }"""
        binary = self.build_text(code, "-O2", libs=["-ltbb"])
        self.assertRegex(run(binary).stdout, "^0 ")
        self.assertEqual(run(binary, "binds").stdout, "0 1600")

    def test_a_scope_in_a_coroutine_is_said_once_and_keeps_out_the_resumers_notes(self):
        code = """#include <enforce/enforce.h>
            #include <cstdio>
            #include "ROOT/support/task.h"
            Task Serve(int batch) {
              ENFORCE_CONTEXT("serving bob");
              co_await std::suspend_always();
              try { ENFORCE_LE(batch, 64); } catch (const enforce::Error& e) {
                std::printf("%zu", e.notes().size() + enforce::Error("text").notes().size());
              }
            }
            int main(int argc, char**) {
              for (const Task task : {Serve(99 + argc), Serve(200 + argc)}) {
                ENFORCE_CONTEXT("serving alice");
                std::coroutine_handle<> volatile waiter = task.handle;
                const_cast<std::coroutine_handle<>&>(waiter).resume();
              }
            }""".replace("ROOT", str(HERE.parent))
        ways = ["-O0", "-O2", "-O2 -fuse-ld=lld -ffunction-sections -Wl,--gc-sections"]
        for compiler, way in itertools.product(COMPILERS, ways):
            with self.subTest(compiler=compiler, way=way):
                flags = ["-std=c++20", "-g", *way.split()]
                result = run(self.build_text(code, *flags, compiler=compiler))
                self.assertEqual(result.stdout, "00")
                self.assertRegex(result.stderr, r"^.* at \S*main.cc:5:.*ENFORCE_RETHROW.*\n$")

    def test_gdb_stops_at_a_check_that_returns(self):
        code = """#include <enforce/c_api.h>
            #include <enforce/return.h>
            enforce_status* Load(int layers) { ENFORCE_GT_OR_RETURN(layers, 3); return nullptr; }
            int main() { enforce_status_free(Load(2)); }"""
        commands = ["break enforce_on_error", "run", "frame function Load", "print layers"]
        arguments = [word for command in commands for word in ["-ex", command]]
        result = run("gdb", "-nx", "-batch", *arguments, self.build_text(code, "-g"), check=False)
        if "ptrace" in result.stderr:
            self.skipTest("this system lets no debugger attach")
        self.assertIn("$1 = 2", result.stdout, result.stderr)
