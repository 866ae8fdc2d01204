"""The Python code of the README and the manual runs, block after block."""
import re
from pathlib import Path

from conftest import ROOT


def blocks_of(page):
    """They are run as if from the root of a checkout."""
    Path("docs").symlink_to(ROOT / "docs")
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)


def test_the_readmes_five_lines(capsys):
    [block] = blocks_of("README.md")
    assert len(block.splitlines()) == 5
    exec(block, {})
    printed = capsys.readouterr().out
    assert "Expect an error rate" in printed and printed.count("malignant'") == 5


def test_the_recipe_for_your_own_model(capsys):
    [block] = blocks_of("docs/recipes.md")
    exec(block, {})
    assert re.search(r"^pls +5\d", capsys.readouterr().out, re.M)


def test_the_manuals_code(capsys):
    blocks = blocks_of("docs/python.md")
    assert len(blocks[0].splitlines()) <= 10
    names = {}
    exec(blocks[0], names)
    assert "mine" in capsys.readouterr().out and (names["found"].table.status == "ok").all()
    assert names["labels"].tolist() == ["malignant"] * 5
    for block in blocks[1:]:
        exec(block, names)
        assert capsys.readouterr().out
