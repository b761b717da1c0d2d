/* One pass of gr_sow, which plants a solution from a tape. */
#ifndef GR_GENERATE_DESIGN_SOWER_H
#define GR_GENERATE_DESIGN_SOWER_H

#include "generate/design/sketch.h"

typedef struct gr_sower {
    gr_sketch *sketch;
    gr_tape *tape;
    size_t read; /* on the tape */
    bool failed;
    uint32_t left[GR_MOST_WANTED];
    uint32_t wanted, fillers; /* that are left */
    uint32_t unmet;           /* pieces of the frame that wait for a beam */
    uint32_t detours;         /* further fillers, to get to those */
    bool weaves;              /* it tries to bring beams back to pieces that they have met */
    int64_t lit;
    size_t followed; /* of the sketch's beams */
} gr_sower;

static inline uint32_t gr_draw_below(gr_sower *w, size_t bound) {
    if (w->read == w->tape->count && !GR_PUSH(w->sketch->budget->context, *w->tape,
                                              gr_random_below(&w->sketch->random, UINT32_MAX))) {
        w->failed = true;
        return 0;
    }
    return (uint32_t)((uint64_t)w->tape->items[w->read++] * bound >> 32);
}

static inline bool gr_is_listed(const gr_indices *cells, uint32_t cell) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i] == cell)
            return true;
    return false;
}

static inline bool gr_is_last_beam(const gr_sower *w) {
    return w->followed == w->sketch->beams.count;
}

/* ---- survey.c ---- */

/* From a cell to the next that does not just let the beam through. */
typedef struct gr_leg_ahead {
    uint32_t stop; /* GR_NO_INDEX if it leaves the board, or joins a beam that is there */
    uint32_t spots;
    uint32_t awaited;     /* pieces on it that await a beam, the stop included */
    uint32_t early_spots; /* those before the last such piece that the beam goes through */
} gr_leg_ahead;

/* The merit of a piece that will not do. */
enum { GR_UNFIT = -1000 };

/* True for a piece of the frame that a beam should still get to. */
bool gr_awaits_beam(const gr_sketch *s, uint32_t cell);

/* `spots` gets the leg's, unless it is NULL. */
gr_leg_ahead gr_survey_leg(gr_sketch *s, uint32_t cell, unsigned direction, uint32_t *spots);

bool gr_goes_on_past(const gr_sketch *s, gr_leg_ahead leg, unsigned direction);

/* Beams should have room to go on, and head for what awaits them. */
int32_t gr_merit_of_beams(const gr_sower *w, uint32_t cell, unsigned directions);

/* Of the piece on `cell`, for a beam that arrives in `direction`. */
int32_t gr_merit_of_piece(gr_sower *w, uint32_t cell, unsigned direction, bool more_to_plant);

/* ---- planting.c ---- */

/* Returns the cell of the piece that the leg gets, if any. */
uint32_t gr_plant_on_leg(gr_sower *w, gr_leg_ahead leg, unsigned direction, bool steered);

/* Gives a turnable piece of the frame its facing. */
void gr_turn_given_piece(gr_sower *w, uint32_t cell, unsigned direction);

bool gr_plant_emitter(gr_sower *w, const gr_wanted *wanted);

#endif
