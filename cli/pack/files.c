#include "files.h"

#include "booklet.h"
#include "data.h"

#include <string.h>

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

static gridray_outcome draft_level(const pack_job *job, pack_folder *folder, size_t index,
                                   FILE *sheet, const json_t *levels) {
    level_file_name file = name_level_file(job->first + index, ".txt");
    level_file_name picture = name_level_file(job->first + index, ".svg");
    const json_t *level = json_array_get(levels, index);
    const char *text = json_string_value(json_object_get(level, "board"));
    char *svg = picture_of_text(job->session, text, 0);
    bool ok = svg && draft_text(folder, file.text, text) && draft_text(folder, picture.text, svg);
    if (ok)
        sheet_add_puzzle(sheet, job->first + index,
                         (int)json_integer_value(json_object_get(level, "difficulty")), svg);
    gridray_free(svg);
    return ok ? GRIDRAY_YES : GRIDRAY_FAILED;
}

static gridray_outcome draft_solution(const pack_job *job, size_t index, FILE *sheet,
                                      const json_t *levels) {
    char *svg = picture_of_text(
        job->session, json_string_value(json_object_get(json_array_get(levels, index), "solution")),
        GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_UNTITLED);
    if (!svg)
        return GRIDRAY_FAILED;
    sheet_add_solution(sheet, job->first + index, svg);
    gridray_free(svg);
    return GRIDRAY_YES;
}

static gridray_level_kind kind_named(const char *name) {
    static const char *const names[] = {"turn", "place", "ball", "maze"};
    for (size_t i = 0; name && i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return (gridray_level_kind)i;
    return GRIDRAY_KIND_TURN;
}

static gridray_outcome draft_levels(const pack_job *job, pack_folder *folder,
                                    const json_t *levels) {
    FILE *sheet = pack_draft_open(folder, PACK_BOOKLET);
    if (!sheet)
        return GRIDRAY_FAILED;
    gridray_outcome outcome = GRIDRAY_YES;
    sheet_begin(sheet, kind_named(job->kind), job->size);
    for (size_t i = 0; outcome == GRIDRAY_YES && i < job->count; i++)
        outcome = show_progress(job, "drawing levels", i)
                      ? draft_level(job, folder, i, sheet, levels)
                      : conclude(job->session, GRIDRAY_LIMIT);
    sheet_begin_solutions(sheet);
    for (size_t i = 0; outcome == GRIDRAY_YES && i < job->count; i++)
        outcome = show_progress(job, "drawing solutions", i)
                      ? draft_solution(job, i, sheet, levels)
                      : conclude(job->session, GRIDRAY_LIMIT);
    sheet_end(sheet);
    if (outcome == GRIDRAY_YES)
        return pack_draft_close(folder, PACK_BOOKLET, sheet) ? outcome : GRIDRAY_FAILED;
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

gridray_outcome write_files(const pack_job *job, pack_folder *folder, const json_t *data) {
    gridray_outcome outcome = draft_levels(job, folder, json_object_get(data, "levels"));
    if (outcome != GRIDRAY_YES)
        return outcome;
    conclude(job->session, outcome);
    if (!draft_data(folder, data))
        return GRIDRAY_FAILED;
    if (pending_signal())
        return conclude(job->session, GRIDRAY_LIMIT);
    return pack_folder_commit(folder) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
