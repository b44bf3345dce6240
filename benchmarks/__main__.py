"""Times hecc beside its peers, prints the tables and saves them as JSON."""

from __future__ import annotations

import argparse
import pkgutil
import time
from importlib import import_module
from pathlib import Path

from . import experiments, results
from .harness import Bench
from .peers import Peers


def main(arguments: list[str] | None = None) -> None:
    names = [module.name for module in pkgutil.iter_modules(experiments.__path__)]
    modules = {name: import_module(f"{experiments.__name__}.{name}") for name in names}
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="experiments:\n"
        + "\n".join(f"  {name:16}{m.__doc__.splitlines()[0]}" for name, m in modules.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("experiments", nargs="*", default=["genus3"], help="default: genus3")
    parser.add_argument("--only", default="", help="run the rows whose title has this text")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each contender gets")
    parser.add_argument("--output", type=Path, help="a new file; default: build/benchmarks/<time>")
    options = parser.parse_args(arguments)
    if unknown := set(options.experiments) - set(names):
        parser.error(f"no experiment is called {min(unknown)!r}: choose from {', '.join(names)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    output = options.output or Path("build/benchmarks", time.strftime("%Y%m%d-%H%M%S.json"))
    if output.exists():
        parser.error(f"{output} exists already, and is not overwritten")
    output.parent.mkdir(parents=True, exist_ok=True)

    bench = Bench(Peers(), options.rounds, options.only)
    try:
        for name in options.experiments:
            print(f"\n== {name}: {modules[name].__doc__.splitlines()[0]}")
            bench.experiment = name
            modules[name].run(bench)
    finally:  # an interrupted run keeps the rows that it has
        results.save(output, bench.rows, bench.peers)
        for name, remedy in bench.peers.missing.items():
            print(f"\nMissing peer {name}: {remedy}")
        print(f"\nSaved {output}")


if __name__ == "__main__":
    main()
