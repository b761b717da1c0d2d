#include "commands/list.h"
#include "options.h"
#include "picks.h"

/* With any --chapter, the chapters that levels had in their own packs no longer count. */
static const char *chapter_of(const session *s, const gridray_pack *pack, const pick *level) {
    const option_value *chapters = option(s, OPTION_CHAPTER);
    if (!chapters->given && level->entry)
        return json_string_value(json_object_get(level->entry, "chapter"));
    if (!chapters->given)
        return gridray_pack_chapter(pack, gridray_pack_size(pack) - 1);
    const char *chapter = "";
    for (size_t i = 0; i < chapters->count && chapters->headings[i].first_file <= level->operand;
         i++)
        chapter = chapters->headings[i].text;
    return *chapter ? chapter : NULL;
}

/* The kind that the packs of all the levels agree on, or NULL. */
static const char *shared_kind(const picks *all) {
    const json_t *kind = json_object_get(all->items[0].home, "kind");
    for (size_t i = 0; i < all->count; i++)
        if (!all->items[i].entry || !json_equal(kind, json_object_get(all->items[i].home, "kind")))
            return NULL;
    return json_string_value(kind);
}

/* Levels of no pack have no say. */
static const char *shared_title(const picks *all) {
    const json_t *title = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const json_t *own = json_object_get(all->items[i].home, "title");
        if (!all->items[i].entry)
            continue;
        if (!own || (title && !json_equal(title, own)))
            return NULL;
        title = own;
    }
    return json_string_value(title);
}

static gridray_point shared_size(const picks *all) {
    const gridray_board *first = all->items[0].board;
    gridray_point size = {gridray_board_width(first), gridray_board_height(first)};
    for (size_t i = 1; i < all->count; i++)
        if (gridray_board_width(all->items[i].board) != size.x ||
            gridray_board_height(all->items[i].board) != size.y)
            return (gridray_point){0, 0};
    return size;
}

static void tell_of(const session *s, const pick *level, const char *what, const char *more) {
    fputs(s->shows_progress ? "\r\033[K" : "", stderr);
    if (level->ball_case)
        fprintf(stderr, "%s, case %zu: %s%s\n", level->file, level->ball_case, what, more);
    else
        fprintf(stderr, "%s: %s%s\n", level->file, what, more);
}

static gridray_outcome add_level(session *s, gridray_pack *pack, const pick *level) {
    size_t index = gridray_pack_size(pack);
    gridray_outcome outcome =
        gridray_pack_add(s->context, pack, level->board, chapter_of(s, pack, level));
    if (outcome == GRIDRAY_FAILED)
        tell_of(s, level, gridray_error_message(s->context), "");
    else if (outcome == GRIDRAY_LIMIT)
        tell_of(s, level, "the search did not finish this level", "");
    else if (outcome == GRIDRAY_NO)
        tell_of(s, level, "it has no solution", "");
    else if (!gridray_pack_measure(pack, index, GRIDRAY_MEASURE_UNIQUE))
        tell_of(s, level, "note: it has several solutions", "; the pack gives one of them");
    return outcome;
}

/* `files` has the file of each ID so far. */
static void note_repeat(const session *s, const char *id, const pick *level, json_t *files) {
    const char *earlier = json_string_value(json_object_get(files, id));
    if (earlier)
        tell_of(s, level, "note: it is the same level as ", earlier);
    else
        json_object_set_new(files, id, json_string_nocheck(level->file));
}

/* It goes on past a faulty level, so that one run names them all. */
static gridray_outcome add_levels(const pack_job *job, gridray_pack *pack) {
    session *s = job->session;
    const picks *all = job->source;
    gridray_outcome worst = GRIDRAY_YES;
    json_t *files = json_object();
    catch_interrupts();
    for (size_t i = 0; worst != GRIDRAY_LIMIT && i < all->count; i++) {
        gridray_outcome outcome =
            show_progress(job, "solving", i) ? add_level(s, pack, &all->items[i]) : GRIDRAY_LIMIT;
        if (outcome == GRIDRAY_YES)
            note_repeat(s, gridray_pack_id(pack, gridray_pack_size(pack) - 1), &all->items[i],
                        files);
        worst = outcome > worst ? outcome : worst;
    }
    json_decref(files);
    conclude(s, worst == GRIDRAY_LIMIT ? worst : GRIDRAY_YES);
    return worst;
}

static bool pack_options_agree(const session *s) {
    const option_value *chapters = option(s, OPTION_CHAPTER);
    for (size_t i = 0; i < chapters->count; i++) {
        size_t end = i + 1 < chapters->count ? chapters->headings[i + 1].first_file
                                             : s->arguments.file_count;
        if (!is_utf8("--chapter", chapters->headings[i].text))
            return false;
        if (chapters->headings[i].first_file == end && *chapters->headings[i].text) {
            complain("the chapter '%s' has no levels; --chapter goes before them",
                     chapters->headings[i].text);
            return false;
        }
    }
    if (!s->arguments.file_count)
        complain("pack needs the files of its levels; see `gridray pack --help`");
    else if (!given(s, OPTION_OUT))
        complain("pack needs --out DIR, the folder to write");
    return s->arguments.file_count && given(s, OPTION_OUT);
}

gridray_outcome run_pack(session *s) {
    picks all = {0};
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (pack_options_agree(s) && read_picks(s, &all)) {
        const char *title = option(s, OPTION_TITLE)->text;
        outcome = run_pack_job(&(pack_job){.session = s,
                                           .first = 1,
                                           .count = all.count,
                                           .folder = option(s, OPTION_OUT)->text,
                                           .force = given(s, OPTION_FORCE),
                                           .title = title ? title : shared_title(&all),
                                           .kind = shared_kind(&all),
                                           .size = shared_size(&all),
                                           .originals = all.originals,
                                           .fill = add_levels,
                                           .source = &all});
    }
    free_picks(&all);
    return outcome;
}
