"""Errors in a real interpreter, through the extension in runtime_module.cc."""

import concurrent.futures
import errno
import gc
import pathlib
import pickle
import subprocess
import sys
import tempfile
import traceback
import unittest
from unittest import mock

import runtime

BASES = {
    1: ("InvalidArgumentError", ValueError),
    3: ("OutOfRangeError", IndexError),
    5: ("ResourceExhaustedError", MemoryError),
    9: ("UnimplementedError", NotImplementedError),
    11: ("FatalError", SystemError),
    12: ("ExternalError", OSError),
    13: ("InvalidTypeError", TypeError),
    0: ("Error", RuntimeError),
    2: ("NotFoundError", RuntimeError),
    14: ("CancelledError", RuntimeError),
}


def caught(function, *arguments):
    try:
        function(*arguments)
    except (runtime.EnforceError, KeyError) as error:
        return error
    raise AssertionError("nothing was raised")


def fail(code):
    runtime.fail(code, "far away")


class Translation(unittest.TestCase):
    def test_each_category_has_both_bases_and_its_attributes(self):
        for code, (name, base) in BASES.items():
            error = caught(runtime.fail, code, "text")
            self.assertIs(type(error), getattr(runtime, name))
            self.assertIsInstance(error, base)
            self.assertIsInstance(error, runtime.EnforceError)
            self.assertRegex(str(error), rf"^text \(at runtime_module.cc:{error.line}\)")
            self.assertEqual(
                (error.code, error.message, error.notes, error.vendor),
                (code, "text", ("testing",), None),
            )

    def test_cpp_frames_are_in_the_traceback(self):
        error = caught(fail, 1)
        frames = traceback.extract_tb(error.__traceback__)
        self.assertEqual([frame.name for frame in frames[:2]], ["caught", "fail"])
        self.assertIn("Fail(int, std::string const&)", frames[-1].name)
        self.assertEqual(frames[-1].lineno, error.line)
        self.assertIn("ENFORCE_THROW", "".join(traceback.format_exception(error)))
        self.assertLessEqual(len(frames), 4)

    def test_vendor_fields_and_causes(self):
        error = caught(runtime.fail_twice)
        self.assertEqual(
            (error.vendor, error.native_code, error.native_name, error.is_sticky),
            ("CUDA runtime", 700, "cudaErrorIllegalAddress", True),
        )
        self.assertIsInstance(error.__cause__, IndexError)

    def test_any_bytes_give_the_right_exception(self):
        error = caught(runtime.fail, 2, b"\xff\0'\x1b")
        self.assertIsInstance(error, runtime.NotFoundError)
        self.assertEqual(error.message, "\\xff\0'\x1b")

    def test_a_callbacks_exception_comes_back_as_the_same_object(self):
        original = KeyError("mine")

        def callback():
            raise original

        self.assertIs(caught(runtime.call, callback), original)
        self.assertIs(caught(runtime.wrap, callback).__cause__, original)

    def test_a_python_exception_gets_its_category_in_cpp(self):
        for original, expected in [
            (runtime.NotFoundError("gone"), runtime.NotFoundError),
            (UnicodeError("gone"), runtime.InvalidArgumentError),
            (KeyError("gone"), runtime.Error),
            (FileNotFoundError("gone"), runtime.NotFoundError),
            (TimeoutError("gone"), runtime.ExecutionTimeoutError),
        ]:
            error = caught(runtime.catch_by_category, mock.Mock(side_effect=original))
            self.assertIs(type(error), expected)
            self.assertIs(error.__cause__, original)
            self.assertEqual(error.native_name, type(original).__name__)
            self.assertRegex(str(error), "(?s)calling back.*gone")

    def test_a_python_exceptions_text_may_hold_anything(self):
        error = caught(runtime.catch_by_category, mock.Mock(side_effect=ValueError("\udce9\0z")))
        self.assertIn(r"\udce9\x00z", str(error))

    def test_an_interruption_is_not_wrapped(self):
        for function in [runtime.catch_by_category, runtime.wrap]:
            self.assertRaises(KeyboardInterrupt, function, mock.Mock(side_effect=KeyboardInterrupt))

    def test_a_pending_or_handled_error_is_the_context(self):
        error = caught(runtime.to_integer, "text")
        self.assertIs(type(error), runtime.InvalidTypeError)
        self.assertIs(type(error.__context__), TypeError)
        try:
            raise KeyError
        except KeyError as handled:
            self.assertIs(caught(fail, 1).__context__, handled)

    def test_a_threads_start_up_frames_are_left_out(self):
        frames = traceback.extract_tb(caught(runtime.fail_in_a_thread).__traceback__)
        self.assertEqual([pathlib.Path(f.filename).suffix for f in frames], [".py", ".cc", ".cc"])

    def test_a_remote_trace_is_a_note_and_no_frame(self):
        sample = pathlib.Path(__file__).with_name("version_1.json")
        error = caught(runtime.from_json, sample.read_text())
        self.assertIn("#0 Serve() at /src/server.cc:20", error.__notes__[0])
        self.assertEqual(len(traceback.extract_tb(error.__traceback__)), 1)

    def test_a_stripped_module_shows_the_checks_line_and_keeps_the_addresses(self):
        script = "import runtime\ntry: runtime.fail(1, 'x')\nexcept ValueError as e:\n"
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["strip", runtime.__file__, "-o", f"{folder}/runtime.so"], check=True)
            command = [sys.executable, "-c", script + " print(e.cpp_trace); raise"]
            log = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        self.assertRegex(log.stderr, r'runtime_module.cc", line \d+, in Fail\n')
        self.assertNotIn("0x", log.stderr)
        self.assertEqual(log.stderr.count("InvalidArgumentError"), 1)
        self.assertRegex(log.stdout, r"^#0 \?\? in \S+runtime.so\+0x\w+ \(build id \w+\)\n")

    def test_a_cpp_subclass_has_its_own_class(self):
        error = pickle.loads(pickle.dumps(caught(runtime.fail_rank)))
        self.assertEqual(
            type(error).__mro__[:3],
            (runtime.RankError, runtime.ShapeError, runtime.InvalidArgumentError),
        )
        self.assertEqual((error.code, error.message), (1, "rank"))

    def test_other_cpp_classes(self):
        error = caught(runtime.fail_standard)
        self.assertEqual((type(error), error.message), (runtime.OutOfRangeError, "index"))
        self.assertIs(type(caught(runtime.fail_theirs)), runtime.ResourceExhaustedError)
        error = caught(runtime.fail_nested)
        self.assertIsInstance(error, RuntimeError)
        self.assertEqual((error.message, error.__cause__.notes), ("outer", ("testing",)))

    def test_an_error_that_python_raises_has_the_attributes(self):
        error = runtime.NotFoundError("gone")
        self.assertEqual((error.code, error.message, error.notes), (2, "gone", ()))

    def test_each_errno_is_also_its_os_error(self):
        for number in errno.errorcode:
            error = caught(runtime.fail_with_errno, number)
            for copy in [error, pickle.loads(pickle.dumps(error))]:
                self.assertIsInstance(copy, type(OSError(number, "")))
                self.assertEqual((copy.errno, copy.native_code), (number, number))
                self.assertIn("(at runtime_module.cc:", str(copy))
        self.assertIsInstance(caught(runtime.fail_with_errno, errno.ENOENT), runtime.NotFoundError)

    def test_a_worker_can_send_the_class_of_an_os_error_and_its_text(self):
        for number in errno.errorcode:
            error = caught(runtime.fail_with_errno, number)
            cls, text = pickle.loads(pickle.dumps((type(error), str(error))))
            self.assertIs(cls, type(error))
            self.assertEqual(str(pickle.loads(pickle.dumps(cls(text)))), text)

    def test_an_error_crosses_a_process_pool(self):
        with concurrent.futures.ProcessPoolExecutor(1) as pool:
            for code, (name, _) in BASES.items():
                error = pool.submit(fail, code).exception()
                self.assertIs(type(error), getattr(runtime, name))
                self.assertEqual((error.code, error.message), (code, "far away"))

    def test_nothing_leaks(self):
        def blocks_after(times):
            for _ in range(times):
                caught(runtime.fail_twice)
            gc.collect()
            return sys.getallocatedblocks()

        before = blocks_after(100)
        self.assertLess(blocks_after(2000), before + 200)


if __name__ == "__main__":
    unittest.main()
