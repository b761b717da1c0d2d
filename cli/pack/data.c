#include "data.h"

#include "folder.h"
#include "grade.h"

#include <inttypes.h>
#include <string.h>

gridray_board *board_of_text(session *s, const char *text) {
    gridray_board *board = gridray_board_read(s->context, text, strlen(text), NULL);
    if (!board)
        conclude(s, GRIDRAY_FAILED);
    return board;
}

static gridray_outcome describe_level(const pack_job *job, const gridray_pack *pack, size_t index,
                                      json_t *level) {
    session *s = job->session;
    gridray_board *board = board_of_text(s, gridray_pack_level(pack, index));
    if (!board)
        return GRIDRAY_FAILED;
    grade result;
    gridray_outcome outcome = grade_board(s->context, board, &result);
    gridray_board_free(board);
    if (outcome != GRIDRAY_YES)
        return conclude(s, outcome);
    if (job->folder)
        json_object_update_new(
            level, json_pack("{s:s,s:s}", "file", name_level_file(job->first + index, ".txt").text,
                             "picture", name_level_file(job->first + index, ".svg").text));
    json_object_set_new(level, "id", json_string(gridray_pack_id(pack, index)));
    json_object_update_new(add_grade(level, &result),
                           json_pack("{s:s,s:s}", "board", gridray_pack_level(pack, index),
                                     "solution", gridray_pack_solution(pack, index)));
    return GRIDRAY_YES;
}

gridray_outcome describe_pack(const pack_job *job, const gridray_pack *pack, json_t **data) {
    *data = json_pack("{s:i,s:s*,s:s*}", "version", 1, "title", job->title, "kind", job->kind);
    if (job->size.x)
        json_object_update_new(*data,
                               json_pack("{s:i,s:i}", "width", job->size.x, "height", job->size.y));
    if (job->seed)
        json_object_set_new(*data, "seed", json_sprintf("%" PRIu64, *job->seed));
    json_t *levels = json_array();
    json_object_set_new(*data, "levels", levels);
    gridray_outcome outcome = GRIDRAY_YES;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < job->count; i++) {
        json_t *level = json_object();
        json_array_append_new(levels, level);
        outcome = show_progress(job, "grading", i) ? describe_level(job, pack, i, level)
                                                   : conclude(job->session, GRIDRAY_LIMIT);
    }
    return outcome;
}
