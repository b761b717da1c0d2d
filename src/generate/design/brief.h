/* A recipe, as the pieces that are still to be found a place. */
#ifndef GR_GENERATE_DESIGN_BRIEF_H
#define GR_GENERATE_DESIGN_BRIEF_H

#include "generate/recipe.h"
#include "solve/level.h"

typedef struct gr_wanted {
    gr_piece piece; /* turnable if any facing will do */
    uint32_t count;
    bool stocked; /* the player is to place it */
} gr_wanted;

enum { GR_MOST_WANTED = GR_MAX_STOCK + GR_MAX_KINDS };

typedef struct gr_brief {
    gridray_board *frame; /* the cells and rules that every level keeps */
    gr_wanted wanted[GR_MOST_WANTED];
    size_t wanted_kinds;
    gr_wanted filler; /* what bends the beam, as often as the difficulty needs */
    gr_kind_id end;   /* the target in which a beam ends */
    uint32_t walls, mines;
    uint64_t beams;   /* one for each emitter and splitter */
    uint32_t stocked; /* how many of the wanted pieces are */
    bool makes_stock; /* some of the fillers become the stock */
} gr_brief;

/* Free the frame whether or not this succeeds. */
bool gr_write_brief(gridray_context *context, const gridray_recipe *recipe, gr_brief *brief);

#endif
