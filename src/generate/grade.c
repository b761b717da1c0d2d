/* Grades a level by the tree of the beam-following search. */
#include "generate/grade.h"

/* Where every piece is given and must be met, there can be no decoys, so wrong turns are scarcer.
 */
uint64_t gr_least_wrong_turns(const gr_rules *rules, int32_t difficulty) {
    static const uint64_t usual[GR_HARDEST + 1] = {0, 3, 10, 30, 100, 1000};
    static const uint64_t without_decoys[GR_HARDEST + 1] = {0, 3, 8, 16, 32, 1000};
    bool has_decoys = !rules->all_used || rules->stock_kinds;
    return has_decoys ? usual[difficulty - 1] : without_decoys[difficulty - 1];
}

/* A choice whose options are being tried. */
typedef struct open_choice {
    bool by_move;
    bool leads_to_solution;
    bool solved_by_move;
    uint64_t wrong_run; /* the longest run of wrong moves below it */
} open_choice;

typedef struct player {
    gridray_context *context;
    gr_patience patience;
    gr_grade *grade;
    GR_LIST(open_choice) choices;
    uint64_t met;
    bool failed;
} player;

/* A wrong move is plausible if the beam gets as far as another choice. */
static void close_choices(player *p, size_t depth) {
    while (p->choices.count > depth) {
        open_choice closed = p->choices.items[--p->choices.count];
        open_choice none = {0};
        open_choice *above = p->choices.count ? &p->choices.items[p->choices.count - 1] : &none;
        if (closed.leads_to_solution) {
            p->grade->forced_moves += closed.solved_by_move && !closed.wrong_run;
            above->leads_to_solution = true;
            above->solved_by_move = closed.by_move;
        } else {
            p->grade->wrong_turns += closed.by_move;
            above->wrong_run = GR_MAX(above->wrong_run, closed.wrong_run + closed.by_move);
            p->grade->look_ahead = GR_MAX(p->grade->look_ahead, above->wrong_run);
        }
    }
}

static bool watch_search(void *user, size_t depth, bool by_move, bool is_solution) {
    player *p = user;
    close_choices(p, depth);
    p->grade->solutions += is_solution;
    p->failed = !GR_PUSH(p->context, p->choices, (open_choice){by_move, is_solution, false, 0});
    return !p->failed && ++p->met <= p->patience.choices &&
           p->grade->solutions <= p->patience.solutions &&
           p->grade->wrong_turns <= p->patience.wrong_turns;
}

bool gr_grade_level(gr_budget *budget, const gr_level *level, gr_patience patience,
                    gr_grade *grade) {
    gr_setting kept[GR_KEPT_SOLUTIONS] = {{0}};
    player p = {.context = budget->context, .patience = patience, .grade = grade};
    gr_job job = {.budget = budget,
                  .level = level,
                  .goal = GR_COUNT_ALL,
                  .pause_at = UINT64_MAX,
                  .kept = kept,
                  .watcher = watch_search,
                  .watcher_user = &p};
    *grade = (gr_grade){0};
    gr_take_inventory(level, &job.inventory);
    gr_progress progress = gr_solve_by_search(&job);
    grade->cut_short = progress != GR_FINISHED;
    if (!grade->cut_short)
        close_choices(&p, 0);
    for (size_t i = 0; i < GR_KEPT_SOLUTIONS; i++)
        gridray_free(kept[i].items);
    gridray_free(p.choices.items);
    return progress != GR_BROKE_OFF && !p.failed;
}
