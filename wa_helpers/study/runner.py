"""Running notebooks under papermill: check everything, run in a staging folder, then publish."""

import hashlib
import os
import platform
import shutil
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat
import papermill
from nbclient.exceptions import DeadKernelError
from traitlets.config import Config

from ..cache import code_digest, fingerprint
from ..errors import DataError, NotebookError, suggestion
from . import parameters
from .copies import find_notebooks, read_notebook, without_outputs
from .run_folder import RunFolder

LIBRARIES = ("wa-study", "numpy", "scipy", "pandas", "igraph", "numba", "matplotlib", "papermill")


def run(names: list[str], given: dict[str, str], out: Path, toy: bool = False) -> None:
    """Run the named notebooks, or all, into `out`. Each gets those of the `given` parameters that it declares."""
    paths = sorted(find_notebooks(names), key=lambda path: (path.name.startswith("00_"), path.name))
    notebooks = {path.stem: without_outputs(read_notebook(path)) for path in paths}
    accepted = {name for notebook in notebooks.values() for name in parameters.declared(notebook)} - {"out_dir"}
    for name in given.keys() - accepted:
        advice = " Use --out." if name == "out_dir" else suggestion(name, accepted)
        raise DataError(f"No chosen notebook takes {name!r}.{advice} They take {', '.join(sorted(accepted))}.")
    values = (parameters.TOY_INPUTS if toy else {}) | {name: parameters.parse(name, given[name]) for name in given}

    inputs = Inputs()
    records = {stem: _record(notebook, values, inputs) for stem, notebook in notebooks.items()}
    with RunFolder(out, inputs.files) as folder:
        for stem, notebook in notebooks.items():
            _execute(stem, notebook, records[stem]["parameters"], folder)
        # An earlier result stays only if this run, had it included that notebook, would have made the same.
        for path in find_notebooks([]):
            if path.stem in folder.earlier.keys() - records.keys():
                other = read_notebook(path)
                if _settings(other, values) == folder.earlier[path.stem]["parameters"]:
                    with suppress(DataError):
                        records[path.stem] = _record(other, values, inputs)
        folder.publish(records, list(notebooks), _versions())


def _settings(notebook: Any, values: dict[str, Any]) -> dict[str, Any]:
    defaults = parameters.declared(notebook)
    return {name: values.get(name, default) for name, default in defaults.items() if name != "out_dir"}


class Inputs:
    """Finds and hashes each input once."""

    def __init__(self) -> None:
        self.files: list[Path] = []
        self._hashes: dict[str, dict[str, str]] = {}

    def hashes(self, name: str, value: Any) -> dict[str, str]:
        if (key := repr((name, value))) not in self._hashes:
            found = parameters.input_files(name, value)
            self.files += [path for paths in found.values() for path in paths]
            self._hashes[key] = {source: _sha256(paths) for source, paths in found.items()}
        return self._hashes[key]


def _sha256(paths: list[Path]) -> str:
    """A file's SHA-256; for several, the SHA-256 of their hashes in order."""
    digests = []
    for path in paths:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()


def _record(notebook: Any, values: dict[str, Any], inputs: Inputs) -> dict[str, Any]:
    """All that a notebook's results depend on."""
    settings, data = _settings(notebook, values), dict[str, str]()
    for name in (name for name in settings if name in parameters.INPUTS):
        data |= inputs.hashes(name, settings[name])
    code = fingerprint([code_digest(), [cell.source for cell in notebook.cells if cell.cell_type == "code"]])
    return {"parameters": settings, "data": data, "code": code}


def _versions() -> dict[str, str]:
    installed = {package.name: package.version for name in LIBRARIES for package in metadata.distributions(name=name)}
    return {"python": platform.python_version(), **installed}


def _execute(stem: str, notebook: Any, settings: dict[str, Any], folder: RunFolder) -> None:
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # or a user's own `python3` kernel could shadow this environment's
    target = folder.staging / f"{stem}.ipynb"
    print(f"Running {stem}", file=sys.stderr)
    try:
        done = papermill.execute_notebook(
            notebook,
            str(target).replace("{", "{{").replace("}", "}}"),  # papermill reads braces as a template
            settings | {"out_dir": str(folder.staging)},
            kernel_name="python3",
            progress_bar={"desc": stem, "leave": False, "disable": None},
            config=Config(KernelManager={"transport_encryption": "auto"}),
            shutdown_kernel="immediate",
            request_save_on_cell_execute=False,
        )
    except (papermill.PapermillExecutionError, DeadKernelError):
        done = read_notebook(target)
    for cell in (cell for cell in done.cells if cell.cell_type == "code" and cell.source.strip()):
        errors = [f"{output.ename}: {output.evalue}" for output in cell.outputs if output.output_type == "error"]
        if errors or cell.metadata.papermill.status != "completed":
            (failed := folder.path / "failed" / target.name).parent.mkdir(exist_ok=True)
            shutil.move(target, failed)
            raise NotebookError(
                f"{stem} failed in cell [{cell.execution_count}]:\n\n{cell.source}\n\n"
                f"{errors[0] if errors else 'The kernel died, perhaps for lack of memory.'}\n\n"
                f"Earlier results are unchanged. The notebook as far as it ran is {failed}."
            )
    for cell in done.cells:
        tags = cell.metadata.get("tags", [])
        if "injected-parameters" in tags:  # a rerun from the run folder must not write into the staging folder
            cell.source = "\n".join(line for line in cell.source.splitlines() if not line.startswith("out_dir"))
    nbformat.write(tidy(done), target)


def tidy(notebook: Any) -> Any:
    """Drop what means nothing without the kernel that made it: timings, paths, progress bars and live widgets."""
    notebook.metadata = {
        name: notebook.metadata[name] for name in ("kernelspec", "language_info") if name in notebook.metadata
    }
    for cell in notebook.cells:
        cell.metadata = {
            name: value
            for name, value in cell.metadata.items()
            if name not in ("papermill", "execution") and value != []
        }
        for output in list(cell.get("outputs", [])):
            if (
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
                and "text/html" not in output.data
            ):
                cell.outputs.remove(output)
    return notebook
