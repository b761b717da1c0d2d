#include "job.h"

#include "data.h"
#include "files.h"

#include <inttypes.h>

bool show_progress(const pack_job *job, const char *activity, uint64_t done) {
    static const char bar[] = "##############################";
    enum { BAR_WIDTH = sizeof bar - 1 };
    session *s = job->session;
    double now = s->shows_progress ? seconds_now() : 0;
    if (now > s->started + 0.5 && now > s->progress_shown + 0.1) {
        fprintf(stderr, "\r%s [%-*.*s] %" PRIu64 "/%zu\033[K", activity, BAR_WIDTH,
                (int)(done * BAR_WIDTH / job->count), bar, done, job->count);
        s->progress_shown = now;
    }
    return !must_stop(s);
}

static gridray_outcome print_levels(const pack_job *job, gridray_pack *pack) {
    gridray_outcome outcome = job->fill(job, pack);
    if (outcome != GRIDRAY_YES)
        return outcome;
    if (!given(job->session, OPTION_JSON)) {
        fputs(gridray_pack_level(pack, 0), stdout);
        return GRIDRAY_YES;
    }
    json_t *data = describe_pack(job, pack);
    json_t *first = json_array_get(json_object_get(data, "levels"), 0);
    json_print(json_incref(job->bare_level ? first : data));
    json_decref(data);
    return GRIDRAY_YES;
}

/* The folder is checked first, so that a long run is not wasted on one that is taken. */
static gridray_outcome write_folder(const pack_job *job, gridray_pack *pack) {
    pack_folder folder = {
        .path = job->folder, .first = job->first, .count = job->count, .force = job->force};
    json_t *data = NULL;
    gridray_outcome outcome = pack_folder_open(&folder) ? job->fill(job, pack) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES) {
        /* The limit is for searches, and these are over. */
        gridray_context_set_max_work(job->session->context, 0);
        data = describe_pack(job, pack);
        outcome = write_files(job, pack, &folder, data);
    }
    pack_folder_close(&folder);
    if (outcome == GRIDRAY_YES && given(job->session, OPTION_JSON))
        json_print(json_incref(data));
    else if (outcome == GRIDRAY_YES && job->session->shows_progress)
        complain("wrote %zu level%s; %s/" PACK_BOOKLET " is ready to print", job->count,
                 job->count == 1 ? "" : "s", folder.path);
    json_decref(data);
    return outcome;
}

bool is_utf8(const char *what, const char *text) {
    json_t *string = json_string(text);
    if (!string)
        complain("the text of %s is not UTF-8", what);
    json_decref(string);
    return string != NULL;
}

gridray_outcome run_pack_job(const pack_job *job) {
    if (job->title && !is_utf8("--title", job->title))
        return GRIDRAY_FAILED;
    gridray_pack *pack = gridray_pack_new(job->session->context);
    if (!pack)
        return report_error(job->session);
    gridray_outcome outcome = job->folder ? write_folder(job, pack) : print_levels(job, pack);
    gridray_pack_free(pack);
    return outcome;
}
