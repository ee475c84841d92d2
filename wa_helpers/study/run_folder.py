"""A run folder: results of one set of parameters, described by run.json. Nothing of the user's is overwritten."""

import json
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import pandas as pd
from filelock import FileLock, Timeout

from ..cache import file_digest
from ..errors import DataError
from .site import write_site

FORMAT = 1
MARKER = ".run-folder"  # there from the start, so that a killed first run is recognised too
MEASURES = ("n", "score", "accuracy", "low", "high")  # the other columns of a result table identify its row


class RunFolder:
    """While open, holds the folder's lock and an empty `staging` folder for the notebooks to write into."""

    def __init__(self, path: Path, inputs: list[Path]) -> None:
        self.path, self.staging, self.inputs = path, path / ".staging", {file.resolve() for file in inputs}
        self.lock = FileLock(path / ".lock", timeout=0)

    def __enter__(self) -> Self:
        if any(self.path.glob("*.ipynb")) and not any((self.path / name).exists() for name in (MARKER, "run.json")):
            raise DataError(f"{self.path} holds notebooks and is not a run folder. Choose another --out.")
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / MARKER).touch()
        try:
            self.lock.acquire()
        except Timeout as error:
            raise DataError(f"Another run is writing to {self.path}. Wait for it, or choose another --out.") from error
        try:
            record = json.loads((self.path / "run.json").read_text("utf-8"))
            self.earlier, self.files, version = record["notebooks"], record["files"], record["format"]
        except (OSError, ValueError, KeyError, TypeError):
            self.earlier, self.files, version = {}, {}, FORMAT
        # Only files that are really in this folder: run.json may have come from anywhere.
        present = {path.relative_to(self.path).as_posix() for path in self.path.rglob("*") if path.is_file()}
        self.missing = self.files.keys() - present
        self.files = {name: digest for name, digest in self.files.items() if name in present}
        if version > FORMAT:
            raise DataError(f"{self.path} was written by a later release. Choose another --out.")
        self._spare_inputs(self.files)
        shutil.rmtree(self.staging, ignore_errors=True)
        self.staging.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.staging, ignore_errors=True)
        self.lock.release()

    def _spare_inputs(self, names: Any) -> None:
        for name in names:
            if (self.path / name).resolve() in self.inputs:
                raise DataError(f"{name} is an input, and this run would replace it. Choose another --out.")

    def publish(self, records: dict[str, Any], ran: list[str], versions: dict[str, str]) -> None:
        """Complete the staged run with the earlier results that still hold, and move it into place."""
        intact = {name for name, digest in self.files.items() if file_digest(self.path / name) == digest}
        current = {stem for stem in records if records[stem] == self.earlier.get(stem)}
        spoilt = {_owner(name) for name in self.missing | self.files.keys() - intact}
        kept = current - spoilt - set(ran)
        for name in (name for name in intact if _owner(name) in kept):
            (self.staging / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path / name, self.staging / name)
        records = {stem: records[stem] for stem in sorted({*ran, *kept})}
        merge_results(self.staging)
        write_site(self.staging, records)
        staged = (path for path in sorted(self.staging.rglob("*")) if path.is_file())
        files = {path.relative_to(self.staging).as_posix(): file_digest(path) for path in staged}
        self._spare_inputs(files)
        record = {"format": FORMAT, "versions": versions, "notebooks": records, "files": files}
        (self.staging / "run.json").write_text(json.dumps(record, indent=1, ensure_ascii=False), "utf-8")

        # From here on, only renames. What this run does not reproduce goes to earlier/, and run.json arrives last.
        reproduced = (
            intact | {"run.json"} if self.earlier and self.earlier.keys() <= current & records.keys() else set()
        )
        self._set_aside([name for name in {*self.files, *files, "run.json"} if name not in reproduced])
        for name in reproduced - files.keys() - {"run.json"}:
            (self.path / name).unlink()
        for name in [*files, "run.json"]:
            _move(self.staging / name, self.path / name)

    def _set_aside(self, names: list[str]) -> None:
        if names := [name for name in names if (self.path / name).exists()]:
            (self.path / "earlier").mkdir(exist_ok=True)
            archive = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=self.path / "earlier"))
            for name in names:
                _move(self.path / name, archive / name)
            print(f"Results of other settings, and files that were edited, are now in {archive}")


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _owner(name: str) -> str:
    """The notebook that wrote a file: `05_hybrid.ipynb` and `tables/05_hybrid/claims.csv` belong to `05_hybrid`."""
    return name.split("/")[1] if "/" in name else name.removesuffix(".ipynb")


def merge_results(folder: Path) -> None:
    """Join the notebooks' rows into scores.csv and its like. A row that several notebooks report appears once."""
    paths = sorted(folder.glob("results/*/*.csv"))
    for name in {path.name for path in paths}:
        table = pd.concat(pd.read_csv(path, dtype=str, keep_default_na=False) for path in paths if path.name == name)
        table = table.drop_duplicates([column for column in table if column not in MEASURES])
        table.to_csv(folder / name, index=False, lineterminator="\n")
