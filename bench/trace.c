/* The tool on a large board, against the least that reading the same file can cost. */
#include "child.h"
#include "plain_tracer.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8192, STRIDE = SIDE + 1, BYTES = SIDE * STRIDE, RUNS = 5 };
enum { ADDRESS_SPACE = 400 * 1000 * 1000 };

static const struct mix {
    const char *name;
    const char *pieces; /* equally likely */
    enum { NO_MORE_EMITTERS, EMITTER_EACH_ROW, EMITTER_IN_CENTRE } emitters;
} mixes[] = {
    {"mirrors, walls, targets; an emitter a row", "/\\/\\@*", EMITTER_EACH_ROW},
    {"a fifth of the pieces are emitters", "^>v</\\/\\/\\/\\@@@@****", NO_MORE_EMITTERS},
    {"mirrors, splitters, targets; one emitter", "/\\|-*", EMITTER_IN_CENTRE},
};

static char *make_board(const struct mix *mix) {
    char *text = scattered_board(SIDE, mix->pieces, 10, 1);
    for (int y = 0; mix->emitters == EMITTER_EACH_ROW && y < SIDE; y++)
        text[y * STRIDE] = '>';
    if (mix->emitters == EMITTER_IN_CENTRE)
        text[SIDE / 2 * STRIDE + SIDE / 2] = '>';
    return text;
}

struct totals {
    size_t cells, targets, lit;
};

/* With `to_win`, it also takes the dark targets off the board. */
static struct totals trace_plainly(char *text, bool to_win) {
    static const char emitters[] = "^>v<";
    struct plain_tracer tracer = plain_tracer_new(text, SIDE, SIDE);
    struct totals totals = {0};
    for (int32_t at = 0; at < BYTES; at++) {
        const char *emitter = text[at] == '.' ? NULL : strchr(emitters, text[at]);
        if (emitter)
            totals.cells += plain_follow(&tracer, at, (int)(emitter - emitters));
    }
    for (int32_t at = 0; at < BYTES; at++) {
        if (to_win && text[at] == '*' && !tracer.entered[at])
            text[at] = '.';
        totals.targets += text[at] == '*';
        totals.lit += text[at] == '*' && tracer.entered[at];
    }
    plain_tracer_free(&tracer);
    return totals;
}

/* The tool prints one word, which says little, so the library's counts are checked too. */
static bool library_agrees(const char *text, struct totals expected) {
    gridray_context *context = new_context();
    gridray_board *board = gridray_board_read(context, text, BYTES, NULL);
    gridray_tracer *tracer = board ? gridray_tracer_new(context) : NULL;
    if (!tracer || gridray_trace(context, tracer, board) == GRIDRAY_FAILED)
        die_of(context);
    bool agrees = gridray_tracer_cells(tracer) == expected.cells &&
                  gridray_tracer_targets(tracer) == expected.targets &&
                  gridray_tracer_lit(tracer) == expected.lit;
    gridray_tracer_free(tracer);
    gridray_board_free(board);
    gridray_context_free(context);
    return agrees;
}

static void run_mix(const struct mix *mix, bool to_win) {
    char *text = make_board(mix);
    struct totals expected = trace_plainly(text, to_win);
    const char *answer = expected.lit == expected.targets ? "True" : "False";
    FILE *file = fopen(scratch_input(), "wb");
    if (!file || fwrite(text, 1, BYTES, file) != BYTES || fclose(file) != 0)
        die("cannot write %s", scratch_input());
    bool agrees = library_agrees(text, expected);
    /* A child is charged for unmapping what it inherits, which would flatter the ratio. */
    free(text);

    const char *const trace[] = {GRIDRAY_CLI_PATH, "trace", scratch_input(), NULL};
    const char *const count_lines[] = {"wc", "-l", scratch_input(), NULL};
    double ours = INFINITY;
    double peer = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        struct child_result counted = run_child(count_lines, 0);
        if (counted.status != 0)
            die("wc ended with status %d", counted.status);
        struct child_result traced = run_child(trace, ADDRESS_SPACE);
        if (traced.status > GRIDRAY_NO) {
            printf("| %s | %s | | status %d | | | |\n", mix->name, answer, traced.status);
            report_wrong_answer("trace gave no answer under the cap on address space");
            return;
        }
        agrees = agrees && (traced.status == GRIDRAY_YES) == (expected.lit == expected.targets);
        peer = fmin(peer, counted.cpu_seconds);
        ours = fmin(ours, traced.cpu_seconds);
    }
    printf("| %s | %s | %.1f%% | %s | %s | %.1f× | %s |\n", mix->name, answer,
           100.0 * (double)expected.cells / SIDE / SIDE, duration(ours).text, duration(peer).text,
           ours / peer, agrees ? "agree" : "**wrong**");
    if (!agrees)
        report_wrong_answer("trace differs from a plain tracer on: %s", mix->name);
}

void bench_trace(const struct settings *settings) {
    (void)settings;
    printf("%d×%d with 10%% pieces. CPU time of the whole process, best of %d, with the tool "
           "capped at 400 MB of address space. Each board is run as drawn, and again without its "
           "dark targets. Answers are checked against a plain tracer.\n\n",
           SIDE, SIDE, RUNS);
    start_table("| board | result | cells lit | gridray | wc -l | ratio | answers |");
    for (size_t i = 0; i < COUNT_OF(mixes); i++) {
        run_mix(&mixes[i], false);
        run_mix(&mixes[i], true);
    }
}
