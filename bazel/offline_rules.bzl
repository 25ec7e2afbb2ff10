"""Stands in for the rule sets that Bazel 7 would download, with its built-in rules."""

def _rule_set_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)
        ctx.file(path.rpartition("/")[0] + "/BUILD" if "/" in path else "BUILD", "")

_rule_set = repository_rule(implementation = _rule_set_impl, attrs = {"files": attr.string_dict()})

def _native(*rules):
    return "".join(["def %s(**kwargs):\n    native.%s(**kwargs)\n" % (r, r) for r in rules])

def _ignored(rule):
    return "def %s(**kwargs):\n    pass\n" % rule

def enforce_offline_rules():
    _rule_set(name = "rules_cc", files = {
        "cc/defs.bzl": _native("cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"),
    })
    _rule_set(name = "rules_python", files = {
        "python/defs.bzl": _native("py_binary", "py_runtime_pair", "py_test"),
    })
    _rule_set(name = "bazel_skylib", files = {"bzl_library.bzl": _ignored("bzl_library")})
    _rule_set(name = "rules_license", files = {"rules/license.bzl": _ignored("license")})
