"""Writing tables for spreadsheets."""

from pathlib import Path
from typing import Any

import pandas as pd

from ..folders import Source, replacing


def write_sheet(table: pd.DataFrame, path: Source) -> None:
    """Write CSV or xlsx, by the name. Words stay text: `=SUM(A1)` never becomes a formula."""
    with replacing(Path(path).expanduser()) as scratch:
        if scratch.suffix.lower() == ".xlsx":
            with pd.ExcelWriter(scratch, engine="openpyxl") as workbook:
                table.to_excel(workbook, index=False)
                for cell in (cell for row in workbook.book.active for cell in row if cell.data_type in "fe"):
                    cell.data_type = "s"
            return
        safe = table.apply(lambda column: column if column.dtype.kind in "biuf" else column.map(_defuse))
        text = safe.rename(columns=_defuse).to_csv(index=False, lineterminator="\n")
        scratch.write_text(text, "utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to see UTF-8


def _defuse(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
