/* Solves by asking CaDiCaL for models, and tracing each to see whether it is a solution. */
#include "solve/job.h"

uint64_t gr_formula_size(const gr_job *job) {
    enum { LITERALS_AN_OPTION = 60, LITERALS_A_SUM = 8 };
    const gr_inventory *stock = &job->inventory;
    uint64_t sites = job->level->sites.count;
    uint64_t options = sites * (2 + stock->placement_count);
    uint64_t counted = stock->pieces < sites ? stock->pieces : 0;
    return options * (LITERALS_AN_OPTION + LITERALS_A_SUM * counted);
}

static bool sat_applies(const gr_job *job) {
    (void)job;
    return gr_has_sat();
}

#ifndef GRIDRAY_WITH_CADICAL

bool gr_has_sat(void) {
    return false;
}

const gr_engine gr_sat = {.applies = sat_applies};

#else

#include "solve/sat/cadical.h"
#include "solve/sat/encoding.h"

/* What is being minimised. */
typedef enum expense { NO_EXPENSE_YET, PIECES, CLICKS } expense;

typedef struct sat_run {
    gr_job *job;
    gr_encoding encoding;
    size_t handed_over; /* of the formula's literals */
    gr_cadical solver;
    gr_model model;
    expense expense;
    gr_progress stopped; /* why, if it was */
} sat_run;

bool gr_has_sat(void) {
    return true;
}

static int sat_should_stop(void *user) {
    enum { WORK_A_POLL = 3000 };
    sat_run *run = user;
    return !gr_job_may_go_on(run->job, WORK_A_POLL, &run->stopped);
}

static gridray_outcome formula_failure(sat_run *run) {
    run->stopped = run->encoding.formula.too_large ? GR_GAVE_UP : GR_BROKE_OFF;
    return GRIDRAY_LIMIT;
}

/* In portions, since CaDiCaL does not ask whether to stop while it takes in clauses. */
static bool hand_over_clauses(sat_run *run) {
    enum { PORTION = 4096, WORK_A_LITERAL = 4 };
    gr_literals *clauses = &run->encoding.formula.clauses;
    while (run->handed_over < clauses->count) {
        size_t count = GR_MIN(clauses->count - run->handed_over, PORTION);
        gr_cadical_add(&run->solver, clauses->items + run->handed_over, count);
        run->handed_over += count;
        if (!gr_job_may_go_on(run->job, WORK_A_LITERAL * count, &run->stopped))
            return false;
    }
    clauses->count = run->handed_over = 0;
    return true;
}

