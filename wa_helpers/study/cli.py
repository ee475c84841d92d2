"""The `wa-study` command. Imports wait until a command needs them, so that --help is instant."""

import argparse
import sys
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("wa-study", description="Word embeddings and human word associations.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="run notebooks into a run folder")
    run.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help="a number, name or path (default: all)")
    run.add_argument("-p", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help="set a parameter")
    run.add_argument("--out", type=Path, metavar="DIR", help="default: runs/study, or runs/demo with --toy")
    run.add_argument("--toy", action="store_true", help="use the made-up toy data, offline")
    fetch = commands.add_parser("fetch", help="fill a folder with the real data, to serve as a mirror")
    fetch.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: the download folder")
    fetch.add_argument("--only", nargs="+", metavar="NAME", help="these data sets (default: all but glove-300)")
    for name, purpose in {"init": "the notebooks and the toy data", "handout": "students' notebooks"}.items():
        commands.add_parser(name, help=f"lay out {purpose} in a folder").add_argument(
            "folder", type=Path, metavar="DIR"
        )
    return parser


def _perform(options: argparse.Namespace) -> str:
    if options.command == "run":
        from .runner import run

        out = (options.out or Path("runs", "demo" if options.toy else "study")).expanduser()
        run(options.notebooks, dict(options.p), out, options.toy)
        return f"Open {out / 'index.html'}"
    if options.command == "fetch":
        from ..data.catalogue import catalogue, fetch
        from ..folders import download_folder

        folder = (options.folder or download_folder()).expanduser().absolute()
        names = options.only or [name for name in catalogue() if name != "glove-300"]
        return f"{sum(len(fetch(name, into=folder)) for name in names)} checked files are in {folder}"
    from . import copies

    return f"{len(getattr(copies, options.command)(options.folder.expanduser()))} files are in {options.folder}"


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    from ..errors import DataError, NotebookError

    try:
        print(_perform(options))
    except (DataError, NotebookError, OSError) as error:
        print(f"wa-study: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
