"""Runs the manual's samples in order. In what one prints, `...` stands for any text."""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_samples(capsys):
    pytest.importorskip("dask")
    text, scope = PAGE.read_text(encoding="utf-8"), {}
    samples = re.findall(r"```python\n(.*?)```\n```text\n(.*?)```", text, re.DOTALL)
    assert len(samples) == text.count("```python") > 0
    for source, shown in samples:
        exec(source, scope)  # noqa: S102
        printed = capsys.readouterr().out
        assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed), printed
