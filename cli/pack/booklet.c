#include "booklet.h"

#include <inttypes.h>

static const struct {
    const char *title, *rules;
} sheet_words[] = {
    [GRIDRAY_KIND_TURN] = {"Turn the mirrors",
                           "Turn the ringed mirrors so that the beam passes through every target. "
                           "A mirror reflects on both sides, and some are not needed."},
    [GRIDRAY_KIND_PLACE] =
        {"Place the mirrors",
         "Draw mirrors on empty cells, no more than the stock shows, so that "
         "the beam passes through every target. A mirror reflects on both sides."},
    [GRIDRAY_KIND_BALL] = {"Roll the ball",
                           "Turn the triangles so that the ball leaves the red hole, meets every "
                           "triangle, and drops into the opening of the blue hole. A slope turns "
                           "it aside, and a flat side sends it back."},
    [GRIDRAY_KIND_MAZE] = {"Mazes", "Find the way from the start to the goal."}};

/* The heights are such that whole rows fill a page of A4 or of Letter. */
static const char sheet_style[] =
    "@page { margin: 14mm }\n"
    "body { font: 10.5pt/1.35 system-ui, sans-serif; color: #1c2330; background: #fff;\n"
    "  max-width: 182mm; margin: 8mm auto; padding: 0 4mm }\n"
    "@media print { body { margin: 0 auto; padding: 0 } }\n"
    "h1, h2 { font-size: 17pt; margin: 0 0 1mm }\n"
    "h2 { break-before: page }\n"
    "p { margin: 0 0 4mm }\n"
    "section { margin-bottom: 8mm; font-size: 0 }\n"
    "figure { display: inline-block; vertical-align: top; box-sizing: border-box; margin: 0;\n"
    "  width: calc(100% / var(--across)); padding: 2mm 3mm; font-size: 10.5pt;\n"
    "  break-inside: avoid }\n"
    "figcaption { display: flex; justify-content: space-between; margin-bottom: 1mm;\n"
    "  border-bottom: 0.3mm solid #c8ccd4 }\n"
    "svg { display: block; width: 100%; height: auto; max-height: var(--tallest);\n"
    "  overflow: visible }\n";

void sheet_begin(FILE *sheet, gridray_level_kind kind, gridray_point size) {
    enum { MOST_CELLS_IN_HALF_A_PAGE = 16, MOST_IN_A_MAZE = 41 };
    int most = kind == GRIDRAY_KIND_MAZE ? MOST_IN_A_MAZE : MOST_CELLS_IN_HALF_A_PAGE;
    bool large = size.x > most || size.y > most;
    fprintf(sheet,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<style>\n%s"
            ".puzzles { --across: %d; --tallest: %dmm }\n"
            ".solutions { --across: %d; --tallest: %dmm }\n"
            "</style>\n</head>\n<body>\n<h1>%s</h1>\n<p>%s%s</p>\n<section class=\"puzzles\">\n",
            sheet_words[kind].title, sheet_style, large ? 1 : 2, large ? 205 : 98, large ? 2 : 4,
            large ? 98 : 46, sheet_words[kind].title, sheet_words[kind].rules,
            kind == GRIDRAY_KIND_MAZE ? "" : " Each puzzle has exactly one solution.");
}

void sheet_add_puzzle(FILE *sheet, uint64_t number, int difficulty, const char *svg) {
    enum { HARDEST = 5 };
    fprintf(sheet,
            "<figure><figcaption><b>%" PRIu64 "</b>"
            "<span role=\"img\" aria-label=\"difficulty %d of %d\">",
            number, difficulty, HARDEST);
    for (int dot = 1; dot <= HARDEST; dot++)
        fputs(dot <= difficulty ? "●" : "○", sheet);
    fprintf(sheet, "</span></figcaption>\n%s</figure>\n", svg);
}

void sheet_begin_solutions(FILE *sheet) {
    fputs("</section>\n<h2>Solutions</h2>\n<section class=\"solutions\">\n", sheet);
}

void sheet_add_solution(FILE *sheet, uint64_t number, const char *svg) {
    fprintf(sheet, "<figure><figcaption><b>%" PRIu64 "</b></figcaption>\n%s</figure>\n", number,
            svg);
}

void sheet_end(FILE *sheet) {
    fputs("</section>\n</body>\n</html>\n", sheet);
}
