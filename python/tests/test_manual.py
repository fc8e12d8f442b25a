"""Runs the manual's samples in order. In what one prints, `...` stands for any text."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_samples(page, capsys):
    pytest.importorskip("dask")
    text, scope = (ROOT / page).read_text(encoding="utf-8"), {}
    samples = re.findall(r"```python\n(.*?)```\n```text\n(.*?)```", text, re.DOTALL)
    assert len(samples) == text.count("```python") > 0
    for source, shown in samples:
        exec(source, scope)  # noqa: S102
        printed = capsys.readouterr().out
        assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed), printed
