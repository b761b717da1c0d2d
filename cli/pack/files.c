#include "files.h"

#include "data.h"

#include <string.h>

static bool draft_bytes(pack_folder *folder, const char *name, const char *bytes, size_t size) {
    FILE *draft = pack_draft_open(folder, name);
    if (draft)
        fwrite(bytes, 1, size, draft);
    return draft && pack_draft_close(folder, name, draft);
}

static bool draft_level(const pack_job *job, const gridray_pack *pack, pack_folder *folder,
                        size_t index) {
    session *s = job->session;
    const char *text = gridray_pack_level(pack, index);
    gridray_board *board = gridray_board_read(s->context, text, strlen(text), NULL);
    char *svg = board ? gridray_render_svg(s->context, board, NULL, 0, 0) : NULL;
    if (!svg)
        conclude(s, GRIDRAY_FAILED);
    level_text file = text_of_level(job, pack, index);
    uint64_t number = job->first + index;
    bool ok = svg &&
              draft_bytes(folder, name_level_file(number, ".txt").text, file.bytes, file.size) &&
              draft_bytes(folder, name_level_file(number, ".svg").text, svg, strlen(svg));
    gridray_free(svg);
    gridray_board_free(board);
    return ok;
}

static bool write_to_file(void *file, const char *text, size_t size) {
    return fwrite(text, 1, size, file) == size;
}

static bool on_booklet_progress(void *job, uint64_t work) {
    (void)work;
    return show_progress(job, "making the booklet", ((const pack_job *)job)->count);
}

static gridray_outcome draft_booklet(const pack_job *job, const gridray_pack *pack,
                                     pack_folder *folder) {
    session *s = job->session;
    FILE *draft = pack_draft_open(folder, PACK_BOOKLET);
    if (!draft)
        return GRIDRAY_FAILED;
    gridray_context_on_progress(s->context, on_booklet_progress, (void *)job);
    gridray_outcome outcome =
        gridray_pack_booklet(s->context, pack, job->title, job->first, write_to_file, draft);
    gridray_context_on_progress(s->context, NULL, NULL);
    return pack_draft_close(folder, PACK_BOOKLET, draft) ? conclude(s, outcome) : GRIDRAY_FAILED;
}

static bool draft_data(pack_folder *folder, const json_t *data) {
    FILE *draft = pack_draft_open(folder, PACK_DATA);
    if (!draft)
        return false;
    json_dumpf(data, draft, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', draft);
    return pack_draft_close(folder, PACK_DATA, draft);
}

gridray_outcome write_files(const pack_job *job, const gridray_pack *pack, pack_folder *folder,
                            const json_t *data) {
    for (size_t i = 0; i < job->count; i++) {
        if (!show_progress(job, "drawing", i))
            return conclude(job->session, GRIDRAY_LIMIT);
        if (!draft_level(job, pack, folder, i))
            return GRIDRAY_FAILED;
    }
    gridray_outcome outcome = draft_booklet(job, pack, folder);
    if (outcome != GRIDRAY_YES)
        return outcome;
    if (!draft_data(folder, data))
        return GRIDRAY_FAILED;
    if (pending_signal())
        return conclude(job->session, GRIDRAY_LIMIT);
    return pack_folder_commit(folder) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
