"""Installs the library under a temporary prefix, and builds programs against it."""

import os
import pathlib
import shlex
import shutil
import subprocess
import tempfile
import unittest

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD_DIR = pathlib.Path(os.environ.get("ENFORCE_BUILD_DIR", ROOT / "build" / "gcc"))
COMPILERS = ["g++", "clang++"]
# The headers are for these too, since nvcc and hipcc need such ones.
OLD_COMPILERS = ["g++-12", "clang++-14"]
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Wpedantic", "-Werror", "-Wno-cpp"]


def run(*command, check=True, env=None, text=True, **options):
    result = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        text=text,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        check=False,
        **options,
    )
    if check and result.returncode != 0:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result


def publish(folder):
    """Commits the sources as they are now to a repository in `folder`, and returns its URL."""
    ignored = shutil.ignore_patterns(".*", "build", "bazel-*")
    shutil.copytree(ROOT, folder, ignore=ignored)
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", ".", cwd=folder)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run("git", *settings, "commit", "--message=Test", cwd=folder)
    return folder.as_uri()


class Installed(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = pathlib.Path(folder.name).resolve()
        run("cmake", "--install", BUILD_DIR, "--prefix", cls.prefix)
        pkgconfig = next(cls.prefix.glob("**/pkgconfig"))
        cls.libdir = pkgconfig.parent
        cls.cflags, cls.libs = (
            shlex.split(
                run("pkg-config", what, "enforce", env={"PKG_CONFIG_PATH": pkgconfig}).stdout
            )
            for what in ["--cflags", "--libs"]
        )

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.dir = pathlib.Path(folder.name).resolve()

    def build(self, *flags, compiler="g++", source="chain.cc", name="chain", libs=()):
        output = self.dir / name
        command = [compiler, "-std=c++17", "-Wl,--build-id", *flags, *self.cflags, HERE / source]
        run(*command, "-o", output, *libs, *self.libs, f"-Wl,-rpath,{self.libdir}", cwd=self.dir)
        return output

    def build_text(self, code, *flags, name="main", **options):
        (self.dir / f"{name}.cc").write_text(code)
        return self.build(*flags, source=self.dir / f"{name}.cc", name=name, **options)
