/* The few letters that pieces carry, as pen strokes, so that a PNG needs no font. */
#include "render/canvas.h"

/* Each letter is followed by its points: x from 0 to 6, and y from 0 to 8. A comma lifts the pen.
 */
static const char *const letter_strokes[] = {
    "0 20 40 62 66 48 28 06 02 20",
    "1 12 30 38,18 58",
    "2 02 11 20 40 61 63 08 68",
    "3 01 20 40 61 62 44 24,44 65 67 48 28 07",
    "4 58 50 06 66",
    "5 60 10 04 23 43 65 66 48 28 07",
    "6 50 30 11 04 06 28 48 67 65 43 23 04",
    "7 00 60 28",
    "8 24 12 11 20 40 51 52 44 24 05 07 28 48 67 65 44",
    "9 18 38 57 64 62 40 20 01 03 25 45 64",
    "D 00 30 51 63 65 57 38 08 00",
    "F 60 00 08,04 44",
    "G 61 40 20 02 06 28 48 67 64 34",
    "I 10 50,30 38,18 58",
    "J 50 56 38 28 06",
    "K 00 08,60 05,24 68",
    "L 10 18 68",
    "M 08 00 35 60 68",
    "N 08 00 68 60",
    "O 20 40 62 66 48 28 06 02 20",
    "Q 20 40 62 66 48 28 06 02 20,46 69",
    "S 61 40 20 01 03 65 67 48 28 07",
    "U 00 06 28 48 66 60",
    "V 00 38 60",
    "W 00 18 33 58 60",
    "Y 00 34 60,34 38",
    "Z 00 60 08 68",
    "? 11 20 40 51 53 34 35,38 38",
    "! 30 35,38 38",
};

static gr_spot stroke_point(const char *digits, gr_spot centre, double size) {
    return (gr_spot){centre.x + (digits[0] - '3') * size * 0.07,
                     centre.y + (digits[1] - '4') * size * 0.078};
}

void gr_paint_letter(gr_canvas *canvas, const char *letter, gr_spot centre, double size,
                     uint32_t colour) {
    for (size_t i = 0; i < GR_COUNT(letter_strokes); i++) {
        if (letter_strokes[i][0] != letter[0])
            continue;
        for (const char *point = letter_strokes[i] + 2; point[2]; point += 3)
            if (point[2] == ' ')
                gr_paint_line(canvas, stroke_point(point, centre, size),
                              stroke_point(point + 3, centre, size), size * 0.14, colour);
    }
}