static gridray_outcome next_model(sat_run *run, int assumption) {
    gr_encoding *e = &run->encoding;
    gr_formula *formula = &e->formula;
    size_t sites = e->level->sites.count;
    if (formula->failed)
        return formula_failure(run);
    if (!GR_RESIZE(formula->context, run->model.values, (size_t)formula->variables + 1))
        return GRIDRAY_FAILED;
    if (!gr_job_may_go_on(run->job, 0, &run->stopped) || !hand_over_clauses(run))
        return GRIDRAY_LIMIT;
    int result = gr_cadical_solve(&run->solver, &assumption, assumption != GR_TRUE,
                                  run->model.values.items, formula->variables);
    if (!gr_spend(run->job->budget, 8 * sites + 1))
        return GRIDRAY_FAILED;
    if (result == GR_SAT_FAILED) {
        gr_set_error(formula->context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
        return GRIDRAY_FAILED;
    }
    return result == GR_SATISFIABLE     ? GRIDRAY_YES
           : result == GR_UNSATISFIABLE ? GRIDRAY_NO
                                        : GRIDRAY_LIMIT;
}

static void read_setting(sat_run *run) {
    for (size_t site = 0; site < run->job->level->sites.count; site++) {
        const gr_option *option = gr_options_of(&run->encoding, site);
        while (!gr_holds(&run->model, option->literal))
            option++;
        run->model.setting[site] = option->piece;
    }
}

/* Forbids the solution that was just traced: some piece that matters must be set otherwise. */
static void forbid_solution(sat_run *run) {
    gr_encoding *e = &run->encoding;
    for (size_t site = 0; site < e->level->sites.count; site++) {
        gr_piece piece = run->model.setting[site];
        const gr_option *option = gr_options_of(e, site);
        while (option->piece.kind != piece.kind || option->piece.facing != piece.facing ||
               option->piece.marked != piece.marked)
            option++;
        if (run->job->walk->arrivals.items[site] || gr_optics_of(e->level, piece)->emits ||
            gr_is_vacancy(piece))
            gr_add_literal(&e->formula, -option->literal);
    }
    gr_add_literal(&e->formula, 0);
}

/* GRIDRAY_YES if the model, with its loops joined if `join`, is a solution; it is then offered. */
static gridray_outcome try_model(sat_run *run, bool join) {
    gr_job *job = run->job;
    gr_piece *setting = run->model.setting;
    read_setting(run);
    if (join)
        gr_join_loops(&run->encoding, &run->model);
    gridray_outcome outcome = gr_level_walk(job->budget->context, job->level, setting, job->walk);
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    /* A piece that only a phantom touches may not be placed, although the level is won. */
    for (size_t site = 0; outcome == GRIDRAY_YES && site < job->level->sites.count; site++)
        if (setting[site].kind != job->level->sites.items[site].piece.kind &&
            !job->walk->arrivals.items[site] && !gr_optics_of(job->level, setting[site])->emits)
            outcome = GRIDRAY_NO;
    if (outcome == GRIDRAY_NO) {
        size_t loops = gr_rule_out_loops(&run->encoding, &run->model, job->walk->arrivals.items);
        if (loops || run->encoding.formula.failed)
            return GRIDRAY_NO;
        gr_set_error(job->budget->context, GRIDRAY_ERROR_INTERNAL, GR_NOWHERE,
                     "internal error: a model without loops failed its trace");
        return GRIDRAY_FAILED;
    }
    gr_reset_untouched(job->level, job->walk, setting);
    return gr_job_offer(job, setting, gr_price_of(job->level, setting)) ? GRIDRAY_YES
                                                                        : GRIDRAY_FAILED;
}

/* Joining loops leads to a solution much sooner, but perhaps to one that is known or dearer. So
 * counts and prices are taken from models as they are. */
static gridray_outcome next_solution(sat_run *run, int assumption) {
    gr_job *job = run->job;
    bool join = run->encoding.undirected && (job->goal == GR_FIND_ONE || job->goal == GR_FIND_TWO);
    for (;;) {
        gridray_outcome outcome = next_model(run, assumption);
        if (outcome != GRIDRAY_YES)
            return outcome;
        size_t known = job->kept_count;
        outcome = try_model(run, join);
        if (outcome == GRIDRAY_YES && join && job->kept_count == known)
            outcome = try_model(run, false);
        if (outcome != GRIDRAY_NO)
            return outcome;
    }
}

static gridray_outcome enumerate(sat_run *run) {
    gridray_outcome outcome = next_solution(run, GR_TRUE);
    for (; outcome == GRIDRAY_YES && !gr_job_is_satisfied(run->job);
         outcome = next_solution(run, GR_TRUE))
        forbid_solution(run);
    return outcome;
}

/* One literal for each piece placed, or for each click. */
static void list_expenses(gr_encoding *e, bool clicks) {
    e->scratch.count = 0;
    for (size_t site = 0; site < e->level->sites.count; site++) {
        gr_piece piece = e->level->sites.items[site].piece;
        const gr_option *options = gr_options_of(e, site);
        if (!clicks && gr_is_vacancy(piece))
            gr_list_literal(&e->formula, &e->scratch, -options[0].literal);
        if (!clicks || !piece.turnable || piece.unset)
            continue;
        int turned_further = GR_TRUE;
        for (size_t i = 0; i + 1 < e->level->facings[piece.kind]; i++) {
            turned_further = gr_both(&e->formula, turned_further, -options[i].literal);
            gr_list_literal(&e->formula, &e->scratch, turned_further);
        }
    }
}

static uint64_t best_expense(const gr_job *job, bool clicks) {
    return clicks ? job->best_price % GR_PRICE_OF_PIECE : job->best_price / GR_PRICE_OF_PIECE;
}

static void begin_minimising(sat_run *run, expense next) {
    gr_encoding *e = &run->encoding;
    run->expense = next;
    list_expenses(e, next == CLICKS);
    gr_count_literals(&e->formula, &e->scratch, (size_t)best_expense(run->job, next == CLICKS) + 1);
}

/* Asks for less until there is none, and then holds to the least. */
static gridray_outcome minimise(sat_run *run) {
    gr_encoding *e = &run->encoding;
    if (run->expense == NO_EXPENSE_YET)
        begin_minimising(run, PIECES);
    for (;;) {
        uint64_t best = best_expense(run->job, run->expense == CLICKS);
        gridray_outcome outcome =
            best ? next_solution(run, -gr_at_least(&e->scratch, best)) : GRIDRAY_NO;
        if (outcome == GRIDRAY_YES)
            continue;
        if (outcome != GRIDRAY_NO || run->expense == CLICKS)
            return outcome;
        gr_add_clause(&e->formula, -gr_at_least(&e->scratch, best + 1), GR_FALSE, GR_FALSE);
        begin_minimising(run, CLICKS);
    }
}

static bool prepare_sat(gr_job *job, sat_run *run) {
    gridray_context *context = job->budget->context;
    run->job = job;
    run->encoding = (gr_encoding){.level = job->level,
                                  .inventory = &job->inventory,
                                  .formula = {.context = context, .budget = job->budget}};
    gr_cadical_start(&run->solver, sat_should_stop, run);
    if (!gr_encode_level(&run->encoding))
        return false;
    gr_model *model = &run->model;
    size_t beams = (size_t)run->encoding.beam_variables + 1;
    model->setting = gr_alloc(context, job->level->sites.count, sizeof *model->setting);
    model->groups = gr_alloc(context, beams, sizeof *model->groups);
    model->real = gr_alloc(context, beams, sizeof *model->real);
    return model->setting && model->groups && model->real;
}

static gr_progress run_sat(gr_job *job, void *state) {
    sat_run *run = state;
    gridray_outcome outcome = !run->job && !prepare_sat(job, run) ? formula_failure(run)
                              : job->goal == GR_FIND_CHEAPEST     ? minimise(run)
                                                                  : enumerate(run);
    return outcome == GRIDRAY_LIMIT    ? run->stopped
           : outcome == GRIDRAY_FAILED ? GR_BROKE_OFF
                                       : GR_FINISHED;
}

static void release_sat(void *state) {
    sat_run *run = state;
    gr_cadical_release(&run->solver);
    gr_encoding_release(&run->encoding);
    gridray_free(run->model.values.items);
    gridray_free(run->model.setting);
    gridray_free(run->model.groups);
    gridray_free(run->model.real);
}

const gr_engine gr_sat = {sizeof(sat_run), sat_applies, run_sat, release_sat};

#endif
