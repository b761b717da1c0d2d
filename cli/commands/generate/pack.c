/* Writes a pack: each level as text and as a picture, the sheet, and the data. */
#include "generate.h"
#include "pack_sheet.h"

/* NULL after reporting an error. */
static char *picture_of_text(session *s, const char *text, uint32_t flags) {
    gridray_board *board = board_of_text(s, text);
    char *svg = board ? gridray_render_svg(s->context, board, NULL, 0, flags) : NULL;
    if (board && !svg)
        conclude(s, GRIDRAY_FAILED);
    gridray_board_free(board);
    return svg;
}

static bool draft_text(pack_folder *folder, const char *name, const char *text) {
    FILE *draft = pack_draft_open(folder, name);
    if (draft)
        fputs(text, draft);
    return draft && pack_draft_close(folder, name, draft);
}

static gridray_outcome draft_level(const generation *g, pack_folder *folder, size_t index,
                                   FILE *sheet, json_t *levels) {
    level_file_name file = name_level_file(g->first + index, ".txt");
    level_file_name picture = name_level_file(g->first + index, ".svg");
    json_t *level = json_pack("{s:s,s:s}", "file", file.text, "picture", picture.text);
    json_array_append_new(levels, level);
    gridray_outcome outcome = describe_level(g, index, level);
    if (outcome != GRIDRAY_YES)
        return outcome;
    const char *text = gridray_pack_level(g->pack, index);
    char *svg = picture_of_text(g->session, text, 0);
    bool ok = svg && draft_text(folder, file.text, text) && draft_text(folder, picture.text, svg);
    if (ok)
        sheet_add_puzzle(sheet, g->first + index,
                         (int)json_integer_value(json_object_get(level, "difficulty")), svg);
    gridray_free(svg);
    return ok ? GRIDRAY_YES : GRIDRAY_FAILED;
}

static gridray_outcome draft_solution(const generation *g, size_t index, FILE *sheet) {
    char *svg = picture_of_text(g->session, gridray_pack_solution(g->pack, index),
                                GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_UNTITLED);
    if (!svg)
        return GRIDRAY_FAILED;
    sheet_add_solution(sheet, g->first + index, svg);
    gridray_free(svg);
    return GRIDRAY_YES;
}

static gridray_outcome draft_levels(const generation *g, pack_folder *folder, json_t *levels) {
    FILE *sheet = pack_draft_open(folder, PACK_SHEET);
    if (!sheet)
        return GRIDRAY_FAILED;
    gridray_outcome outcome = GRIDRAY_YES;
    sheet_begin(sheet, kind_wanted(g->session), size_wanted(g->session));
    for (size_t i = 0; outcome == GRIDRAY_YES && i < g->count; i++)
        outcome = show_progress(g, "drawing levels", i) ? draft_level(g, folder, i, sheet, levels)
                                                        : conclude(g->session, GRIDRAY_LIMIT);
    sheet_begin_solutions(sheet);
    for (size_t i = 0; outcome == GRIDRAY_YES && i < g->count; i++)
        outcome = show_progress(g, "drawing solutions", i) ? draft_solution(g, i, sheet)
                                                           : conclude(g->session, GRIDRAY_LIMIT);
    sheet_end(sheet);
    if (outcome == GRIDRAY_YES)
        return pack_draft_close(folder, PACK_SHEET, sheet) ? outcome : GRIDRAY_FAILED;
    fclose(sheet);
    return outcome;
}

static bool draft_data(pack_folder *folder, const json_t *data) {
    FILE *draft = pack_draft_open(folder, PACK_DATA);
    if (!draft)
        return false;
    json_dumpf(data, draft, JSON_INDENT(2));
    fputc('\n', draft);
    return pack_draft_close(folder, PACK_DATA, draft);
}

gridray_outcome write_pack(const generation *g, pack_folder *folder, json_t *data) {
    gridray_outcome outcome = draft_levels(g, folder, json_object_get(data, "levels"));
    if (outcome != GRIDRAY_YES)
        return outcome;
    conclude(g->session, outcome);
    if (!draft_data(folder, data))
        return GRIDRAY_FAILED;
    if (pending_signal())
        return conclude(g->session, GRIDRAY_LIMIT);
    return pack_folder_commit(folder) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
