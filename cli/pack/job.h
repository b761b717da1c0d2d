/* What `generate` and `pack` do with their levels: write them as a folder, or print them. */
#ifndef CLI_PACK_JOB_H
#define CLI_PACK_JOB_H

#include "session.h"

typedef struct level_text {
    char *bytes;
    size_t size;
} level_text;

typedef struct pack_job {
    session *session;
    uint64_t first; /* the number of the first level */
    size_t count;
    const char *folder; /* without one, the levels are printed */
    bool force;
    bool bare_level; /* print the one level's own object, with no pack's around it */
    const char *title;
    /* Options that made all the levels. NULL, or a size of 0, stands for none. */
    const char *kind;
    gridray_point size;
    const uint64_t *seed;
    /* NULL, or for each level the file to write in place of the pack's text, if it has bytes. */
    const level_text *originals;
    /* Puts `count` levels into `pack`, or says why it cannot. */
    gridray_outcome (*fill)(const struct pack_job *job, gridray_pack *pack);
    const void *source; /* for `fill` */
} pack_job;

/* Follows --json. With neither that nor a folder, it prints the first level's text. */
gridray_outcome run_pack_job(const pack_job *job);

/* Draws the bar on a terminal. False if the run has to stop. */
bool show_progress(const pack_job *job, const char *activity, uint64_t done);

/* JSON takes no other text. It says so of `what`, if it is not. */
bool is_utf8(const char *what, const char *text);

#endif
