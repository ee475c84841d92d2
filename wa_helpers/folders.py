"""Where the study keeps things, and how it writes a file so that no one sees half of it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "bundled").is_dir()
HOME = PACKAGE / "bundled" if INSTALLED else PACKAGE.parent  # holds notebooks/ and data/

Source = str | os.PathLike[str]  # a catalogue name or a path


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _storage() -> Path:
    return Path.home() / ".cache" / "wa-study" if INSTALLED else HOME / "data"


def download_folder() -> Path:
    return _folder("WA_DATA", _storage() / "downloads")


def cache_folder() -> Path:
    return _folder("WA_CACHE", _storage() / "cache")


def mirror_folder() -> Path:
    return _folder("WA_MIRROR", HOME.parent / "shared" / "data")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `target` only if the block finishes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".partial-{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
