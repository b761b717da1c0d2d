"""Files and level IDs that were saved with release 1.0 mean what they meant then.

Add to tests/compat/ freely, but never change what is there, or what is expected of it here.
"""

import hashlib

from harness import NO, ROOT, YES, CliTest, gridray, main

COMPAT = ROOT / "tests" / "compat"
LEVELS = COMPAT / "levels"

# A file, its command, and the exit status and JSON fields that it gives. Where several answers are
# equally right, only what they share is listed.
ANSWERS = [
    ("classic.txt", "trace", YES, dict(targets=3, lit=3, cells=13)),
    ("optics.txt", "trace", NO, dict(targets=5, lit=4, cells=12, dark=[[2, 2]])),
    ("triangles.txt", "trace", YES, dict(lit=1, cells=7)),
    ("legend.txt", "trace", YES, dict(lit=1, cells=4)),
    ("mine.txt", "trace", NO, dict(lit=1, cells=2)),
    ("card.txt", "solve --count", YES, dict(count=1)),
    ("place.txt", "solve --count", YES, dict(count=1, board="> . \\\n* _ /\n")),
    ("turn.txt", "solve --count", YES, dict(count=1)),
    ("turnable.txt", "solve --count", YES, dict(count=1)),
    ("generated.txt", "solve --count", YES, dict(count=1)),
    ("open.txt", "solve --count", YES, dict(count=2)),
    ("corner.txt", "route", YES, dict(cost=4)),
    ("maze.txt", "route", YES, dict(cost=4)),
    ("terrain.txt", "route", YES, dict(cost=2.5)),
    ("shut.txt", "route", NO, dict(status="unreachable")),
    ("small.map", "route --from 0,0 --to 3,0", YES, dict(cost=5)),
    ("room.yaml", "route --from 0.25,0.75 --to 1.25,0.75", YES, dict(cost=2)),
    ("costs.csv", "route --cells costs --moves 4 --from 0,0 --to 2,0", YES, dict(cost=4)),
    ("walls.json", "route --cells walls --from 0,0 --to 2,0", YES, dict(cost=4)),
]


class SavedFiles(CliTest):
    def test_levels_and_maps(self):
        for name, command, status, fields in ANSWERS:
            with self.subTest(name):
                result = gridray(*command.split(), "--json", LEVELS / name)
                self.assert_fields(result, status, **fields)

    def test_the_ball_format(self):
        self.assert_answer(gridray("solve", LEVELS / "ball.txt"), YES, "2 2 1\n\nno solution\n\n")

    def test_a_scenario(self):
        result = gridray("route", "--json", LEVELS / "small.map", "--scen", LEVELS / "small.scen")
        self.assert_fields(result, YES, mismatches=0, costs=[5])


class SavedIds(CliTest):
    def test_each_id_makes_the_level_that_it_first_made(self):
        lines = (COMPAT / "ids.txt").read_text().splitlines()
        self.assertTrue(lines)
        for checksum, level_id in map(str.split, lines):
            with self.subTest(level_id):
                result = gridray("generate", "--id", level_id)
                self.assertEqual(result.status, YES, result.err)
                self.assertEqual(hashlib.sha256(result.out.encode()).hexdigest(), checksum)


if __name__ == "__main__":
    main()
