"""Crashes of whole programs, in the hosts that users run them in."""

import pathlib
import re
import shutil
import signal

from harness import Installed, run

PRELUDE = """#include <enforce/enforce.h>
    #include <enforce/report.h>
    #include <signal.h>
    #include <sys/mman.h>
    #include <unistd.h>
    #include <cstdlib>
    #include <string>
    #include <thread>
    int* volatile null;
    """


def headlines(result):
    return re.findall(r"^(?:\*\*\*|Uncaught).*", result.stderr, re.MULTILINE)


class Crashes(Installed):
    def crash(self, *command):
        return run(*command, check=False, timeout=60, cwd=self.dir)

    def test_inside_the_allocator_of_a_static_executable_beside_a_jit(self):
        code = """extern "C" void __register_frame(void*);
            int main(int argc, char**) {
              enforce::InstallCrashHandler();
              std::thread([] {}).join();
              // One CIE and one FDE, which the next unwinder must sort.
              static unsigned table[] = {12, 0, 0x78010001, 16, 20, 20, 0x1000, 0, 16, 0, 0};
              if (argc > 1) __register_frame(table);
              void* volatile block = std::malloc(5000);
              void* volatile fence = std::malloc(5000);
              std::free(block);
              std::free(block);
            }"""
        binary = self.build_text(PRELUDE + code, "-static")
        result = self.crash(binary)
        self.assertEqual(result.returncode, -signal.SIGABRT)
        self.assertRegex(result.stderr, r"#\d+ main in ")
        result = self.crash(binary, "jit")
        self.assertEqual(result.returncode, -signal.SIGABRT)
        self.assertIn("*** SIGABRT ***\n#0 ", result.stderr)

    def test_as_the_first_process_of_a_container(self):
        container = ["unshare", "-r", "--kill-child", "-pf"]
        if self.crash(*container, "true").returncode != 0:
            self.skipTest("no process namespace")
        code = """int main(int, char** argv) {
              enforce::InstallCrashHandler();
              std::thread([how = std::string(argv[1])] {
                if (how == "SIGSEGV") *null = 1;
                if (how == "SIGABRT") std::abort();
                if (how == "SIGTRAP") raise(SIGTRAP);
                ENFORCE_THROW("no model");
              }).join();
            }"""
        binary = self.build_text(PRELUDE + code)
        for how in ["SIGSEGV", "SIGABRT", "SIGTRAP", "Uncaught"]:
            result = self.crash(*container, binary, how)
            self.assertNotEqual(result.returncode, 0)
            self.assertEqual([how in line for line in headlines(result)], [True], result.stderr)

    def test_on_a_signal_stack_of_8_kib(self):
        code = """int main() {
              auto* memory = static_cast<char*>(mmap(0, 1 << 20, 0, MAP_PRIVATE | MAP_ANON, -1, 0));
              const stack_t stack = {memory + (1 << 19), 0, 8192};
              mprotect(stack.ss_sp, stack.ss_size, PROT_READ | PROT_WRITE);
              if (sigaltstack(&stack, nullptr) != 0) return 77;
              signal(SIGSEGV, [](int) { _exit(7); });
              enforce::InstallCrashHandler();
              *null = 1;
            }"""
        result = self.crash(self.build_text(PRELUDE + code, "-g"))
        if result.returncode == 77:
            self.skipTest("this processor's signals need a larger stack")
        self.assertEqual(result.returncode, 7)
        self.assertRegex(result.stderr, r"#0 main at \S*main.cc:")

    def test_under_a_jvm(self):
        if not shutil.which("javac"):
            self.skipTest("no JDK is installed")
        include = pathlib.Path(shutil.which("javac")).resolve().parent.parent / "include"
        code = """#include <jni.h>
            extern "C" void Java_Host_install(JNIEnv*, jclass) { enforce::InstallCrashHandler(); }
            extern "C" void Java_Host_crash(JNIEnv* env, jclass, jboolean in_jvm) {
              if (in_jvm) env->GetArrayLength(nullptr);
              *null = 1;
            }"""
        flags = ["-g", "-shared", "-fPIC", f"-I{include}", f"-I{include}/linux"]
        self.build_text(PRELUDE + code, *flags, name="libnative.so")
        (self.dir / "Host.java").write_text("""class Host {
              static native void install();
              static native void crash(boolean inJvm);
              static int size(int[] array) { return array.length; }
              public static void main(String[] arguments) {
                System.loadLibrary("native");
                install();
                for (int i = 0; i < 1000; ++i) try { size(null); } catch (RuntimeException e) {}
                if (arguments.length > 0) crash(arguments[0].equals("jvm"));
              }
            }""")
        run("javac", "Host.java", cwd=self.dir)
        java = ["java", "-Djava.library.path=."]
        self.assertEqual(self.crash(*java, "Host").stderr, "")
        for option, place in [("+", "native"), ("-", "native"), ("+", "jvm")]:
            with self.subTest(option=option, place=place):
                result = self.crash(*java, f"-XX:{option}CreateCoredumpOnCrash", "Host", place)
                self.assertEqual(headlines(result), ["*** SIGSEGV at address 0x0 ***"])
                self.assertIn("Java_Host_crash at ", result.stderr)
