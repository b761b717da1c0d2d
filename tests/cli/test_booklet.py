"""What a pack's index.html tells a player. print_booklet.py tests how it prints."""

import re
import tempfile
from pathlib import Path

from booklet import Booklet, words
from harness import SHARED, YES, CliTest, gridray, main, needs_shared

EASY = "> ?\n. *\n"
ONE_WAY = "piece: W right=up down=left up=up left=left\n. . * .\nA> * W? <\n"
LAMP = "piece: W up=light right=up+down down=absorb left=stop emit=left\ntargets: 1\n* . W?\n"
BASICS = ["Emitter", "Target"]
# Levels, each with the entries of its key. Between them they have every entry.
KEYS = {
    EASY: [*BASICS, "Mirror", "Blank ring"],
    "legend: o=1, x=*\n> o @ o x\n": [*BASICS, "Wall", "Portal"],
    "> | .\n. * !\n": [*BASICS, "Splitter", "Mine"],
    "> _ S *\n": [*BASICS, "Crossed cell", "Marked floor"],
    "rules: all-used\nR> A?\n. H^\n":
        ["Red hole", "Blue hole", "Triangle", "Ring for a triangle", "Use every piece"],
    "rules: no-leaks\ntargets: 2\nplace: 1 B?\n> C? . T<!\n. . T^ .\n":
        ["Emitter", "Target mirror", "Half mirror", "Gate", "Ring with a sign", "Pieces to place",
         "Number of targets", "Marked target", "No leaks"],
    "rules: all-used no-leaks\ntargets: 1\nplace: 1 ?\n> . *\n. *! .\n. ^ .\n":
        [*BASICS, "Mirror", "Pieces to place", "Number of targets", "Marked target",
         "Use every piece", "No leaks"],
    "piece: D up=up down=down left=left right=right\n" + ONE_WAY:
        [*BASICS, "Triangle", "Ring with a sign", "Piece W"],
    "terrain: ~=3\nS~1#1G\n": ["Maze", "Portal in a maze", "Terrain"],
    "layout: hex-odd-r\nwrap: x\nlink: 0,0,2,0,1\nforbid: 2,0,3,0\nS#.G\n":
        ["Maze", "Hexes", "Joined edges", "Arrow", "Fence"],
}


