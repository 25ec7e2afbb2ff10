"""Prints the tables of docs/performance.md. `./dev bench` builds what this needs."""

import argparse
import pathlib
from collections.abc import Callable

import boundaries
import device
import features
import sites
import startup
import symbolize
import traces


def main() -> None:
    def returning(build: pathlib.Path) -> None:
        sites.report_returning(arguments.compiler, arguments.peers)
        boundaries.report_returning(build)

    parts: dict[str, Callable[[pathlib.Path], None]] = {
        "sites": lambda build: sites.report(arguments.compiler, build, arguments.peers),
        "returning": returning,
        "startup": lambda build: startup.report(arguments.compiler, build, arguments.peers),
        "traces": traces.report,
        "features": features.report,
        "boundaries": boundaries.report,
        "symbolize": symbolize.report,
        "device": lambda _: device.report(arguments.peers),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--peers", type=pathlib.Path, required=True)
    parser.add_argument("--compiler", required=True, help="the one that made the build")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    for part in arguments.parts or parts:
        parts[part](arguments.build.resolve())


if __name__ == "__main__":
    main()
