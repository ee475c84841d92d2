"""Each check passes on its solution, and fails on the blank and on a plausible mistake."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from wa_helpers.folders import HOME
from wa_helpers.study.cli import main
from wa_helpers.study.copies import read_notebook

pytestmark = pytest.mark.notebooks
MISTAKES = {
    "cosine": "u @ v / np.linalg.norm(u)",
    "share_kept": "table.response.isin(table.cue).mean()",
    "short_walk": "sum((alpha * step) ** power for power in range(k + 1))",
    "spearman": "np.corrcoef(np.argsort(np.argsort(x)), np.argsort(np.argsort(y)))[0, 1]",
    "one_sweep": "(alpha * current + beta @ current) / (alpha + 1)",
    "objective": "((new - home) ** 2).sum() + (beta * ((home[:, None] - home) ** 2).sum(axis=2)).sum()",
    "join_routes": "(known[:, :, None] + known.T[None]).min(axis=1)",
    "tipping_point": "rival / sum(share * distance for share, distance in association_edges)",
    "path_weights": "np.where(paths <= np.sort(paths)[k], paths, 0) / np.sort(paths)[: k + 1].sum()",
    "paired_interval": "np.percentile(first, [2.5, 97.5]) - np.percentile(second, [2.5, 97.5])",
    "most_supported": "Counter(w for clue in clues for w in sorted(neighbours_of(clue))).most_common(1)[0][0]",
    "mean_reciprocal_rank": "np.mean([1 / rank for rank in ranks if rank])",
    "reported_score": "scores.mean(axis=0).max()",
    "honest_score": "max(test)",
    "side_by_side": "unit_rows(np.hstack([a * unit_rows(first), b * unit_rows(second)]))",
    "without_leaks": "[pair for pair in development if pair not in test]",
    "mediated": "forward @ forward.T",
    "expected_rank": "(scores > scores[answer]).sum() + 1",
    "pair_coverage": "np.mean([a in known or b in known for a, b in word_pairs])",
    "mean_cosine": "np.nan_to_num(values).mean()",
    "strength_of": "raw.count(response) / len(raw)",
    "agreement_within": "((counts / counts.sum()) ** 2).sum()",
}


def test_handouts_run_unsolved_and_checks_tell_right_from_wrong(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["handout", "notebooks"]) == 0
    names = []
    for path in sorted((tmp_path / "notebooks").iterdir()):
        notebook, solved = read_notebook(path), read_notebook(HOME / "notebooks" / path.name)
        assert not re.search(r"SOLUTION|\*One answer", path.read_text("utf-8"))
        exercises = [
            (blank, full)
            for blank, full in zip(notebook.cells, solved.cells, strict=True)
            if "YOUR CODE HERE" in blank.source
        ]
        assert len(exercises) == (0 if path.name.startswith("00") else 2)
        for blank, full in exercises:
            names.append(name := re.match(r"def (\w+)", blank.source)[1])
            wrong = blank.source.replace("raise NotImplementedError", f"return {MISTAKES[name]}")
            notebook.cells += [new_code_cell(wrong), new_code_cell(full.source)]
        nbformat.write(notebook, path)
    assert sorted(names) == sorted(MISTAKES)
    assert main(["run", "--toy", "--out", "out"]) == 0
    for path in sorted((tmp_path / "out").glob("*.ipynb"))[1:]:
        said = [
            cell.outputs[0].data["text/html"]
            for cell in read_notebook(path).cells
            if re.search(r"(?m)^check\(", cell.source)
        ]
        expected = ["Not solved yet. Hint"] * 2 + ["Not yet: that gives", "Correct"] * 2
        assert all(words in text for words, text in zip(expected, said, strict=True)), (path.name, said)
