"""gridray route on images, ROS maps and tables."""

import math
import random
import struct
import zlib

from harness import NO, SHARED, YES, CliTest, gridray, main, needs_shared

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
# The first column and row of each pass, and its steps.
ADAM7 = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
)


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def packed_row(pixels, depth):
    bits = "".join(f"{sample:0{depth}b}" for pixel in pixels for sample in pixel)
    bits += "0" * (-len(bits) % 8)
    return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")


def png(rows, colour, depth=8, interlaced=False, extra=b"", size=None):
    """Each pixel is a tuple of samples. `size` is what the header claims."""
    width, height = size or (len(rows[0]), len(rows))
    data = b"".join(
        packed_row(row[x::dx], depth)
        for x, y, dx, dy in (ADAM7 if interlaced else [(0, 0, 1, 1)])
        for row in rows[y::dy]
        if row[x::dx]
    )
    header = struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlaced)
    chunks = chunk(b"IHDR", header), extra, chunk(b"IDAT", zlib.compress(data)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def field(*options, stdin=""):
    result = gridray("route", "--field", "--json", *options, stdin=stdin)
    return result.json["field"] if result.out else result.err


class Png(CliTest):
    def test_every_colour_type_and_depth_reads_as_the_same_table(self):
        chance = random.Random(1)
        walls = [[x + y > 1 and chance.random() < 0.2 for x in range(13)] for y in range(11)]
        table = "\n".join(",".join(str(int(wall)) for wall in row) for row in walls)
        expected = field("--to", "0,0", "--cells", "walls", stdin=table)
        self.assertIsNotNone(expected[-1][-1])
        kinds = [(PALETTE, depth, (1,), (0,)) for depth in (1, 2, 4, 8)]
        for depth in (1, 2, 4, 8, 16):
            light, full = 1 << depth - 1, (1 << depth) - 1
            dark = light - 1
            kinds.append((GREY, depth, (dark,), (light,)))
            if depth >= 8:
                kinds.append((RGB, depth, (full, 0, full), (0, full, 0)))
                kinds.append((GREY_ALPHA, depth, (dark, full), (0, 0)))
                kinds.append((RGBA, depth, (0, 0, 0, full * 3 // 4), (0, 0, 0, full // 4)))
        # Both entries are black, and the first is transparent.
        palette = chunk(b"PLTE", bytes(6)) + chunk(b"tRNS", b"\0")
        for colour, depth, wall, floor in kinds:
            rows = [[wall if blocked else floor for blocked in row] for row in walls]
            for interlaced in (False, True):
                with self.subTest(colour=colour, depth=depth, interlaced=interlaced):
                    extra = palette if colour == PALETTE else b""
                    image = png(rows, colour, depth, interlaced, extra)
                    self.assertEqual(field("--to", "0,0", stdin=image), expected)

    def test_an_interlaced_image_too_narrow_for_some_passes(self):
        image = png([[(255,)], [(255,)], [(0,)]], GREY, interlaced=True)
        self.assertEqual(field("--to", "0,0", stdin=image), [[0], [1], [None]])

    def test_false_sizes_and_damage_are_refused(self):
        pixel = [[(0,)]]
        for image, cause in (
            (png(pixel, GREY, size=(65536, 65536)), "too large"),
            (png(pixel, GREY, size=(16000, 16000)), "cannot hold"),
            (png(pixel, GREY, size=(1, 2)), "damaged"),
            (png(pixel, GREY)[:45], "cut short"),
        ):
            with self.subTest(cause):
                self.assert_refused(gridray("route", stdin=image), cause)


class Ros(CliTest):
    def write_map(self, image, more="", free_thresh=0.196):
        path = self.write_file(
            "lab.yaml",
            "image: lab.img\nresolution: 0.05\norigin: [-0.1, 1, 0]\nnegate: 0\n"
            f"occupied_thresh: 0.65\nfree_thresh: {free_thresh}\n" + more,
        )
        path.with_suffix(".img").write_bytes(image)
        return path

    def test_points_and_costs_are_in_metres_and_y_goes_up(self):
        path = self.write_map(b"P2 3 2 255  254 254 254  254 0 205")
        ends = "--from", "-0.1,1.01", "--to", "0.04,1.09"
        turns = [[-0.075, 1.025], [-0.075, 1.075], [0.025, 1.075]]
        cells = [*turns[:2], [-0.025, 1.075], turns[2]]
        result = gridray("route", path, *ends, "--json")
        self.assert_fields(result, YES, cost=0.15, path=cells, turns=turns)
        text = "cost 0.15\n-0.075,1.025\n-0.075,1.075\n0.025,1.075\n"
        self.assert_answer(gridray("route", path, *ends), YES, text)
        expected = [[0.1, 0.05, 0], [0.15, None, 0.05]]
        self.assertEqual(field(path, *ends[2:], "--unknown", "free"), expected)

    def test_the_radius_is_in_metres_and_includes_its_end(self):
        path = self.write_map(b"P1 6 1 100000")
        expected = [[None, None, None, None, 0.05, 0]]
        self.assertEqual(field(path, "--to", "0.17,1", "--radius", 0.15), expected)

    def test_a_pixel_that_is_not_opaque_is_unknown(self):
        image = png([[(0, 255), (99, 254), (99, 255)]], GREY_ALPHA)
        goal = "--to", "0.01,1"
        scale = self.write_map(image, "mode: scale")
        self.assertEqual(field(scale, *goal), [[None, None, 0]])
        self.assertEqual(field(scale, *goal, "--unknown", "free"), [[None, 0.234, 0]])
        self.assertEqual(field(self.write_map(image, "mode: raw"), *goal), [[0.496, 0.248, 0]])

    def test_205_is_unknown_in_an_image_of_the_savers_greys(self):
        for last, reach in (254, None), (255, None), (250, 0.1):
            greys = [[254, 205, 254], [0, 0, 0], [0, 0, last]]
            images = [b"P5 3 3 255\n" + bytes(sum(greys, []))]
            for colour, depth, pixel in ((GREY, 8, lambda g: (g,)), (RGB, 8, lambda g: (g,) * 3),
                                         (GREY, 16, lambda g: (g * 257,)),
                                         (GREY_ALPHA, 8, lambda g: (g, 255))):
                rows = [list(map(pixel, row)) for row in greys]
                images += [png(rows, colour, depth, interlaced) for interlaced in (False, True)]
            for image in images:
                for mode in "trinary", "scale":
                    with self.subTest(image=image, mode=mode):
                        path = self.write_map(image, f"mode: {mode}", free_thresh=0.25)
                        goal = "--to", "-0.09,1.11"
                        self.assertEqual(field(path, *goal)[0][2], reach)
                        self.assertEqual(field(path, *goal, "--unknown", "free")[0][2], 0.1)

    def test_under_scale_the_length_is_beside_the_cost(self):
        path = self.write_map(b"P2 3 1 255 254 147 254", "mode: scale")
        ends = "--from", "-0.1,1", "--to", "0,1"
        self.assert_fields(gridray("route", path, *ends, "--json"), YES, cost=0.2, length=0.1)

    def test_an_image_that_is_not_at_its_path_is_looked_for_beside_the_file(self):
        path = self.write_map(b"P1 2 1 00")
        for folder in "/home/robot/maps/", "C:\\maps\\", "../maps/":
            with self.subTest(folder):
                moved = path.with_name("moved.yaml")
                moved.write_text(path.read_text().replace("image: ", f"image: {folder}"))
                self.assertEqual(field(moved, "--to", "-0.1,1"), [[0, 0.05]])

    def test_a_point_off_the_map_is_told_the_size_and_extent(self):
        result = gridray("route", self.write_map(b"P1 3 1 000"), "--from", "0,0", "--to", "0,1")
        self.assert_refused(result, "3x1")
        self.assertIn("x -0.1 to 0.05 and y 1 to 1.05", result.err)

    def test_errors_name_the_image(self):
        path = self.write_map(b"P1 3 1\n0x0")
        self.assert_refused(gridray("route", path), f"{path}:1:8: lab.img:2:2: ")
        path.with_suffix(".img").unlink()
        self.assert_refused(gridray("route", path), "cannot read the image 'lab.img'")
        path.with_suffix(".img").mkdir()
        self.assert_refused(gridray("route", path), "no regular file")

    @needs_shared
    def test_real_maps_route_between_two_open_cells(self):
        for name, start, goal in (
            ("map", (-1.975, 0.025), (2.025, 0.525)),
            ("depot", (2.025, 2.025), (28.025, 13.025)),
            ("warehouse", (0.005, 0.005), (-12.025, 20.015)),
            ("willow-2010-02-18-0.10", (20.05, 20.05), (40.05, 45.05)),
        ):
            with self.subTest(name):
                ends = "--from", "%s,%s" % start, "--to", "%s,%s" % goal
                result = gridray("route", SHARED / "maps" / "ros" / f"{name}.yaml", *ends, "--json")
                self.assert_fields(result, YES, status="found")
                path = result.json["path"]
                self.assertEqual((tuple(path[0]), tuple(path[-1])), (start, goal))
                self.assertAlmostEqual(result.json["cost"], sum(map(math.dist, path, path[1:])))

    @needs_shared
    def test_unknown_cells_block_unless_they_are_called_free(self):
        folder = SHARED / "maps" / "ros"
        ends = "--from", "-9,-9", "--to", "-8,-9", "--json"
        result = gridray("route", folder / "map.yaml", *ends)
        self.assert_fields(result, NO, status="start-blocked")
        self.assertIn("--unknown free", result.err)
        result = gridray("route", folder / "map.yaml", *ends, "--unknown", "free")
        self.assert_fields(result, YES, cost=1)


class Tables(CliTest):
    def test_the_meaning_of_numbers_must_be_given(self):
        for table in ("0,1\n0,0\n", "0 1\n0 0\n", "1\t1\n1\t1\n", "[[0]]"):
            with self.subTest(table):
                self.assert_refused(gridray("route", "--to", "0,0", stdin=table), "--cells walls")

    def test_integers_are_a_table_or_a_board_as_the_options_say(self):
        ends = "--from", "0,0", "--to", "3,0", "--json"
        self.assert_fields(gridray("route", *ends, stdin="1 2 2 1"), YES, cost=0)
        result = gridray("route", *ends, "--cells", "costs", stdin="1 2 2 1")
        self.assert_fields(result, YES, cost=5)
        result = gridray("route", *ends, "--legend", "0=., 1=#", stdin="0 0 0 0 1")
        self.assert_fields(result, YES, cost=3)

    def test_a_title_is_named_and_a_mistyped_table_is_no_board(self):
        options = "route", "--cells", "walls", "--field", "--to", "0,0"
        result = gridray(*options, stdin="Ground floor\n0;0;1\n".encode("utf-16"))
        self.assert_answer(result, YES, "0,1,inf\n")
        self.assertIn("Ground floor", result.err)
        self.assert_refused(gridray(*options, stdin="0 0\n0 O\n"), ":2:3: expected a number")

    def test_a_row_past_the_limit(self):
        row = "0," * 1_000_000 + "0"
        for table in (row, f"[[{row}]]"):
            self.assert_refused(gridray("route", "--cells", "walls", stdin=table), "too large")


if __name__ == "__main__":
    main()
