/* A beam level in the making. Every cell but a portal is a site, so pieces can come and go without
 * the level being linked again. */
#ifndef GR_GENERATE_G1_DRAFT_H
#define GR_GENERATE_G1_DRAFT_H

#include "generate/g1/g1.h"
#include "generate/g1/player.h"

typedef struct gr_draft {
    gr_budget *budget;
    const gridray_recipe *recipe;
    gr_random *random;
    gridray_board *board; /* its emitters, walls and portals, until the draft is written to it */
    gr_level level;       /* as the player will get it */
    gr_setting solution;  /* the planted one */
    gr_walk walk;         /* of the solution */
    gr_indices sites;     /* whichever the current step works through */
    gr_grade grade;
} gr_draft;

/* The steps of making one. GRIDRAY_NO means that this draft has come to nothing. */

/* Puts down emitters, portals and walls. */
gridray_outcome gr_lay_out_draft(gr_draft *draft);

/* Leads the beams past up to `pieces` more pieces, and through all that the recipe asks for. */
gridray_outcome gr_grow_solution(gr_draft *draft, size_t pieces);

/* Turn the solution into a level that is no harder than is wanted. */
gridray_outcome gr_reduce_mirrors(gr_draft *draft);
gridray_outcome gr_reduce_ball(gr_draft *draft, size_t triangles);

/* GRIDRAY_YES, with the grade set, if the level has one solution and is not too hard. */
gridray_outcome gr_judge_draft(gr_draft *draft);

/* Makes the level the solution itself. */
void gr_show_solution(gr_draft *draft);

/* The fewest pieces that the player must have to move. */
size_t gr_fewest_moves(const gr_draft *draft);

static inline int32_t gr_wanted_difficulty(const gr_draft *draft) {
    return draft->recipe->settings[GRIDRAY_SETTING_DIFFICULTY];
}

static inline bool gr_is_hard_enough(const gr_draft *draft) {
    return draft->grade.wrong_turns >=
           gr_least_wrong_turns(&draft->level.rules, gr_wanted_difficulty(draft));
}

/* Fills `walk` from the solution. */
bool gr_trace_draft(gr_draft *draft);

#endif
