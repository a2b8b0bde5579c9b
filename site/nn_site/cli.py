"""The command line, shared by `nn-lab` and `python build.py`.

Each command imports what it needs when it runs, so that `verify` and `bake`
work where only torch and NumPy are installed.
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from nn_site import notebooks, paths
from nn_site.baked import RECIPES
from nn_site.errors import BuildError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nn-lab", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)
    build, serve, verify, bake, _, _ = (
        commands.add_parser(name, help=about, description=about)
        for name, about in {
            "build": "build the site",
            "serve": "build the site and serve it",
            "verify": "cross-validate nn_core against PyTorch; run notebooks",
            "bake": "train the MNIST weights that the site ships",
            "bench": "time the site beside other in-browser trainers",
            "test": "run the linters and tests; other options go to pytest",
        }.items()
    )
    for command in (build, serve):
        command.add_argument("--out", type=Path, default=paths.OUTPUT)
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    for command in (verify, bake):
        command.add_argument("--out", type=Path, default=paths.RESULTS)
        command.add_argument(
            "--device", choices=["cpu", "cuda"], help="default: cuda if found"
        )
    bake.add_argument("--only", choices=list(RECIPES), help="default: all")
    return parser


def _run(args: argparse.Namespace, for_pytest: list[str]) -> None:
    if args.command in ("verify", "bake") and not find_spec("torch"):
        raise BuildError(f"{args.command} needs PyTorch: pip install torch")
    if args.command in ("test", "bench") and paths.INSTALLED:
        raise BuildError(f"{args.command} runs only in a clone.")
    if args.command == "verify":
        from nn_site.verify.records import verify

        verify(args.device, args.out)
        notebooks.keep(args.out)
    elif args.command == "bake":
        from nn_site.bake import bake

        bake([args.only] if args.only else RECIPES, args.device, args.out)
    elif args.command == "test":
        from nn_site.checks import run_checks

        run_checks(for_pytest)
    elif args.command == "serve":
        from nn_site.build import build
        from nn_site.serve import listen, serve

        listener = listen(args.host, args.port)  # a busy port costs no build
        serve(build(args.out), listener)
    else:
        from nn_site.build import build

        if args.command == "build":
            build(args.out)
        else:
            from nn_site import bench

            bench.main(build(paths.OUTPUT))


def main() -> None:
    parser = _parser()
    args, unknown = parser.parse_known_args()
    if unknown and args.command != "test":
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    try:
        _run(args, unknown)
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
