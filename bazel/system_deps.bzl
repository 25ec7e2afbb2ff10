"""Declares enforce's dependencies from system packages, under the labels of Bazel's registry."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "maybe")

_LIBRARY = "cc_library(name = {name}, linkopts = {linkopts}, visibility = ['//visibility:public'])\n"

def _system_repository_impl(ctx):
    builds = {}
    for label, module in ctx.attr.modules.items():
        found = ctx.execute(["pkg-config", "--libs", module])
        if found.return_code:
            fail("pkg-config does not know %s: %s" % (module, found.stderr))
        package, name = label.split(":")
        linkopts = [word for word in found.stdout.strip().split(" ") if word]
        builds.setdefault(package or ".", []).append(
            _LIBRARY.format(name = repr(name), linkopts = repr(linkopts)),
        )
    for package, libraries in builds.items():
        ctx.file(package + "/BUILD.bazel", "".join(libraries))

_system_repository = repository_rule(
    implementation = _system_repository_impl,
    attrs = {"modules": attr.string_dict(doc = "The pkg-config module behind each label.")},
    configure = True,
    local = True,
)

_ABSEIL = [
    "cleanup:cleanup",
    "functional:function_ref",
    "numeric:int128",
    "status:status",
    "status:statusor",
    "strings:cord",
    "strings:str_format",
    "strings:strings",
    "time:time",
]

def enforce_system_deps():
    """Declares each dependency that the calling WORKSPACE has not."""
    maybe(
        _system_repository,
        name = "abseil-cpp",
        modules = {"absl/" + label: "absl_" + label.split(":")[1] for label in _ABSEIL},
    )
    maybe(_system_repository, name = "xz", modules = {":lzma": "liblzma"})
    maybe(_system_repository, name = "zlib", modules = {":zlib": "zlib"})
    maybe(_system_repository, name = "zstd", modules = {":zstd": "libzstd"})
    maybe(_system_repository, name = "nlohmann_json", modules = {":json": "nlohmann_json"})
    maybe(_system_repository, name = "googletest", modules = {":gtest": "gmock", ":gtest_main": "gmock_main"})
    maybe(_system_repository, name = "google_benchmark", modules = {":benchmark": "benchmark"})
