"""The installed enforce-symbolize, on the logs of real stripped programs."""

import os
import re
import select
import subprocess

import traces_test
from harness import COMPILERS, run


class Symbolize(traces_test.ChainTest):
    def setUp(self):
        super().setUp()
        self.tool = self.prefix / "bin" / "enforce-symbolize"
        binary = self.build("-O2", "-g")
        (self.dir / "symbols" / "deep").mkdir(parents=True)
        self.debug = self.split(binary).rename(self.dir / "symbols" / "deep" / "chain.debug")
        self.log = run(binary).stdout
        binary.rename(self.dir / "symbols" / "chain")

    def test_by_file_or_folder_from_standard_input_or_by_name(self):
        self.assert_exact(run(self.tool, "--debug", self.debug, input=self.log).stdout)
        (self.dir / "log").write_text(self.log)
        result = run(self.tool, "log", "-d", "symbols", cwd=self.dir)
        self.assert_exact(result.stdout)
        self.assertEqual(result.stderr, "")

    def test_a_dsym(self):
        (self.dir / "app.cc").write_text("""volatile int sink;
            inline void Inner() { sink = 1; }
            int main() { Inner(); }""")
        run("clang++", "--target=arm64-apple-macos11", "-O2", "-g", "-c", "app.cc", cwd=self.dir)
        platform = ["-arch", "arm64", "-platform_version", "macos", "11", "11"]
        run("ld.lld", "-flavor", "darwin", *platform, "app.o", "-o", "app", cwd=self.dir)
        run("dsymutil", "app", "-o", "symbols/app.dSYM", cwd=self.dir)
        uuid = run("llvm-dwarfdump", "--uuid", self.dir / "app").stdout.split()[1]
        main = re.search(r"(\w+) T _main", run("llvm-nm", self.dir / "app").stdout)[1]
        log = f"#0 ?? in /app+{int(main, 16) + 8:#x} (build id {uuid.replace('-', '').lower()})\n"
        self.assertRegex(
            run(self.tool, "-d", self.dir / "symbols", input=log).stdout,
            r"^#0 Inner\(\) at \S*app.cc:2:\d+ \(inlined\)\n#0 main at \S*app.cc:3:",
        )

    def test_every_call_of_a_program_has_the_lines_that_llvm_finds(self):
        code = """#include <map>
            #include <sstream>
            #include <algorithm>
            #include <vector>
            std::string Unused(std::map<int, std::string> m) { return m[1] + m[2]; }
            int main(int argc, char** argv) {
              std::vector<std::string> words(argv, argv + argc);
              std::stable_sort(words.begin(), words.end(), [](auto a, auto b) { return a > b; });
              std::map<std::string, std::ostringstream> lines;
              for (const auto& word : words) lines[word.substr(1)] << word;
            }"""
        ways = ["-O0 -gdwarf-2", "-O2 -gdwarf-4 -gz", "-O2 -gdwarf-5 -gdwarf64 -ffunction-sections"]
        for compiler, way in [(compiler, way) for compiler in COMPILERS for way in ways]:
            with self.subTest(compiler=compiler, way=way):
                flags = [*way.split(), "-fuse-ld=lld", "-Wl,--gc-sections,--build-id=sha1"]
                binary = self.build_text(code, "-g", *flags, compiler=compiler)
                listing = run("objdump", "-dw", binary).stdout
                calls = [int(a, 16) for a in re.findall(r"(\w+):\t.*\tcall", listing)]
                build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", binary).stdout)[1]
                log = "".join(
                    f"#0 ?? in {binary}+{a + 1:#x} (build id {build_id})\n" for a in calls
                )
                ours = run(self.tool, input=log).stdout
                theirs = run("llvm-symbolizer", "-e", binary, *map(hex, calls)).stdout
                found, expected = (
                    [(os.path.realpath(file), line) for file, line in re.findall(pattern, text)]
                    for pattern, text in [
                        (r" at (/[^\s:]+):([1-9]\d*)", ours),
                        (r"\n(/[^\s:]+):([1-9]\d*)", theirs),
                    ]
                )
                self.assertGreater(len(expected), 100)
                self.assertEqual(found, expected)

    def test_a_log_as_a_logger_writes_it(self):
        def decorate(text):
            lines = [b"E0102 \xe9t\xe9 " + line + b"\r\n" for line in text.encode().splitlines()]
            return b"\0binary\r\n" + b"".join(lines) + b"end"

        plain = run(self.tool, "-d", self.debug, input=self.log).stdout
        result = run(self.tool, "-d", self.debug, input=decorate(self.log), text=False)
        self.assertEqual(result.stdout, decorate(plain))

    def test_finished_lines_do_not_wait_for_an_unfinished_one(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([self.tool, "-d", self.debug], **pipes) as tool:
            tool.stdin.write(self.log.encode() + b"epoch 3: 10%\r")
            tool.stdin.flush()
            self.assertTrue(select.select([tool.stdout], [], [], 60)[0])
            self.assertIn(b"Validate", tool.stdout.readline())
            tool.stdin.close()

    def test_the_crash_log_of_a_stripped_program(self):
        code = """#include <enforce/report.h>
            void Store(int* to) { *to = 1; }
            int main() { enforce::InstallCrashHandler(); Store(nullptr); }"""
        binary = self.build_text(code, "-g")
        debug = self.split(binary)
        log = run(binary, check=False).stderr
        self.assertRegex(run(self.tool, "-d", debug, input=log).stdout, r"#0 Store.*main.cc:2")

    def test_another_build_is_said_and_never_used(self):
        result = run(self.tool, "-d", self.build("-g"), input=self.log)
        self.assertEqual(result.stdout, self.log)
        self.assertEqual(result.stderr.count("does not match: its build id is"), 1)

    def test_bad_arguments_are_named(self):
        for arguments, complaint in [
            (["missing.log"], "cannot open missing.log"),
            (["symbols"], "cannot read symbols"),
            (["-d", "missing"], "does not exist"),
            (["-d", __file__], "cannot be read as an ELF file"),
            (["--frob"], "Usage:"),
        ]:
            result = run(self.tool, *arguments, input="", cwd=self.dir, check=False)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(complaint, result.stderr)