def cells_with(figure, ink):
    """The cells in which shapes of that ink start."""
    starts = (start for path in figure.findall(f"svg/g/path[@class='gr-{ink}']")
              for start in re.findall(r"M(\d+) (\d+)", path.get("d")))
    return sorted({(int(x) // 100, int(y) // 100) for x, y in starts})


def lightness(colour):
    return sum(bytes.fromhex(colour[1:])) / 3 / 255


def empty_board(width, height):
    return ">*" + "." * (width - 2) + "\n" + ("." * width + "\n") * (height - 1)


class BookletTest(CliTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.out = Path(folder.name) / "book"

    def make(self, command, *arguments):
        result = gridray(command, "--out", self.out, "--force", *arguments)
        self.assertEqual(result.status, YES, result.err)
        return Booklet(self.out)

    def booklet(self, *arguments):
        """An argument that ends a line is the text of a level."""
        return self.make("pack", *(self.write_file("level", argument)
                                   if argument.endswith("\n") else argument
                                   for argument in arguments))

    def awkward_booklet(self):
        long = "Wide WORDS " * 30
        sizes = [(2, 1), (13, 13), (14, 14), (3, 90), (200, 2), (128, 128)]
        return self.booklet("--title", long, "--chapter", long, empty_board(20, 40), *KEYS,
                            "--chapter", "Names", *[f"name: {long}\n{empty_board(7, 7)}"] * 7,
                            "--chapter", "Sizes", *(empty_board(*size) for size in sizes))


class Key(BookletTest):
    def test_it_has_just_what_occurs_and_its_verdicts_come_out_as_meant(self):
        for level, expected in KEYS.items():
            key = self.booklet(level).key
            self.assertEqual(list(key), expected, level)
            for name, entry in key.items():
                labels = [words(label) for label in entry.iter("figcaption")]
                self.assertIn(labels, [[], ["wrong", "right"], ["puzzle", "solution"]], name)
                self.assertTrue(cells_with(entry.findall("div/figure")[-1], "beam") or
                                cells_with(entry.findall("div/figure")[-1], "path"), name)

    def test_entries_come_as_the_puzzles_need_them(self):
        self.assertEqual(list(self.booklet(EASY, "> 1 @ 1 *\n", "R> *\n").key),
                         [*KEYS[EASY], "Wall", "Portal", "Red hole"])

    def test_a_piece_of_the_users_own_is_told_from_its_definition(self):
        booklet = self.booklet(ONE_WAY, LAMP, ONE_WAY)
        self.assertIn("from below goes straight on; one from the left turns to go up; one from "
                      "above turns to go left; one from the right goes straight on.",
                      words(booklet.key["Piece W"]))
        self.assertRegex(words(booklet.key["Piece W (2)"]),
                         "sends a beam left.*below lights it and ends.*left splits to go up and "
                         "down.*above is taken in.*right meets a dead end")
        self.assertEqual(["Here W is piece W (2)" in goal for goal in booklet.goals],
                         [False, True, False])

    def test_a_ball_is_not_called_a_beam(self):
        self.assertNotIn("beam", words(self.make("generate", "--kind", "ball").root.find("body")))


class Puzzles(BookletTest):
    def test_each_states_its_goal(self):
        for level, goal in [
            (EASY, "Draw mirrors in the rings to light every target."),
            ("place: 1 ?\n> . !\n. * .\n", "Place mirrors to light every target. Touch no mine."),
            ("targets: 1\nrules: no-leaks\n> ? T<\n. T^! .\n",
             "Draw mirrors in the rings to light exactly 1 target, with every marked one among "
             "them. No leaks."),
            ("1 3 3 2 0 0 0 2 3 1 2 2 4\n",
             "Draw triangles in the rings to roll the ball into the blue hole. Use every piece."),
            ("S.\n#G\n", "Find a way from S to G."),
            ("S#\n#G\n",
             "Find a way from S to G. You may step diagonally, even between two walls."),
            ("moves: 4\nterrain: &=2.5\nS&G\n",
             "Find the cheapest way from S to G. A step onto & costs 2.5."),
        ]:
            self.assertEqual(self.booklet(level).goals, [goal])

    def test_a_piece_is_announced_where_it_first_occurs(self):
        portal = "> 1 . 1 ?\n. . . . *\n"
        goals = self.booklet(EASY, portal, portal).goals
        self.assertEqual([goal.partition("New: ")[2] for goal in goals],
                         ["", "Portal (see the key).", ""])

    def test_the_stock_is_shown_with_what_must_be_used(self):
        for headers, expected in [("place: 2 ?, any B?", "Place up to 2× any number of"),
                                  ("place: 1 ?\nrules: all-used", "Place 1×")]:
            stock = self.booklet(f"{headers}\n> .\n. *\n").puzzles[0].find("p[@class='stock']")
            self.assertEqual(words(stock), expected)
            self.assertEqual(next(stock.iter("svg")).get("aria-label"), "mirror")

    def test_a_ring_hides_how_its_piece_starts(self):
        pages = set()
        for mirror, triangle in [("?", "A?"), ("/?", "A>?"), ("\\?", "Av?")]:
            booklet = self.booklet(f"> {mirror} .\n. {triangle} *\n")
            picture = booklet.puzzles[0].find("svg")
            pages.add(tuple(path.get("d") for path in picture.iter("path")))
            self.assertEqual(cells_with(booklet.puzzles[0], "blank"), [(1, 0), (1, 1)])
            self.assertEqual(len(picture.findall("g[@class='signs']//*[@class='gr-body']")), 1)
        self.assertEqual(len(pages), 1)

    def test_a_solution_frames_the_answer_and_fades_what_was_given(self):
        solution = self.booklet("place: 1 ?\n> \\ . ?\n@ ? . @\n? @ * @\n").solutions[0]
        self.assertEqual(cells_with(solution, "answer"), [(1, 1), (2, 1)])
        self.assertEqual(cells_with(solution, "blank"), [(0, 2), (3, 0)])
        given, drawn = solution.findall("svg/g/path[@class='gr-bar']")
        self.assertEqual((given.get("d").count("M"), drawn.get("d").count("M")), (1, 2))
        self.assertGreater(lightness(given.get("stroke")), lightness(drawn.get("stroke")) + 0.4)

    def test_numbers_stand_in_place_of_ids(self):
        booklet = self.make("generate", "--count", 3, "--first", 99, "--difficulty", 1)
        for figures in (booklet.puzzles, booklet.solutions):
            self.assertEqual([figure.findtext("figcaption/b") for figure in figures],
                             ["99", "100", "101"])
        self.assertNotRegex(words(booklet.root), r"g\d-")
        names = ["g1-turn-9x9-d3-7", "g2-the-end", "g1-turn-9x9-d3-7 again"]
        self.assertEqual(self.booklet(*(f"name: {name}\n{EASY}" for name in names)).names,
                         ["", *names[1:]])

    def test_the_users_text_stays_text(self):
        text = "</title></style><script>1 &lt; 2 \"%s\" <!-- 光"
        booklet = self.booklet("--title", text, "--chapter", text, f"name: {text}\n{EASY}")
        self.assertEqual([booklet.root.findtext("head/title"), booklet.title, *booklet.names,
                          words(booklet.pages[2].find("header/h2"))], [text] * 4)
        self.assertIsNone(booklet.root.find(".//script"))


class Pages(BookletTest):
    def test_pages_are_numbered_and_the_contents_point_to_them(self):
        booklet = self.awkward_booklet()
        self.assertEqual([page.findtext("footer/b") for page in booklet.pages],
                         [str(n + 1) for n in range(len(booklet.pages))])
        lines = booklet.root.findall(".//a[@class='contents']")
        self.assertEqual([line.findtext("span") for line in lines],
                         [None, "puzzles 1 to 11", "puzzles 12 to 18", "puzzles 19 to 24", None])
        for line in lines:
            page = booklet.pages[int(line.findtext("b")) - 1]
            self.assertEqual(page.findtext("header/h2"), line.findtext("bdi"))

    def test_the_last_two_pages_of_a_chapter_share_its_puzzles(self):
        for count, expected in [(6, [6]), (7, [4, 3]), (9, [6, 3]), (13, [6, 4, 3])]:
            pages = self.booklet("--chapter", "One", *[empty_board(6, 6)] * count).pages
            puzzles = [len(page.findall(".//figure[@class='puzzle']")) for page in pages]
            self.assertEqual([count for count in puzzles if count], expected)

    @needs_shared
    def test_real_cards_make_a_booklet(self):
        cards = sorted(SHARED.glob("levels/*cards/*.txt"))
        booklet = self.make("pack", *cards)
        self.assertEqual(len(booklet.solutions), len(cards))
        self.assertIn("each with exactly one solution", words(booklet.pages[0]))


if __name__ == "__main__":
    main()
