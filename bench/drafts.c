/* Solving levels with several emitters, half mirrors, `targets` or a generous stock. */
#include "support/drafts.h"
#include "child.h"
#include "reference/level_text.h"
#include "sections.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS_A_FAMILY = 50, BASELINE_SECONDS = 3, HARD_SECONDS = 10 };

struct attempt {
    double seconds;
    int status;
};

/* `question` is an option, or NULL. */
static struct attempt attempt_level(const char *program, const char *level, const char *question,
                                    long limit) {
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%ld", limit);
    const char *const command[] = {program,  "solve", "--time-limit", seconds, level,
                                   question, NULL};
    double start = now();
    int status = run_child(command, 0).status;
    if (status == GRIDRAY_FAILED || status > GRIDRAY_LIMIT)
        die("%s ends with status %d on %s", program, status, level);
    return (struct attempt){status == GRIDRAY_LIMIT ? (double)limit : now() - start, status};
}

static struct label attempt_label(struct attempt attempt) {
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.32s",
             attempt.status == GRIDRAY_LIMIT ? "over " : "", duration(attempt.seconds).text);
    return label;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A level's name tells its question, and its answer where that is known. */
static void time_hard_level(const char *path, const char *baseline) {
    const char *name = strrchr(path, '/') + 1;
    const char *question = starts_with(name, "count-")    ? "--count"
                           : starts_with(name, "fewest-") ? "--fewest"
                                                          : NULL;
    struct attempt ours = attempt_level(GRIDRAY_CLI_PATH, path, question, HARD_SECONDS);
    int wrong = starts_with(name, "none-") ? GRIDRAY_YES : GRIDRAY_NO;
    if (ours.status == wrong && !starts_with(name, "open-"))
        report_wrong_answer("the wrong verdict on %s", path);
    printf("| %s | %s | %s |", name,
           ours.status == GRIDRAY_YES  ? "solved"
           : ours.status == GRIDRAY_NO ? "no solution"
                                       : "",
           attempt_label(ours).text);
    if (baseline) {
        struct attempt theirs = attempt_level(baseline, path, question, BASELINE_SECONDS);
        if (theirs.status + ours.status == GRIDRAY_YES + GRIDRAY_NO)
            report_wrong_answer("the baseline has another verdict on %s", path);
        printf(" %s", attempt_label(theirs).text);
    }
    puts(" |");
}

static void time_hard_levels(const struct settings *settings, const char *baseline) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/levels/hard/*.txt", settings->shared);
    glob_t levels;
    if (glob(pattern, 0, NULL, &levels) == 0)
        start_table("| level | answer | gridray | baseline |");
    else
        printf("Skipped: there is no %s.\n", pattern);
    for (size_t i = 0; i < levels.gl_pathc; i++)
        time_hard_level(levels.gl_pathv[i], baseline);
    putchar('\n');
    globfree(&levels);
}

static void write_draft(const draft_family *family, int side, uint64_t seed) {
    ref_level level = planted_draft(family, side, seed);
    char *text = ref_level_write(&level, false);
    FILE *file = fopen(scratch_input(), "w");
    if (!file || fputs(text, file) == EOF || fclose(file) != 0)
        die("cannot write %s", scratch_input());
    free(text);
    ref_level_free(&level);
}

static int by_seconds(const void *one, const void *other) {
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

static bool solves_draft(const char *program, double *seconds) {
    struct attempt attempt = attempt_level(program, scratch_input(), NULL, BASELINE_SECONDS);
    if (attempt.status == GRIDRAY_NO)
        report_wrong_answer("%s finds no solution of a planted level", program);
    *seconds = attempt.seconds;
    return attempt.status == GRIDRAY_YES;
}

static void time_family(const draft_family *family, int side, const char *baseline, size_t every) {
    double seconds[LEVELS_A_FAMILY];
    int solved = 0;
    int tried_by_baseline = 0;
    int solved_by_baseline = 0;
    for (size_t i = 0; i < LEVELS_A_FAMILY; i++) {
        double theirs = 0;
        write_draft(family, side, i + 1);
        solved += solves_draft(GRIDRAY_CLI_PATH, &seconds[i]);
        if (baseline && i % every == 0) {
            tried_by_baseline++;
            solved_by_baseline += solves_draft(baseline, &theirs);
        }
    }
    qsort(seconds, LEVELS_A_FAMILY, sizeof *seconds, by_seconds);
    printf("| %s | %d | %d of %d | %s | %s |", family->name, side, solved, LEVELS_A_FAMILY,
           duration(seconds[LEVELS_A_FAMILY / 2]).text,
           duration(seconds[LEVELS_A_FAMILY - 1]).text);
    if (tried_by_baseline)
        printf(" %d of %d", solved_by_baseline, tried_by_baseline);
    puts(" |");
}

void bench_drafts(const struct settings *settings) {
    enum { USUAL_SAMPLE = 10, SIDE = 20, LARGE_SIDE = 32 };
    const char *baseline = getenv("GRIDRAY_BASELINE");
    printf(
        "Wall time of whole processes. The baseline, which gets a sample of the %d×%d levels, is "
        "%s.\n\n",
        SIDE, SIDE, baseline ? baseline : "not given");
    time_hard_levels(settings, baseline);
    start_table("| planted family | side | solved in 3 s | median | slowest | baseline, in 3 s |");
    for (size_t i = 0; i < DRAFT_FAMILIES; i++)
        time_family(&draft_families[i], SIDE, baseline,
                    settings->every ? settings->every : USUAL_SAMPLE);
    for (size_t i = 0; i < DRAFT_FAMILIES; i++)
        if (!draft_families[i].turned)
            time_family(&draft_families[i], LARGE_SIDE, NULL, 1);
}
