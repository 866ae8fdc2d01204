"""The code of docs/python.md runs, block after block."""
import re
from pathlib import Path

from conftest import ROOT


def test_the_manuals_code(capsys):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert len(blocks[0].splitlines()) <= 10
    Path("docs").symlink_to(ROOT / "docs")
    names = {}
    exec(blocks[0], names)
    assert "mine" in capsys.readouterr().out and (names["found"].table.status == "ok").all()
    assert names["labels"].tolist() == ["malignant"] * 5
    for block in blocks[1:]:
        exec(block, names)
        assert capsys.readouterr().out
