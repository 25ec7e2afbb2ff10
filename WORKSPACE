# For `--config=system`. Without it, Bazel reads MODULE.bazel.
workspace(name = "enforce")

load("//bazel:offline_rules.bzl", "enforce_offline_rules")
load("//bazel:system_deps.bzl", "enforce_system_deps")

enforce_offline_rules()

enforce_system_deps()
