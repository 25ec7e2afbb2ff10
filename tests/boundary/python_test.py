"""Errors in a real interpreter, through the extension in runtime_module.cc."""

import concurrent.futures
import gc
import sys
import traceback
import unittest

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
            self.assertRegex(str(error), rf"^{name}: text \(at runtime_module.cc:{error.line}\)")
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
