"""The installed enforce-symbolize, on the logs of real stripped programs."""

import select
import subprocess

import traces_test
from harness import run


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
