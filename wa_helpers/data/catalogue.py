"""Finding a data set's files: the download folder, then the mirror, then the network."""

import csv
import hashlib
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import DataError, suggestion
from ..folders import HOME, Source, download_folder, mirror_folder, replacing

TOY = {path.name.split(".")[0]: path for path in sorted((HOME / "data" / "toy").glob("toy-*"))}


class Entry(NamedTuple):
    """One file. A mirror's copy may be compressed (`.xz`) or an excerpt, and then has a hash of its own."""

    dataset: str
    path: str
    url: str
    hash: str
    bytes: str
    mirror_sha256: str


@cache
def catalogue() -> dict[str, list[Entry]]:
    datasets: dict[str, list[Entry]] = {}
    with (HOME / "data" / "catalogue.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            datasets.setdefault(row["dataset"], []).append(Entry(**row))
    return datasets


def is_catalogued(source: object) -> bool:
    return isinstance(source, str) and source in catalogue()


def encoding_of(source: object, encoding: str) -> str:
    """The `encoding` option is for users' own files, and never touches the study's."""
    return encoding if isinstance(source, Path) or Path(str(source)).expanduser().exists() else "utf-8"


def label(source: Source) -> str:
    """A short name for tables: a catalogue name as it is, a file by its name alone."""
    return Path(source).name


def _is_genuine(path: Path, entry: Entry) -> bool:
    if not path.is_file():
        return False
    known = [entry.hash] * (path.stat().st_size == int(entry.bytes))
    known += [f"sha256:{entry.mirror_sha256}"] * bool(entry.mirror_sha256)
    for algorithm, expected in (text.split(":") for text in known):
        with path.open("rb") as file:
            if hashlib.file_digest(file, algorithm).hexdigest() == expected:
                return True
    return False


def _local_copy(entry: Entry, folders: list[Path]) -> Path | None:
    paths = (folder / name for folder in folders for name in {entry.path, entry.path.removesuffix(".xz")})
    return next((path for path in paths if _is_genuine(path, entry)), None)


def _download(entry: Entry, folder: Path) -> Path:
    import pooch  # slow to import, and rarely needed

    target = folder / entry.path.removesuffix(".xz")
    downloader = pooch.HTTPDownloader(progressbar=int(entry.bytes) > 5e6, timeout=(4, 30), chunk_size=1 << 16)
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(entry.url, entry.hash, target.name, target.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = "its hash is wrong" if type(error) is ValueError else getattr(error, "strerror", None)
        raise DataError(
            f"Cannot get {entry.dataset}: neither the download folder (WA_DATA) nor the mirror (WA_MIRROR) has a sound "
            f"copy of {entry.path}, and downloading {entry.url} failed ({cause or type(error).__name__}). "
            "To run offline on made-up data, use `make demo` or `wa-study run --toy`."
        ) from error
    target.chmod(0o644)  # pooch leaves 0600, which a shared mirror's readers could not open
    return target


def fetch(dataset: str, ending: str = "", into: Path | None = None) -> list[Path]:
    """The checked files of a data set whose names have this `ending`. With `into`, they are put in that folder."""
    if dataset not in catalogue():
        raise DataError(f"{dataset!r} is not in the catalogue.{suggestion(dataset, catalogue())}")
    entries = [entry for entry in catalogue()[dataset] if entry.path.endswith(ending)]
    folders = [folder for folder in (into, download_folder(), mirror_folder()) if folder]
    paths = {entry: path for entry in entries if (path := _local_copy(entry, folders))}
    if missing := [entry for entry in entries if entry not in paths]:
        from tqdm.auto import tqdm

        with tqdm(missing, f"Downloading {dataset}", unit="file", leave=False) as progress:
            paths |= {entry: _download(entry, folders[0]) for entry in progress}
    for entry, path in paths.items():
        if into and not path.is_relative_to(into):
            paths[entry] = (into / entry.path).with_name(path.name)
            with replacing(paths[entry]) as scratch:
                shutil.copyfile(path, scratch)
    return [paths[entry] for entry in entries]


def locate(source: Source) -> list[Path]:
    """The files behind a catalogue name, a toy name, a file or a folder."""
    if is_catalogued(source):
        return fetch(str(source))
    path = TOY[source] if isinstance(source, str) and source in TOY else Path(source).expanduser()
    if path.is_file():
        return [path]
    if not path.is_dir():
        known = [*catalogue(), *TOY]
        raise DataError(f"{source}: there is no such file or catalogue name.{suggestion(str(source), known)}")
    visible = (file for file in path.rglob("*") if not any(part[0] == "." for part in file.relative_to(path).parts))
    if not (files := sorted(file for file in visible if file.is_file())):
        raise DataError(f"{source}: the folder is empty.")
    return files
