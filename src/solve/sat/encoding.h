/* A level as a formula. There is a variable for each option of a site, and for each beam between
 * two pieces. Every solution is a model, but a model may also hold beams that come from nowhere and
 * run in a loop. Those are ruled out as they turn up. */
#ifndef GR_SOLVE_ENCODING_H
#define GR_SOLVE_ENCODING_H

#include "solve/job.h"
#include "solve/sat/formula.h"

typedef struct gr_option {
    gr_piece piece;
    int literal;
    int taken_by[GR_DIRECTIONS]; /* it is chosen and a beam arrives that way; 0 until needed */
} gr_option;

typedef struct gr_encoding {
    const gr_level *level;
    const gr_inventory *inventory;
    gr_formula formula;
    /* Where only mirrors bend beams, a stretch is lit or not, whichever way. That halves the
     * variables and, far more, spares the solver from guessing directions. */
    bool undirected;
    int (*leaving)[GR_DIRECTIONS]; /* by site */
    int beam_variables;            /* they come first */
    GR_LIST(gr_option) options;
    uint32_t *first_option; /* by site, and one more */
    size_t vacancies;
    gr_literals scratch;
} gr_encoding;

/* `encoding` starts with its level, inventory and empty formula. Release it in any case. */
bool gr_encode_level(gr_encoding *encoding);
void gr_encoding_release(gr_encoding *encoding);

static inline int gr_arriving(const gr_encoding *encoding, size_t site, unsigned direction) {
    unsigned back = gr_opposite(direction);
    uint32_t from = encoding->level->sites.items[site].next[back];
    if (encoding->undirected)
        return encoding->leaving[site][back];
    return from == GR_NO_INDEX ? GR_FALSE : encoding->leaving[from][direction];
}

static inline gr_option *gr_options_of(const gr_encoding *encoding, size_t site) {
    return encoding->options.items + encoding->first_option[site];
}

/* A model: the values of the variables, and the setting that they stand for. */
typedef struct gr_model {
    GR_LIST(bool) values;
    gr_piece *setting;
    uint32_t *groups; /* by beam variable: a forest of the beams that belong together */
    bool *real;       /* by beam variable */
} gr_model;

static inline bool gr_holds(const gr_model *model, int literal) {
    return literal > 0 ? model->values.items[literal] : !model->values.items[-literal];
}

/* Turns mirrors so that loops join the beams that they touch. For an undirected encoding. */
void gr_join_loops(const gr_encoding *encoding, gr_model *model);

/* Adds clauses against the model's beams that are not among the `arrivals` of its setting. Returns
 * how many groups of them there were. */
size_t gr_rule_out_loops(gr_encoding *encoding, gr_model *model, const uint8_t *arrivals);

#endif
