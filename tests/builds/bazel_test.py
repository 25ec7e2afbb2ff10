"""Uses the library from another Bazel workspace. `./dev bazel` runs this."""

import os
import pathlib
import shutil
import tempfile
import unittest

from harness import HERE, publish, run
from traces_test import ChainAssertions


class Bazel(ChainAssertions, unittest.TestCase):
    def test_git_repository(self):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            workspace = shutil.copytree(HERE / "consumer", folder / "consumer")
            shutil.copy(HERE / "chain.cc", workspace)
            text = (workspace / "WORKSPACE").read_text()
            (workspace / "WORKSPACE").write_text(text.replace("URL", publish(folder / "origin")))
            bazel = [os.environ["BAZEL"], "--batch", f"--output_base={folder / 'output'}"]
            run(*bazel, "build", ":chain", cwd=workspace)
            self.assert_exact(run(workspace / "bazel-bin" / "chain").stdout)
