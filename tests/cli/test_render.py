"""render and -o: what the SVG holds, and how files are written."""

import subprocess
from xml.etree import ElementTree

from harness import (BAD_INPUT, LIMIT, NO, PROGRAM, ROOT, YES, CliTest, gridray,
                     gridray_on_a_full_disk, main)

SVG = "{http://www.w3.org/2000/svg}"
PUZZLE = "> . /?\n. . *\n"
BALL = "2  3 3  2 0 0  0 2 3  1  2 2 4  1 4  0 0 0  0 3 2  0"


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]


def layers(svg):
    paths = ElementTree.fromstring(svg).iter(SVG + "path")
    return {path.get("class"): path.get("d") for path in paths}


def drawn(*arguments, stdin):
    return gridray(*arguments, "-o", "-", stdin=stdin).out


class Drawing(CliTest):
    def test_every_generated_kind_and_its_answer_are_well_formed(self):
        kinds = {"turn": "solve", "place": "solve", "ball": "solve", "maze": "route"}
        for kind, command in kinds.items():
            with self.subTest(kind):
                level = gridray("generate", "--kind", kind).out
                answer = "gr-path" if kind == "maze" else "gr-rays"
                self.assertNotIn(answer, layers(drawn("render", "--no-beams", stdin=level)))
                self.assertIn(answer, layers(drawn(command, stdin=level)))

    def test_render_into_a_pipe_gives_svg(self):
        self.assert_answer(gridray("render", stdin=PUZZLE), YES, drawn("trace", stdin=PUZZLE))

    def test_solve_draws_the_solved_board(self):
        solved = gridray("solve", stdin=PUZZLE).out
        self.assertEqual(drawn("solve", stdin=PUZZLE), drawn("render", stdin=solved))

    def test_the_manual_shows_the_pieces_as_they_are_drawn(self):
        board, picture = (ROOT / "docs" / name for name in ("pieces.txt", "pieces.svg"))
        self.assert_answer(gridray("render", board), YES, picture.read_bytes().decode())

    def test_titles_stay_text(self):
        for title in ("</text><script>x()</script>", "]]> &amp; <!-- \"'", "Ünï 光 %s%n"):
            with self.subTest(title):
                svg = drawn("render", stdin=f"name: {title}\n>{'.' * 9}\n")
                self.assertEqual(words(svg), [title])

    def test_a_long_title_is_cut_between_characters(self):
        (title,) = words(drawn("render", stdin=f"name: {'光&' * 90}\n>*\n"))
        self.assertRegex(title, "^(光&){3,20}光?…$")

    def test_the_caption_has_the_stock_and_the_rules(self):
        level = "place: 3 ?, 1 T?!\ntargets: 2\nrules: all-used\nterrain: &=2.5\n>.&\n"
        caption = " ".join(words(drawn("render", stdin=level)))
        for part in ("Place ×3 ×1", "exactly 2 targets", "Use every piece", "& costs 2.5"):
            self.assertIn(part, caption)

    def test_a_path_joins_its_turns_and_hops_between_portals(self):
        shapes = layers(drawn("route", stdin="S.1X1.G\n"))
        self.assertEqual(shapes["gr-path"], "M50 50h200M450 50h200")
        self.assertEqual(shapes["gr-hop"], "M250 50h200")

    def test_a_path_that_falls_short_does_not_move_the_goal(self):
        options = "route --cells walls --from 0,0 --to 3,0 --nearest".split()
        texts = ElementTree.fromstring(drawn(*options, stdin="0,0,1,0\n")).iter(SVG + "text")
        self.assertEqual({text.text: text.get("x") for text in texts}, {"S": "50", "G": "350"})

    def test_an_added_beam_is_drawn(self):
        for options in (["--enter", "0,0,right"], ["--best-entry"]):
            beam = layers(drawn("trace", *options, stdin="..X\n"))["gr-beam"]
            self.assertEqual(beam, "M0 50h228")

    def test_maps_are_drawn(self):
        maps = {"P1 2 1 0 1": [], "0 1\n": ["--cells", "walls"]}
        maps["type octile\nheight 1\nwidth 2\nmap\n.@\n"] = []
        for text, options in maps.items():
            walls = layers(drawn("render", *options, stdin=text))["gr-wall"]
            self.assertEqual(walls, "M100 0H200V100H100z")

    def test_one_case_of_the_ball_format_is_drawn(self):
        for command in ("render", "solve"):
            self.assertIn("case 1 of 2", gridray(command, "-o", "-", stdin=BALL).err)
            self.assertEqual(layers(drawn(command, "--case", 2, stdin=BALL))["gr-beam"][:7],
                             "M50 50h")
            self.assert_refused(gridray(command, "--case", 3, "-o", "-", stdin=BALL), "has 2")
            self.assert_refused(gridray(command, "--case", 1, "-o", "-", stdin=PUZZLE), "ball")


