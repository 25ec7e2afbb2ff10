"""Declares one part of the library."""

load("@rules_cc//cc:defs.bzl", "cc_library")

# For our own sources. Code that includes the headers needs only C++17.
OPTIONS = ["-std=c++23", "-Wall", "-Wextra", "-Wno-cpp"]

def enforce_part(name, public_headers = [], back_end_files = [], back_ends = [], **kwargs):
    """A library of `src/NAME` and `include/enforce/internal/NAME`.

    Args:
      name: the folders' name.
      public_headers: its headers in `include/enforce`.
      back_end_files: patterns for the sources that only some targets compile.
      back_ends: those of them that this target compiles.
      **kwargs: passed to `cc_library`.
    """
    private_headers = ["src/%s/**/*.h" % name, "include/enforce/internal/%s/**/*.h" % name]
    cc_library(
        name = name,
        srcs = native.glob(["src/%s/**/*.cc" % name], exclude = back_end_files) + back_ends,
        hdrs = ["include/enforce/" + header for header in public_headers] +
               native.glob(private_headers, allow_empty = True),
        copts = OPTIONS + ["-fexceptions", "-fno-fast-math", "-frtti"],
        includes = ["include"],
        **kwargs
    )
