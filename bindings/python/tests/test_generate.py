"""Making and grading levels."""

import json

import pytest

import gridray
from conftest import ROOT


@pytest.mark.parametrize("kind", ["turn", "place", "ball", "maze"])
def test_levels_are_the_tool_s(tool, kind):
    words = f"--kind {kind} --size 9x7 --seed 4 --difficulty 2 --count 3 --json".split()
    theirs = json.loads(tool("generate", *words))["levels"]
    ours = gridray.generate_pack(3, kind, (7, 9), seed=4, difficulty=2)
    for level, record in zip(ours, theirs, strict=True):
        assert (level.id, str(level.board)) == (record["id"], record["board"])
        assert (level.difficulty, level.score) == (record["difficulty"], record["score"])
        assert level.wrong_turns == record["measures"]["wrong_turns"]
        assert level.moves == record["measures"]["moves"]


def test_a_level_has_one_solution_and_comes_back_from_its_id():
    level = gridray.generate("turn", (6, 16), seed=3, difficulty=3, portals=1, walls=4)
    assert (level.board.shape, level.difficulty, level.unique) == ((6, 16), 3, True)
    assert gridray.solve(level.board, unique=True).count == 1
    assert gridray.trace(level.solution)
    assert gridray.level_from_id(level.id).board == level.board
    assert gridray.grade(level.board).score == level.score
    assert gridray.grade(">@*") is None


def test_a_template_keeps_its_cells():
    template = gridray.Board("..\n.@").resized((7, 7))
    assert gridray.generate(template=template).board[1, 1] == "@"


def test_a_campaign_is_the_tool_s(tool):
    file = ROOT / "examples" / "campaign.txt"
    theirs = json.loads(tool("generate", "--campaign", file, "--json"))
    pack = gridray.generate_campaign(file)
    assert pack.title == "First Light"
    assert [(level.id, level.chapter) for level in pack] == [
        (level["id"], level.get("chapter")) for level in theirs["levels"]
    ]


def test_a_booklet_is_the_tool_s(tool, tmp_path):
    file = ROOT / "examples" / "campaign.txt"
    tool("generate", "--campaign", file, "--out", tmp_path / "pack")
    (theirs,) = (tmp_path / "pack").glob("*.html")
    assert gridray.booklet(gridray.generate_campaign(file)) == theirs.read_text("utf-8")


def test_a_booklet_of_one_s_own_levels():
    assert "&#60;mine&#62;" in gridray.booklet([">?\n.*"], title="<mine>")
    with pytest.raises(gridray.InputError, match=r"levels\[1\] has no solution"):
        gridray.booklet([">?\n.*", ">?\n*."])


@pytest.mark.parametrize(
    "options",
    [{"kind": "chess"}, {"shape": (1, 9)}, {"seed": -1}, {"difficulty": 6}, {"threads": 0}],
)
def test_bad_recipes(options):
    with pytest.raises(gridray.InputError):
        gridray.generate(**options)
