"""PNG pictures, decoded here without libpng."""

import struct
import zlib

from harness import YES, CliTest, gridray, main

WHITE, WALL, BEAM, PATH = 0xFFFFFF, 0x414B5C, 0xE5391F, 0x0B63C5


class Image:
    def __init__(self, data):
        assert data.startswith(b"\x89PNG\r\n\x1a\n")
        chunks, at = {}, 8
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            end = at + 8 + size
            assert zlib.crc32(data[at + 4:end]) == int.from_bytes(data[end:end + 4], "big")
            chunks[kind] = chunks.get(kind, b"") + data[at + 8:end]
            at = end + 4
        self.width, self.height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
        self.rows = zlib.decompress(chunks[b"IDAT"])
        self.stride = 1 + 3 * self.width
        assert (depth, kind, len(self.rows)) == (8, 2, self.stride * self.height)
        assert b"IEND" in chunks and not any(self.rows[::self.stride])

    def colour(self, x, y):
        at = y * self.stride + 1 + 3 * x
        return int.from_bytes(self.rows[at:at + 3], "big")

    def grey(self, x, y):
        red, green, blue = self.colour(x, y).to_bytes(3, "big")
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def field_of(width, height):
    return [["."] * width for _ in range(height)]


def text_of(rows):
    return "".join("".join(row) + "\n" for row in rows)


class Png(CliTest):
    def draw(self, *arguments, stdin):
        path = self.write_file("picture.PNG", "")
        result = gridray(*arguments, "-o", path, stdin=stdin)
        if "GRIDRAY_FORMATS" in result.err:
            self.skipTest("this build writes no PNG")
        self.assertEqual(result.status, YES, result.err)
        return Image(path.read_bytes())

    def test_a_small_board_has_its_pieces_and_beams(self):
        image = self.draw("trace", stdin=">.\\.\nX.*.\n")
        self.assertEqual((image.width, image.height), (256, 128))
        self.assertEqual(image.colour(80, 32), BEAM)
        self.assertEqual(image.colour(224, 32), WHITE)
        self.assertEqual(image.colour(32, 96), WALL)
        self.assertLess(image.grey(160, 96), 60)
        dark = self.draw("render", "--no-beams", stdin=">.\\.\nX.*.\n")
        self.assertEqual((dark.colour(80, 32), dark.colour(160, 96)), (WHITE, WHITE))

    def test_a_large_board_has_a_colour_for_each_cell(self):
        rows = field_of(800, 3)
        rows[1][0], rows[1][500] = ">", "X"
        image = self.draw("trace", stdin=text_of(rows))
        self.assertEqual((image.width, image.height), (1600, 6))
        for y in (2, 3):
            self.assertEqual([image.colour(x, y) for x in range(2, 1600)],
                             [BEAM] * 998 + [WALL] * 2 + [WHITE] * 598)

    def test_the_path_is_painted_along_its_cells_only(self):
        rows = field_of(900, 200)
        rows[0][0], rows[199][899] = "S", "G"
        for y in range(150):
            rows[y][300] = "X"
        path = gridray("route", "--json", stdin=text_of(rows)).json["path"]
        image = self.draw("route", stdin=text_of(rows))
        clear_of_signs = path[40:-40]
        self.assertEqual({image.colour(x, y) for x, y in clear_of_signs}, {PATH})
        self.assertNotIn(PATH, {image.colour(x, y - 8) for x, y in clear_of_signs if y > 8})
        self.assertEqual(image.colour(300, 10), WALL)

    def test_heat_darkens_with_the_cost_and_stands_out_in_grey(self):
        image = self.draw("route", "--field", stdin="G" + "." * 897 + "X.\n")
        greys = [image.grey(x, 0) for x in range(47, 898, 50)]
        for near, far in zip(greys, greys[1:]):
            self.assertGreater(near - far, 3)
        wall, no_way = image.grey(898, 0), image.grey(899, 0)
        self.assertGreater(greys[-1] - wall, 50)
        self.assertGreater(no_way - greys[0], 25)

    def test_the_margin_is_lighter_than_walls(self):
        table = ",".join("1" if x == 450 else "0" for x in range(900))
        options = "route --cells walls --from 0,0 --to 9,0 --radius 2".split()
        image = self.draw(*options, stdin=table)
        self.assertEqual((image.colour(450, 0), image.colour(453, 0)), (WALL, WHITE))
        self.assertTrue(image.grey(450, 0) + 50 < image.grey(452, 0) < 205)

    def test_a_very_long_map_is_shrunk(self):
        image = self.draw("render", stdin=text_of(["X" * 10001 + "." * 10000] * 4))
        self.assertEqual((image.width, image.height), (6667, 2))
        self.assertEqual((image.colour(3332, 1), image.colour(3334, 1)), (WALL, WHITE))
        self.assertNotIn(image.colour(3333, 1), (WALL, WHITE))


if __name__ == "__main__":
    main()
