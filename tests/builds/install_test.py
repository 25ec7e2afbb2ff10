"""Uses the library from outside, as a static or a shared library, whichever was built."""

import shutil

import traces_test
from harness import BUILD_DIR, HERE, ROOT, publish, run


class Install(traces_test.ChainTest):
    @property
    def shared(self):
        return (self.libdir / "libenforce.so").exists()

    def consume(self, option):
        run("cmake", "-GNinja", HERE / "consumer", "-DCMAKE_CXX_FLAGS=-g", option, cwd=self.dir)
        run("ninja", cwd=self.dir)
        self.assert_exact(run(self.dir / "chain").stdout)

    def test_pkg_config(self):
        self.assert_exact(run(self.build("-O2", "-g")).stdout)

    def test_find_package(self):
        self.consume(f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_fetched_from_git_it_builds_only_the_library(self):
        if self.shared:
            self.skipTest("the static build tests this")
        self.consume(f"-DENFORCE_GIT_URL={publish(self.dir / 'origin')}")
        self.assertEqual(
            {path.name for path in self.dir.glob("_deps/enforce-build/**/*.dir")},
            {"enforce.dir", "enforce_foreign_traces.dir", "enforce_objects.dir"},
        )

    def test_a_debian_package(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("dpkg-dev is not installed")
        run("cpack", "--config", BUILD_DIR / "CPackConfig.cmake", "-B", self.dir)
        [package] = self.dir.glob("libenforce-dev_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends").stdout
        self.assertRegex(depends, "libabsl-dev.*libdw1.*libc6")
        run("dpkg-deb", "--extract", package, self.dir / "root")
        self.consume(f"-DCMAKE_PREFIX_PATH={self.dir / 'root' / 'usr'}")
        self.assertIn("Usage", run(self.dir / "root/usr/bin/enforce-symbolize", "--help").stdout)

    def test_a_c_program_links_with_a_c_compiler(self):
        run("g++", "-std=c++17", *self.cflags, "-c", ROOT / "examples/c_library.cc", cwd=self.dir)
        libs = [*self.libs, *(["-lstdc++"] if self.shared else []), f"-Wl,-rpath,{self.libdir}"]
        run("gcc", *self.cflags, ROOT / "examples/c_client.c", "c_library.o", *libs, cwd=self.dir)
        self.assertIn("OutOfRangeError", run(self.dir / "a.out", check=False).stdout)

    def test_an_error_from_a_plugin(self):
        flags = ["-g", "-O2", "-shared", "-fPIC", "-fvisibility=hidden"]
        # With the static library, the error's class lives in the plugin.
        flags += [] if self.shared else ["-Wl,-z,nodelete"]
        plugin = self.build(*flags, source="thrower.cc", name="thrower.so")
        self.assertRegex(
            run(self.build("-g", source="host.cc", name="host"), plugin).stdout,
            ("^closed" if self.shared else "^open")
            + r"\nNotFoundError: no layers in the plugin \(at thrower.cc:6\)\n"
            r"  Expected layers > 0, but received 0 <= 0\nRun\n#0 Run at \S*thrower.cc:6",
        )

    def test_the_shared_library_has_a_soname_and_exports_only_its_interface(self):
        if not self.shared:
            self.skipTest("this build is static")
        library = self.libdir / "libenforce.so"
        self.assertIn("[libenforce.so.0.1]", run("readelf", "-d", library).stdout)
        for symbol in run("nm", "-DCj", "--defined-only", library).stdout.splitlines():
            self.assertRegex(symbol, r"^([\w -]+ (for|to) )?enforce(::|_)")
            self.assertNotRegex(symbol, "Draft|ElfFile|Unwind")
