"""Prints the tables of docs/performance.md. `./dev bench` builds what this needs."""

import argparse
import pathlib

import boundaries
import device
import sites
import traces

PARTS = ["sites", "traces", "boundaries", "device"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--peers", type=pathlib.Path, required=True)
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    if arguments.only in (None, "sites"):
        sites.report(arguments.compiler, build, arguments.peers)
    if arguments.only in (None, "traces"):
        traces.report(build)
    if arguments.only in (None, "boundaries"):
        boundaries.report(build)
    if arguments.only in (None, "device"):
        device.report()


if __name__ == "__main__":
    main()
