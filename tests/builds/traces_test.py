"""Traces of real binaries, built in each way that users build them."""

import itertools
import random
import re
import shutil
import socket

from harness import COMPILERS, HERE, Installed, run

CHAIN = ["Validate", "Load", "Serve", "main"]


def line_of(function):
    lines = (HERE / "chain.cc").read_text().splitlines()
    return next(i for i, line in enumerate(lines, 1) if line.endswith(f"// {function}"))


class ChainAssertions:
    def assert_exact(self, text):
        lines = text.splitlines()
        self.assertEqual(len(lines), len(CHAIN), text)
        for line, index, function in zip(lines, [0, 0, 1, 2], CHAIN, strict=True):
            inlined = r" \(inlined\)" if function == "Validate" else ""
            place = rf"(\S*/)?chain\.cc:{line_of(function)}(:\d+)?"
            self.assertRegex(line, rf"^#{index} .*\b{function}\b.* at {place}{inlined}$")


class ChainTest(ChainAssertions, Installed):
    def split(self, binary, *flags):
        debug = binary.with_suffix(".debug")
        run("objcopy", "--only-keep-debug", *flags, binary, debug)
        run("strip", binary)
        return debug


class Traces(ChainTest):
    def test_each_way_of_compiling_and_linking(self):
        ways = [
            "-O0",
            "-O1 -gdwarf-4",
            "-O2 -gdwarf-5 -fvisibility=hidden",
            "-O3 -fno-pie -no-pie",
            "-Os -fuse-ld=lld -ffunction-sections -Wl,--gc-sections",
            "-O2 -flto",
            "-O2 -gz",
            "-O2 -Wl,--compress-debug-sections=zlib-gnu",
            "-O2 -Wl,--compress-debug-sections=zstd",
            "-O2 -fuse-ld=gold -fdebug-types-section",
            "-O2 -fuse-ld=mold",
            "-O2 -Wl,--build-id=none",
        ]
        for compiler in COMPILERS:
            for way in ways:
                flags = way.split() + (["-fuse-ld=lld"] * (compiler == "clang++" and "lto" in way))
                with self.subTest(compiler=compiler, way=way):
                    self.assert_exact(run(self.build("-g", *flags, compiler=compiler)).stdout)

    def build_split(self, compiler, *flags):
        flags = ["-std=c++17", "-O2", "-g", "-gsplit-dwarf", *flags, *self.cflags]
        run(compiler, *flags, "-c", HERE / "chain.cc", cwd=self.dir)
        return self.build(compiler=compiler, source=self.dir / "chain.o")

    def test_split_dwarf(self):
        for compiler, way in [
            *itertools.product(COMPILERS, ["-gdwarf-4", "-gdwarf-5", "-fdebug-types-section"]),
            ("clang++", "-gsplit-dwarf=single"),
        ]:
            with self.subTest(compiler=compiler, way=way):
                self.assert_exact(run(self.build_split(compiler, way)).stdout)

    def test_a_debug_package(self):
        for compiler, version, tool in [("g++", 4, "dwp"), ("clang++", 5, "llvm-dwp")]:
            with self.subTest(tool=tool):
                binary = self.build_split(compiler, f"-gdwarf-{version}")
                run(tool, "-e", binary, "-o", f"{binary}.dwp", cwd=self.dir)
                (self.dir / "chain.dwo").unlink()
                self.assert_exact(run(binary).stdout)

    def test_a_dwz_file_is_used_only_if_it_is_the_right_one(self):
        binary = self.build("-O2", "-g")
        run("dwz", "-m", self.dir / "common", binary, self.build("-O1", "-g", name="twin"))
        self.assert_exact(run(binary).stdout)
        others = [self.build("-g", source="host.cc", name=name) for name in ["a", "b"]]
        run("dwz", "-m", self.dir / "common", *others)
        self.assertRegex(run(binary).stdout, r"^#0 model::Load\(.*\) in ")

    def test_mini_debug_info(self):
        binary = self.build("-O2")
        run("xz", self.split(binary))
        run("objcopy", f"--add-section=.gnu_debugdata={binary}.debug.xz", binary)
        self.assertRegex(run(binary).stdout, r"^#0 model::Load")

    def test_functions_that_the_linker_folds_are_all_named(self):
        code = """#include <enforce/trace.h>
            #include <cstdio>
            __attribute__((noinline)) int Show() {
              return std::puts(enforce::StackTrace::Capture().ToString().c_str());
            }
            __attribute__((noinline)) int Encode() { return Show() + 1; }
            __attribute__((noinline)) int Decode() { return Show() + 1; }
            int main(int argc, char**) { return (argc > 1 ? Encode() : Decode()) < 0; }"""
        flags = ["-O1", "-g", "-ffunction-sections", "-fuse-ld=lld", "-Wl,--icf=all"]
        text = run(self.build_text(code, *flags)).stdout
        self.assertRegex(text, r"\n#1 (En|De)code\(\) or (En|De)code\(\) in ")

    def test_a_folded_static_function_is_not_taken_for_its_twin(self):
        code = """#include <enforce/trace.h>
            #include <cstdio>
            __attribute__((noinline)) int Show() {
              return std::puts(enforce::StackTrace::Capture().frames()[1].function.c_str());
            }
            __attribute__((noinline)) static int Encode() { return Show() + 1; }
            __attribute__((noinline)) static int Decode() { return Show() + 1; }
            int main() { return Encode() + Decode() < 0; }"""
        gold = "-ffunction-sections -fuse-ld=gold -Wl,--icf=all"
        for compiler, way in [("g++", "-Wl,-x"), ("clang++", gold)]:
            with self.subTest(compiler=compiler):
                text = run(self.build_text(code, "-O2", "-g", *way.split(), compiler=compiler))
                self.assertRegex(text.stdout, r"^.*Encode.*\n.*Decode")

    def test_functions_that_gold_discards_are_not_named(self):
        dead = "".join(f'void Dead{i}() {{ asm(".skip 64"); }}\n' for i in range(1000))
        code = f"""#include <enforce/trace.h>
            #include <cstdio>
            inline void Kept() {{ std::puts(enforce::StackTrace::Capture().ToString().c_str()); }}
            {dead}
            __attribute__((section(".text.main"))) int main() {{ Kept(); }}"""
        text = run(self.build_text(code, "-g", "-fuse-ld=gold", "-Wl,--gc-sections")).stdout
        self.assertRegex(text, r"^#0 Kept\(\) at \S*main.cc:3:\d+\n#1 main at \S*main.cc:1005:")

    def test_a_relative_build_folder_is_in_the_path(self):
        (self.dir / "src").mkdir()
        shutil.copy(HERE / "chain.cc", self.dir / "src")
        for compiler in COMPILERS:
            flags = ["-std=c++17", "-O2", "-g", f"-fdebug-prefix-map={self.dir}=project"]
            run(compiler, *flags, *self.cflags, "-c", "src/chain.cc", cwd=self.dir)
            text = run(self.build(source=self.dir / "chain.o")).stdout
            self.assertEqual(text.count(" at project/src/chain.cc:"), len(CHAIN), text)

    def test_a_name_of_several_kilobytes(self):
        tags = ", ".join(f"Tag<{i}>" for i in range(400))
        code = f"""#include <enforce/trace.h>
            #include <cstdio>
            template <int> struct Tag;
            template <class...> void Expression() {{
              std::puts(enforce::StackTrace::Capture().frames()[0].function.c_str());
            }}
            int main() {{ Expression<{tags}>(); }}"""
        for flags in [["-g"], []]:
            self.assertRegex(run(self.build_text(code, *flags)).stdout, r"^(void )?Expression<")

    def test_an_openmp_loop_has_the_notes_on_every_row(self):
        code = """#include <enforce/enforce.h>
            #include <enforce/report.h>
            #include <cstdio>
            int main() {
              ENFORCE_CONTEXT("batch %d", 7);
              const auto task = enforce::TaskContext::Capture();
            #pragma omp parallel for num_threads(4)
              for (int row = 0; row < 8; ++row) {
                ENFORCE_CONTEXT(task);
                ENFORCE_CONTEXT("row %d", row);
                std::puts(enforce::Report(enforce::Error("text"), {false}).c_str());
              }
            }"""
        text = run(self.build_text(code, "-O2", "-g", "-fopenmp")).stdout
        self.assertEqual(len(re.findall(r"While row \d\n  While batch 7\n\n", text)), 8, text)
        self.assertEqual(len(re.findall(r"started here:\s+#0 main at \S*main.cc:6", text)), 8)

    def test_names_are_readable(self):
        self.assertIn("model::Load(int, std::string const&)", run(self.build("-g")).stdout)

    def test_started_through_path_or_the_loader(self):
        binary = self.build("-O2", "-g")
        self.assert_exact(run("chain", env={"PATH": self.dir}).stdout)
        loader = re.search(r"interpreter: (\S+)]", run("readelf", "-l", binary).stdout)[1]
        self.assert_exact(run(loader, "./chain", cwd=self.dir).stdout)

    def test_a_debug_link(self):
        for build_id in ["sha1", "none"]:
            with self.subTest(build_id=build_id):
                other = self.split(self.build("-g", f"-Wl,--build-id={build_id}", name="other"))
                binary = self.build("-O2", "-g", f"-Wl,--build-id={build_id}")
                debug = self.split(binary, "--compress-debug-sections")
                run("objcopy", f"--add-gnu-debuglink={debug}", binary)
                self.assert_exact(run(binary).stdout)
                shutil.copy(other, debug)
                self.assertRegex(run(binary).stdout, r"^#0 \?\? in ")

    def test_a_debug_file_by_build_id(self):
        binary = self.build("-O2", "-g")
        build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", binary).stdout)[1]
        folder = self.dir / "root" / ".build-id" / build_id[:2]
        folder.mkdir(parents=True)
        self.split(binary).rename(folder / f"{build_id[2:]}.debug")
        # The system's folder is replaced only inside a namespace of this test's own.
        mounted = ["unshare", "-rm", "sh", "-c", 'mount --bind root /usr/lib/debug && exec "$0"']
        if run(*mounted, "true", cwd=self.dir, check=False).returncode != 0:
            self.skipTest("no mount namespace in which to replace /usr/lib/debug")
        self.assert_exact(run(*mounted, binary, cwd=self.dir).stdout)

    def test_without_debug_info_and_stripped(self):
        binary = self.build("-O2")
        place = rf" in {binary}\+0x[0-9a-f]+ \(build id [0-9a-f]{{40}}\)\n"
        self.assertRegex(
            run(binary).stdout, rf"^#0 model::Load.*{place}#1 .*Serve.*{place}#2 main{place}$"
        )
        run("strip", binary)
        self.assertRegex(run(binary).stdout, rf"^(#\d \?\?{place}){{3}}$")

    def test_a_static_executable(self):
        self.assert_exact(run(self.build("-O2", "-g", "-gz", "-static")).stdout)

    def test_a_coroutine_has_its_plain_name(self):
        code = """#include <enforce/trace.h>
            #include <coroutine>
            #include <cstdio>
            struct Task { struct promise_type {
              Task get_return_object() { return {}; }
              std::suspend_never initial_suspend() { return {}; }
              std::suspend_never final_suspend() noexcept { return {}; }
              void return_void() {}
              void unhandled_exception() {}
            }; };
            namespace store { Task Fetch(int) {
              std::puts(enforce::StackTrace::Capture().frames()[0].function.c_str());
              co_return;
            } }
            int main() { store::Fetch(1); }"""
        for flags in [["-g"], []]:
            name = run(self.build_text(code, "-std=c++20", *flags)).stdout
            self.assertRegex(name, r"^store::Fetch\b(?!.*_Z)")

    def test_the_executable_is_upgraded_while_it_runs(self):
        other = self.build("-g", name="other")
        binary = self.build("-O2", "-g")
        self.assert_exact(run(binary, f"mv {other} {binary}").stdout)

    def test_a_damaged_debug_file_gives_a_poorer_trace(self):
        binary = self.build("-O2", "-g")
        debug = self.split(binary)
        run("objcopy", f"--add-gnu-debuglink={debug}", binary)
        whole = debug.read_bytes()
        rng = random.Random(1)
        for attempt in range(60):
            damaged = bytearray(whole[: rng.randrange(len(whole))] if attempt < 10 else whole)
            for _ in range(len(damaged) // rng.choice([30, 300, 3000])):
                damaged[rng.randrange(len(damaged))] = rng.randrange(256)
            debug.write_bytes(damaged)
            self.assertRegex(run(binary, text=False, timeout=60).stdout, b"^#0 ")

    def test_before_main_and_at_exit(self):
        lines = run(self.build("-g"), env={"CHAIN_OUTSIDE_MAIN": "1"}).stdout.splitlines()
        self.assertEqual([lines[0], lines[-1]], [f"line {line_of('PrintOwnLine')}"] * 2)

    def test_under_a_sanitizer_that_the_library_was_not_built_with(self):
        for compiler, flags in [("g++", []), ("g++", ["-static-libasan"]), ("clang++", [])]:
            with self.subTest(compiler=compiler, flags=flags):
                binary = self.build("-g", "-fsanitize=address", *flags, compiler=compiler)
                self.assert_exact(run(binary).stdout)

    def test_many_copies_under_a_sanitizer(self):
        plugin = self.build(
            "-g",
            "-shared",
            "-fPIC",
            "-DPLUGIN",
            "-Wl,--exclude-libs=ALL",
            source="copies.cc",
            name="plugin",
        )
        copies = [shutil.copy(plugin, f"{plugin}{i}") for i in range(14)]
        host = self.build("-fsanitize=address", source="copies.cc")
        output = run(host, *copies).stdout
        self.assertEqual(output, "14 of 14 have lines; the child gave 0\n")

    def test_beside_libdwarf_and_libunwind(self):
        binary = self.build("-O2", "-g", libs=["-Wl,--no-as-needed", "-ldwarf", "-lunwind"])
        self.assertIn("libunwind", run("ldd", binary).stdout)
        self.assert_exact(run(binary).stdout)
        self.assertIn(
            f"line {line_of('PrintOwnLine')}", run(binary, env={"CHAIN_THREAD": 1}).stdout
        )
        self.assertNotRegex(" ".join(self.libs), r"-l(dw|elf|unwind)")


class ChangedFiles(ChainTest):
    """The program reports one error, runs its argument, and reports another."""

    CODE = """#include <enforce/enforce.h>
        #include <enforce/report.h>
        #include <cstdio>
        #include <cstdlib>
        void First(int n) { ENFORCE_LT(n, 0); }
        void Second(int n) { ENFORCE_GT(n, 9); }
        int main(int argc, char** argv) {
          try { First(argc); } catch (const enforce::Error& e) { enforce::Report(e); }
          if (std::system(argv[1]) != 0) return 1;
          try { Second(argc); } catch (const enforce::Error& e) {
            std::puts(enforce::Report(e).c_str());
          }
        }"""

    def report_after(self, binary, command):
        return run(binary, command, cwd=self.dir).stdout

    def test_a_debug_file_that_is_cut_short_or_overwritten(self):
        other = self.split(self.build_text("\n" * 50 + self.CODE, "-g", name="other"))
        for command in ["truncate -s 100 main.debug", f"cp {other} main.debug"]:
            binary = self.build_text(self.CODE, "-g")
            run("objcopy", f"--add-gnu-debuglink={self.split(binary)}", binary)
            self.assertRegex(self.report_after(binary, command), r"#0 (\?\? in |.*main.cc:6:)")

    def test_a_dwo_file_that_is_overwritten(self):
        (self.dir / "new.cc").write_text("int F() { return 1; }")
        (self.dir / "main.cc").write_text(self.CODE)
        run("g++", "-g", "-gsplit-dwarf", *self.cflags, "-c", "main.cc", "new.cc", cwd=self.dir)
        report = self.report_after(self.build(source=self.dir / "main.o"), "cp new.dwo main.dwo")
        self.assertIn("#0 Second(int) ", report)

    def test_source_is_shown_until_it_is_edited(self):
        for flags in [[], [f"-ffile-prefix-map={self.dir}=."]]:
            binary = self.build_text(self.CODE, "-g", *flags)
            self.assertRegex(self.report_after(binary, "true"), r">    6 \| +void Second")
            rebuild = "sleep 0.1; sed -i 1G main.cc; cp main new; mv new main"
            self.assertNotIn(" | ", self.report_after(binary, rebuild))


class SideEffects(ChainTest):
    def system_calls(self, *command, env=None):
        log = self.dir / "calls"
        run("strace", "-f", "-o", log, *command, env=env)
        return log.read_text()

    def test_an_unread_error_opens_no_file_and_installs_nothing(self):
        calls = self.system_calls(self.build("-O2", "-g"), "silent")
        self.assertNotRegex(calls, r"rt_sigaction|clone|fork|madvise")
        opened = re.findall(r'open(?:at)?\(.*?"(.*?)"', calls)
        self.assertEqual([path for path in opened if ".so" not in path], [])

    def test_reading_a_trace_only_reads_files_and_gets_memory(self):
        binary = self.build("-O2", "-g")
        silent, read = (
            set(re.findall(r"^\d+ +(\w+)\(", self.system_calls(binary, *arguments), re.MULTILINE))
            for arguments in [["silent"], []]
        )
        read.discard("chdir")  # The program's own.
        self.assertLessEqual(read - silent, {"fstat", "futex", "pread64", "readlink", "write"})

    def test_debuginfod_is_not_asked(self):
        binary = self.build("-O2", "-s")
        with socket.create_server(("127.0.0.1", 0)) as server:
            url = f"http://127.0.0.1:{server.getsockname()[1]}"
            calls = self.system_calls(binary, env={"DEBUGINFOD_URLS": url})
        self.assertIn("/usr/lib/debug/.build-id", calls)
        self.assertNotRegex(calls, r"socket\(|connect\(|clone|fork")

    def test_the_environment_chooses_the_mode(self):
        binary = self.build("-g")
        self.assertEqual(run(binary, env={"ENFORCE_BACKTRACE": "off"}).stdout, "")
        shown = run(binary, "silent", env={"ENFORCE_BACKTRACE": "show"}).stdout
        self.assert_exact(shown[shown.index("#0") :].strip())
        wrong = run(binary, env={"ENFORCE_BACKTRACE": "1"})
        self.assert_exact(wrong.stdout)
        self.assertIn("must be off, capture or show", wrong.stderr)
