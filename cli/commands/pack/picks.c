#include "picks.h"

#include "pack/folder.h"
#include "reading.h"

#include <stdlib.h>
#include <string.h>

static void add_pick(picks *all, pick level, level_text original) {
    size_t index = all->count++;
    /* The room doubles whenever the picks number a power of two. */
    if ((index & (index - 1)) == 0) {
        all->items = must_reallocate(all->items, (2 * index + 1) * sizeof *all->items);
        all->originals = must_reallocate(all->originals, (2 * index + 1) * sizeof *all->originals);
    }
    all->items[index] = level;
    all->originals[index] = original;
}

static bool fits_a_page(const input *file, int32_t width, int32_t height) {
    bool fits = (int64_t)width * height <= GRIDRAY_SVG_MAX_CELLS;
    if (!fits)
        fprintf(stderr, "%s: %dx%d is too large for a pack, whose pictures take up to %d cells\n",
                file->name, (int)width, (int)height, GRIDRAY_SVG_MAX_CELLS);
    return fits;
}

static bool pick_ball_cases(session *s, const input *file, const gridray_ball *ball, pick level,
                            picks *all) {
    if (!gridray_ball_cases(ball))
        fprintf(stderr, "%s: it has no cases\n", file->name);
    for (size_t i = 0; i < gridray_ball_cases(ball); i++) {
        gridray_point size;
        gridray_ball_size(ball, i, &size.x, &size.y);
        if (!fits_a_page(file, size.x, size.y))
            return false;
        level.ball_case = i + 1;
        level.board = gridray_ball_board(s->context, ball, i);
        if (!level.board) {
            report_error(s);
            return false;
        }
        add_pick(all, level, (level_text){0});
    }
    return gridray_ball_cases(ball) > 0;
}

static level_text copy_of_file(const input *file) {
    return (level_text){memcpy(must_allocate(file->size, 1), file->data, file->size), file->size};
}

/* Returns their size, which is at most one more than the file's. It finds none in UTF-16. */
static size_t copy_comments(const input *file, char *out) {
    size_t size = 0;
    size_t i = file->size >= 3 && memcmp(file->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; i < file->size; i++) {
        while (i < file->size && (file->data[i] == ' ' || file->data[i] == '\t'))
            i++;
        size_t start = i;
        while (i < file->size && file->data[i] != '\n' && file->data[i] != '\r')
            i++;
        if (i > start && file->data[start] == ';') {
            memcpy(out + size, file->data + start, i - start);
            size += i - start;
            out[size++] = '\n';
        }
    }
    return size;
}

/* A file that needs --format or --legend is written anew, so that it opens without them. */
static level_text rewritten_with_comments(session *s, const input *file,
                                          const gridray_board *board) {
    char *text = gridray_board_write(s->context, board);
    if (!text) {
        report_error(s);
        return (level_text){0};
    }
    level_text result = {must_allocate(file->size + 1 + strlen(text), 1), 0};
    result.size = copy_comments(file, result.bytes);
    memcpy(result.bytes + result.size, text, strlen(text));
    result.size += strlen(text);
    gridray_free(text);
    return result;
}

/* A generated level is named by its ID, which would open the old level once the file is edited. */
static void renew_id(session *s, const gridray_board *board, level_text *text) {
    const char *name = gridray_board_name(board);
    bool is_id = name && strncmp(name, "g2-", 3) == 0 && !strchr(name, ' ');
    char *id = is_id ? gridray_level_id(s->context, board) : NULL;
    size_t length = id ? strlen(name) : 0;
    for (size_t i = 0; id && text->bytes && i + length <= text->size; i++) {
        if (memcmp(text->bytes + i, name, length) != 0)
            continue;
        size_t rest = text->size - i - length;
        text->bytes = must_reallocate(text->bytes, text->size + strlen(id));
        memmove(text->bytes + i + strlen(id), text->bytes + i + length, rest);
        memcpy(text->bytes + i, id, strlen(id));
        text->size = i + strlen(id) + rest;
        break;
    }
    gridray_free(id);
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The data of the pack beside `path`, or NULL. Files of one folder mostly come in a run. */
static json_t *pack_beside(const char *path, const picks *all) {
    size_t length = folder_length(path);
    const pick *last = all->count ? &all->items[all->count - 1] : NULL;
    if (last && last->home && folder_length(last->file) == length &&
        strncmp(last->file, path, length) == 0)
        return json_incref(last->home);
    char *folder = must_allocate(length + 2, 1);
    snprintf(folder, length + 2, "%.*s.", (int)length, path);
    json_t *data = read_pack_data(folder);
    free(folder);
    return data;
}

static void find_home(const char *path, const picks *all, pick *level) {
    level->home = pack_beside(path, all);
    const json_t *levels = json_object_get(level->home, "levels");
    for (size_t i = 0; !level->entry && i < json_array_size(levels); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(levels, i), "file"));
        if (name && strcmp(name, path + folder_length(path)) == 0)
            level->entry = json_array_get(levels, i);
    }
}

static bool pick_file(session *s, const input *file, size_t operand, picks *all) {
    pick level = {.file = file->name, .operand = operand};
    gridray_ball *ball = NULL;
    bool ok = read_input(s, file, &level.board, NULL, &ball);
    if (ok && ball) {
        ok = pick_ball_cases(s, file, ball, level, all);
    } else if (ok && fits_a_page(file, gridray_board_width(level.board),
                                 gridray_board_height(level.board))) {
        level_text original = given(s, OPTION_FORMAT) || given(s, OPTION_LEGEND)
                                  ? rewritten_with_comments(s, file, level.board)
                                  : copy_of_file(file);
        renew_id(s, level.board, &original);
        if (file->path)
            find_home(file->path, all, &level);
        add_pick(all, level, original);
        ok = original.bytes != NULL;
    } else {
        gridray_board_free(level.board);
        ok = false;
    }
    gridray_ball_free(ball);
    return ok;
}

bool read_picks(session *s, picks *all) {
    bool ok = true;
    for (size_t i = 0; i < s->arguments.file_count; i++) {
        input file;
        ok = open_operand(s, i, &file) && pick_file(s, &file, i, all) && ok;
        input_close(&file);
        s->reading = NULL;
    }
    return ok;
}

void free_picks(picks *all) {
    for (size_t i = 0; i < all->count; i++) {
        gridray_board_free(all->items[i].board);
        json_decref(all->items[i].home);
        free(all->originals[i].bytes);
    }
    free(all->items);
    free(all->originals);
}
