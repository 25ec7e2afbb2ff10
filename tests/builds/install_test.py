"""Uses the library from outside, as a static or a shared library, whichever was built."""

import os
import pathlib
import shutil
import sys

import traces_test
from harness import BUILD_DIR, HERE, OLD_COMPILERS, ROOT, publish, run

DEPENDENCIES = ["absl", "nlohmann_json"]


class Install(traces_test.ChainTest):
    @property
    def shared(self):
        return (self.libdir / "libenforce.so").exists()

    def build_consumer(self, *options):
        command = ["cmake", "-GNinja", HERE / "consumer", "-DCMAKE_CXX_FLAGS=-g", *options]
        configured = run(*command, cwd=self.dir)
        run("ninja", cwd=self.dir)
        return configured.stderr, run(self.dir / "chain").stdout

    def consume(self, option):
        self.assert_exact(self.build_consumer(option)[1])

    def test_pkg_config(self):
        self.assert_exact(run(self.build("-O2", "-g")).stdout)

    def test_find_package(self):
        self.consume(f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_inside_a_project_with_options_of_its_own_and_another_compiler(self):
        """Its library is then built by Clang, and used by GCC's program too."""
        if self.shared:
            self.skipTest("the static build tests this")
        (self.dir / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 4.4)
            project(parent CXX)
            set(CMAKE_UNITY_BUILD ON)
            add_compile_options(-fno-rtti)
            add_library(common INTERFACE)
            target_include_directories(common INTERFACE {ROOT}/include)
            target_precompile_headers(common INTERFACE <vector> <enforce/enforce.h>)
            target_compile_features(common INTERFACE cxx_std_17)
            link_libraries(common)
            add_subdirectory({ROOT} enforce)
            add_executable(app {HERE}/every_call.cc)
            target_link_libraries(app enforce::enforce)""")
        run("cmake", "-GNinja", "-Bbuild", "-DCMAKE_CXX_COMPILER=clang++", cwd=self.dir)
        run("ninja", "-Cbuild", "app", cwd=self.dir)
        run(self.dir / "build/app")
        library = self.dir / "build/enforce/libenforce.a"
        abseil = [flag for flag in self.libs if flag != "-lenforce"]
        run("g++", *self.cflags, HERE / "every_call.cc", library, *abseil, cwd=self.dir)
        run(self.dir / "a.out")

    def test_a_program_of_another_compiler(self):
        for compiler in ["clang++", *OLD_COMPILERS]:
            for standard in ["-std=c++17", "-std=c++20"]:
                with self.subTest(compiler=compiler, standard=standard):
                    source = HERE / "every_call.cc"
                    run(compiler, standard, *self.cflags, "-c", source, cwd=self.dir)
                    run(self.build(source=self.dir / "every_call.o"))

    def test_the_tests_of_what_old_compilers_get_wrong(self):
        if self.shared:
            self.skipTest("the static build tests this")
        for compiler, source in [
            ("g++-12", "core/coroutine_test.cc"),
            ("clang++-14", "format/value_test.cc"),
        ]:
            with self.subTest(compiler=compiler):
                flags = ["-std=c++20", f"-I{ROOT}", *self.cflags, "-c", "-o", "test.o"]
                run(compiler, *flags, ROOT / "tests" / source, cwd=self.dir)
                libs = ["-lgmock_main", "-lgmock", "-lgtest"]
                run(self.build("-fsanitize=address", source=self.dir / "test.o", libs=libs))

    def test_an_older_gcc_is_told_that_it_cannot_build_the_library(self):
        result = run("cmake", ROOT, "-DCMAKE_CXX_COMPILER=g++-12", cwd=self.dir, check=False)
        self.assertIn("takes GCC 16, and this is 12", result.stderr)

    def test_fetched_from_git_on_a_machine_with_none_of_the_dependencies(self):
        if not self.shared:
            self.skipTest("the shared build tests this")
        sources = pathlib.Path(os.environ.get("ENFORCE_DEPENDENCY_SOURCES", "/nowhere"))
        if not (sources / "absl").exists():
            self.skipTest("`./dev extras` has not fetched the dependencies' sources")
        notices, trace = self.build_consumer(
            f"-DENFORCE_GIT_URL={publish(self.dir / 'origin')}",
            *(f"-DENFORCE_WITH_{name}=OFF" for name in ["LIBLZMA", "ZLIB", "ZSTD"]),
            *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in DEPENDENCIES),
            *(
                f"-DFETCHCONTENT_SOURCE_DIR_{name.upper()}={sources / name}"
                for name in DEPENDENCIES
            ),
        )
        self.assertIn("compressed with zstd gives no lines", " ".join(notices.split()))
        self.assert_exact(trace)
        self.assertNotRegex(run("ldd", self.dir / "chain").stdout, "absl|libz|lzma")
        self.assertEqual(
            {path.name for path in self.dir.glob("_deps/enforce-build/**/*.dir")},
            {"enforce.dir", "enforce_foreign_traces.dir", "enforce_objects.dir"},
        )

    def test_either_string_abi_and_debug_containers(self):
        for flag in ["-D_GLIBCXX_USE_CXX11_ABI=0", "-D_GLIBCXX_DEBUG"]:
            with self.subTest(flag=flag):
                binary = self.build("-g", flag)
                self.assert_exact(run(binary).stdout)
                self.assertRegex(run(binary, env={"CHAIN_THREAD": 1}).stdout, r"line \d+")

    def test_no_initial_exec_storage_so_fifty_copies_load(self):
        code = """#include <enforce/enforce.h>
            thread_local char scratch[8192];
            extern "C" __attribute__((visibility("default"))) int Run(int n) try {
              ENFORCE_CONTEXT("run %d", n);
              ENFORCE_LT(n, scratch[n]);
              return 0;
            } catch (const enforce::Error& e) { return e.notes().size(); }"""
        plugin = self.build_text(code, "-O2", "-s", "-shared", "-fPIC", "-fvisibility=hidden")
        self.assertNotRegex(run("nm", "-DC", "--defined-only", plugin).stdout, " [TW] .*enforce")
        copies = [shutil.copy(plugin, f"{plugin}{i}") for i in range(50)]
        script = "import ctypes, sys; print(sum(ctypes.CDLL(p).Run(1) for p in sys.argv[1:]))"
        self.assertEqual(run(sys.executable, "-c", script, *copies).stdout, "50\n")

    def test_no_false_race_when_only_the_program_has_thread_sanitizer(self):
        code = """#include <enforce/enforce.h>
            #include <enforce/json.h>
            #include <enforce/report.h>
            #include <thread>
            int main() {
              for (int round = 0; round < 20; ++round) {
                std::thread threads[4];
                for (enforce::Error shared("text"); std::thread& thread : threads) {
                  thread = std::thread([shared] {
                    ENFORCE_CONTEXT("reading");
                    enforce::Report(enforce::Error(shared.trace().frames().at(0).function));
                    enforce::ToJson(shared);
                  });
                }
                for (std::thread& thread : threads) thread.join();
              }
            }"""
        binary = self.build_text(code, "-std=c++20", "-g", "-fsanitize=thread")
        self.assertEqual(run(binary).stderr, "")

    def test_a_debian_package(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("dpkg-dev is not installed")
        run("cpack", "--config", BUILD_DIR / "CPackConfig.cmake", "-B", self.dir)
        [package] = self.dir.glob("libenforce-dev_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends").stdout
        self.assertRegex(depends, "libabsl-dev.*libzstd-dev.*libc6")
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
        # With the static library, the error's class lives in the plugin, which so stays loaded.
        plugin = self.build(*flags, source="thrower.cc", name="thrower.so")
        self.assertRegex(
            run(self.build("-g", source="host.cc", name="host"), plugin).stdout,
            ("^closed" if self.shared else "^open")
            + r"\nNotFoundError: no layers in the plugin \(at thrower.cc:6\)\n"
            r"  Expected layers > 0, but received 0 <= 0\nRun\n#0 Run at \S*thrower.cc:6",
        )

    def test_an_error_of_another_class_outlives_its_plugin(self):
        plugin = """#include <enforce/enforce.h>
            #include <enforce/origin.h>
            #include <stdexcept>
            struct Own : enforce::FatalError { using FatalError::FatalError; };
            struct Acme : enforce::VendorError { using VendorError::VendorError; };
            extern "C" __attribute__((visibility("default"))) void Run() { RAISE; }"""
        host = """#include <dlfcn.h>
            #include <cstdio>
            #include <memory>
            int main(int, char** argv) try {
              const std::unique_ptr<void, int (*)(void*)> plugin(dlopen(argv[1], RTLD_NOW), dlclose);
              reinterpret_cast<void (*)()>(dlsym(plugin.get(), "Run"))();
            } catch (const std::exception& e) { std::puts(e.what()); }"""
        host = self.build_text(host, name="host")
        for statement in [
            'ENFORCE_THROW(enforce::errors::Of<std::runtime_error>("alive"))',
            'ENFORCE_THROW(enforce::errors::Of<Own>("alive"))',
            'enforce::OriginOf<Acme> origin("acme"); origin.classes[1].raise({})',
        ]:
            with self.subTest(statement):
                flags = ["-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique"]
                library = self.build_text(plugin.replace("RAISE", statement), *flags)
                self.assertRegex(run(host, library).stdout, "alive|^Error")

    def test_the_shared_library_has_a_soname_and_exports_only_its_interface(self):
        if not self.shared:
            self.skipTest("this build is static")
        library = self.libdir / "libenforce.so"
        self.assertIn("[libenforce.so.0.2]", run("readelf", "-d", library).stdout)
        for symbol in run("nm", "-DCj", "--defined-only", library).stdout.splitlines():
            self.assertRegex(symbol, r"^([\w -]+ (for|to) )?enforce(::|_)")
            self.assertNotRegex(symbol, "Draft|ElfFile|Unwind")