class Files(CliTest):
    def setUp(self):
        self.picture = self.write_file("picture.svg", "old")
        self.folder = self.picture.parent

    def assert_untouched(self):
        self.assertEqual(self.picture.read_text(), "old")
        self.assertEqual(list(self.folder.iterdir()), [self.picture])

    def test_the_answer_and_the_status_stay_as_they_are(self):
        jobs = [("trace", PUZZLE), ("trace --json", ">*\n"), ("solve", PUZZLE), ("solve", ">X*\n"),
                ("solve", BALL), ("route", "S.G\n"), ("route", "SXG\n"), ("route --field", "..G\n")]
        for line, text in jobs:
            with self.subTest(line, text=text):
                self.picture.write_text("old")
                plain = gridray(*line.split(), stdin=text)
                result = gridray(*line.split(), "-o", self.picture, stdin=text)
                self.assertIn(plain.status, (YES, NO))
                self.assert_answer(result, plain.status, plain.out)
                self.assertIn("gr-frame", layers(self.picture.read_bytes()))

    def test_render_prints_nothing(self):
        self.assert_answer(gridray("render", "-o", self.picture, stdin=PUZZLE), YES, "")
        self.assertEqual(self.picture.read_bytes().decode(), drawn("render", stdin=PUZZLE))

    def test_a_stopped_search_draws_nothing(self):
        maze = "S.X..\n..X.G\n.....\n"
        result = gridray("route", "--max-work", 1, "-o", self.picture, stdin=maze)
        self.assert_answer(result, LIMIT, "limit\n")
        self.assert_untouched()

    def test_bad_requests_are_refused_before_the_input_is_read(self):
        mistakes = {
            "render -o a.jpg": ".svg or .png",
            "render -o svg": ".svg or .png",
            "render -o no/such/folder.svg": "cannot write no/such/folder.svg",
            "trace -o a.svg other": "one too many",
            "trace -o - --json": "--json",
            "trace -o - --show": "--show",
            "trace --show --json": "--json",
            "solve -o a.svg --count": "--count",
            "solve --show --hint": "--hint",
            "solve -o a.svg --grade": "--grade",
            "solve --case 1": "--case",
            "route -o a.png --scen rows": "--scen",
        }
        for line, cause in mistakes.items():
            with self.subTest(line):
                self.assert_refused(gridray(*line.split(), "absent"), cause)

    def test_a_grid_too_large_for_svg_is_refused(self):
        board = "SG" + "." * 65535 + "\n"
        for command in ("render", "trace", "solve", "route"):
            self.assert_refused(gridray(command, "-o", self.picture, stdin=board), ".png")
        huge_case = "1  9000 9000  0 0 0  0 3 2  0"
        self.assert_refused(gridray("solve", "-o", self.picture, stdin=huge_case), ".png")
        self.assert_untouched()

    def test_the_input_is_never_replaced(self):
        level = self.write_file("level.svg", PUZZLE)
        link = level.with_name("link.png")
        link.symlink_to(level)
        for target in (level, link):
            self.assert_refused(gridray("render", level, "-o", target), "is the input")
        with level.open() as stream:
            done = subprocess.run([PROGRAM, "solve", "-o", level], stdin=stream,
                                  capture_output=True)
        self.assertEqual(done.returncode, BAD_INPUT)
        self.assertEqual(level.read_text(), PUZZLE)

    def test_the_image_of_a_ros_map_is_never_replaced(self):
        image = self.write_file("room.png", "P1 2 1 0 1")
        yaml = image.with_name("room.yaml")
        yaml.write_text("image: room.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
                        "occupied_thresh: 0.65\nfree_thresh: 0.2\n")
        result = gridray("render", yaml, "-o", image)
        if "GRIDRAY_FORMATS" in result.err:
            self.skipTest("this build reads no ROS maps")
        self.assert_refused(result, "is the input")
        self.assertEqual(image.read_text(), "P1 2 1 0 1")

    def test_a_failed_write_keeps_the_old_file_and_the_answer(self):
        result = gridray_on_a_full_disk(100, "trace", "-o", self.picture, stdin=">*\n")
        self.assert_answer(result, BAD_INPUT, "True\n")
        self.assertIn(f"cannot write {self.picture}", result.err)
        self.assert_untouched()


if __name__ == "__main__":
    main()
