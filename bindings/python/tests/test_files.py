"""Map files and pictures. Pillow and PyYAML decode here what libpng and libyaml do for the tool."""

import io
import json
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image

import gridray
from conftest import CASES, shared
from gridray import InputError, Map

WALLS = [[0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
SETTINGS = """\
image: room.png
resolution: 0.5
origin: [10, 20, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""


def walls_of(world):
    return np.isinf(world.get_costs())


@pytest.mark.parametrize("file", sorted(CASES.glob("tools/image.*")), ids=lambda file: file.name)
def test_images(file):
    assert (walls_of(Map.read(file)) == WALLS).all()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
@pytest.mark.parametrize("keyed", [False, True])
def test_random_pixels_give_the_tool_s_map(tool, tmp_path, mode, keyed):
    rng = np.random.default_rng(5)
    image = Image.frombytes(mode, (24, 16), rng.bytes(24 * 16 * 4))
    if mode == "P":
        image.putpalette(rng.bytes(768))
    key = {"transparency": image.getpixel((3, 3))} if keyed and mode[-1] != "A" else {}
    image.save(tmp_path / "image.png", **key)
    world = Map.read(tmp_path / "image.png")
    floor = np.argwhere(~walls_of(world))
    links = [f"--link={floor[0, 1]},{floor[0, 0]},{x},{y},0" for y, x in floor[1:]]
    start = f"--from={floor[0, 1]},{floor[0, 0]}"
    theirs = json.loads(
        tool("route", tmp_path / "image.png", start, "--within=9", "--json", *links)
    )
    assert [[y, x] for x, y, _ in theirs["reached"]] == floor.tolist()


@pytest.fixture
def room(tmp_path):
    Image.fromarray(np.array([[254, 0, 254], [254, 205, 254]], "u1")).save(tmp_path / "room.png")
    (tmp_path / "room.yaml").write_text(SETTINGS)
    return tmp_path / "room.yaml"


def test_a_ros_map(room):
    world = Map.read(room)
    assert walls_of(world).tolist() == [[False, True, False]] * 2
    assert not walls_of(Map.read(str(room), unknown="free"))[1, 1]
    assert (world.resolution, world.to_cell(11.4, 20.1)) == (0.5, (1, 2))
    assert world.to_world([(1, 2), (0, 0)]).tolist() == [[11.25, 20.25], [10.25, 20.75]]
    with pytest.raises(InputError, match="off the map"):
        world.to_cell(0, 0)
    assert Map.from_walls([[0]]).resolution is None
    with pytest.warns(gridray.InputWarning, match="divide metres"):
        world.set_rules(radius=0.3)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(": ", ":\t").encode(),
        lambda text: text.replace("\n", "\t# a remark\n").encode(),
        lambda text: text.replace("[10, 20, 0]", "\n- 10\n- 20\n- 0").encode(),
        lambda text: ("%YAML 1.1\n---\n" + text.replace("room.png", '"room.png"')).encode(),
    ],
)
def test_a_ros_map_as_people_save_it(room, save):
    room.write_bytes(save(SETTINGS))
    assert Map.read(room).to_cell(11.4, 20.1) == (1, 2)


def test_an_image_that_has_moved_with_its_map(room):
    room.write_text(SETTINGS.replace("room.png", "/home/robot/room.png"))
    with pytest.warns(gridray.InputWarning, match="was read") as warnings:
        assert Map.read(room).shape == (2, 3)
    assert warnings[0].filename == __file__


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("0.5", "fine", 2, "resolution must be"),
        ("20, 0]", "20]", 3, "three numbers"),
        ("20, 0]", "20, 0, 1, 2]", 3, "three numbers"),
        ("negate: 0", "negate: 0: 1", 4, "bad YAML"),
        ("negate: 0", "negate:\n" + "- " * 5000, 1, "bad YAML"),
        ("negate: 0", "origin: 0", 4, "already given on line 3"),
        ("negate: 0\n", "", 1, "negate is missing"),
        ("room.png", "hall.png", 1, "No such file"),
        ("room.png", ".", 1, "no regular file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_in_a_ros_map(room, old, new, line, cause):
    room.write_text(SETTINGS.replace(old, new))
    with pytest.raises(InputError, match=rf"room\.yaml, line {line}, .*{cause}") as raised:
        Map.read(room)
    assert raised.value.line == line


@pytest.mark.filterwarnings("ignore::gridray.InputWarning")
def test_real_ros_maps_give_the_tool_s_field(tool):
    files = sorted(shared("maps/ros").glob("*.yaml"))
    assert files
    for file in files:
        world = Map.read(file)
        floor = np.argwhere(~walls_of(world))
        goal = floor[len(floor) // 2]
        place = ",".join(map(str, world.to_world(goal)))
        theirs = json.loads(tool("route", file, "--field", "--json", f"--to={place}"))["field"]
        ours = world.field(goal).costs * world.resolution
        np.testing.assert_allclose(ours, np.nan_to_num(np.array(theirs, float), nan=np.inf), 1e-9)


def test_a_damaged_png_is_refused_or_read_whole(room):
    whole = room.with_suffix(".png").read_bytes()
    damaged = [whole[:size] for size in range(8, len(whole))]
    damaged += [whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :] for i in range(8, len(whole))]
    refused = 0
    for data in damaged:
        try:
            assert (walls_of(Map.parse(data)) == walls_of(Map.parse(whole))).all()
        except InputError:
            refused += 1
    assert refused > len(damaged) / 2


def test_errors_have_their_place_and_speak_python(tmp_path):
    (tmp_path / "costs.csv").write_text("1,2\n3,x\n")
    with pytest.raises(InputError, match=r'needs cells="walls"'):
        Map.read(tmp_path / "costs.csv")
    with pytest.raises(InputError) as raised:
        Map.read(tmp_path / "costs.csv", cells="costs")
    error = raised.value
    assert (error.filename, error.line, error.column) == (str(tmp_path / "costs.csv"), 2, 3)
    with pytest.raises(InputError, match="cells is for the formats"):
        Map.parse("S.G", cells="walls")
    with pytest.raises(FileNotFoundError):
        Map.read(tmp_path / "missing")


def test_a_file_s_name_given_as_text_gets_advice():
    with pytest.raises(InputError) as raised:
        gridray.trace(__file__)
    assert "pathlib.Path" in raised.value.__notes__[0]


def pictured(side):
    world = Map.from_walls(np.eye(side, k=2))
    ends = (1, 0), (side - 1, side - 2)
    board = gridray.Board(">*").resized((side, side))
    return [
        world,
        world.traveller(),
        world.route(*ends),
        world.route(*ends, smooth=True),
        world.any_angle(*ends),
        world.field(ends[0]),
        board,
        gridray.trace(board),
        gridray.solve(board),
        gridray.Game(board),
    ]


def test_jupyter_gets_an_svg_of_a_small_grid():
    for result in pictured(6):
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
        assert result._repr_png_() is None
    world, _, path, _, line, field, board, beams, *_ = (each.to_svg() for each in pictured(6))
    assert len({world, path, field, board, beams}) == 5
    assert line != world


def test_jupyter_gets_a_png_of_a_large_one():
    for result in pictured(70):
        assert result._repr_svg_() is None
        assert Image.open(io.BytesIO(result._repr_png_())).width >= 70


def test_pictures_are_the_tool_s(tool, tmp_path):
    board = gridray.Board("name: <a & b>\n>.\\\n..*\n")
    for name in ("ours.svg", "ours.png"):
        gridray.trace(board).save_picture(tmp_path / name)
        tool("trace", "-o", tmp_path / name.replace("ours", "theirs"), stdin=str(board))
    assert (tmp_path / "ours.svg").read_text() == (tmp_path / "theirs.svg").read_text()
    ours, theirs = (Image.open(tmp_path / name).tobytes() for name in ("ours.png", "theirs.png"))
    assert ours == theirs
    with pytest.raises(InputError, match="must end in"):
        board.save_picture(tmp_path / "board.jpg")
