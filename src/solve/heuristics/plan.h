/* A plan is a list of moves. This finds the moves that could come next, and scores each.
 *
 * A plan's light is a forest, with the emitters for roots. A move that bends a beam is made only in
 * a tail, where no earlier move lies downstream, so that plans only grow. A piece that also lets
 * the beam through may go anywhere. Scores only rank moves; a trace decides what is a solution. */
#ifndef GR_SOLVE_PLAN_H
#define GR_SOLVE_PLAN_H

#include "solve/heuristics/estimate.h"

/* A plan's last move, and the plan before it. Plan 0 has no moves. */
typedef struct gr_plan {
    uint32_t previous, site;
    uint8_t option; /* a placement, or a facing */
    uint8_t way;    /* of the beam that the move was made for */
} gr_plan;

typedef struct gr_successor {
    gr_plan plan;
    uint32_t rest;  /* what it has left to do */
    uint32_t score; /* that, and all else that counts against it */
    uint64_t hash;  /* the same for plans with the same tails, lit aims and stock */
} gr_successor;

/* A beam as it enters a site. Nodes are listed depth first, so each subtree is a range. */
typedef struct gr_light_node {
    uint32_t site, parent;
    uint32_t end;    /* of its subtree */
    uint32_t events; /* how many come before it */
    uint32_t tail;   /* the first node of the tail that it is in; GR_NO_INDEX if it is in none */
    uint8_t way;
    bool has_move;  /* here or downstream */
    bool can_go_on; /* of a tail's first node: a move is possible that darkens nothing */
} gr_light_node;

typedef struct gr_waiting_beam {
    uint32_t site, parent;
    uint8_t way;
} gr_waiting_beam;

typedef struct gr_planner {
    gr_job *job;
    const gr_level *level;
    const gr_site *sites;
    gr_plan_estimate estimate;
    gr_indices emitters; /* the level's own, and then the plan's */
    size_t own_emitters;
    GR_LIST(gr_successor) successors;

    /* The plan that is being extended. */
    gr_piece *setting, *guess;
    uint8_t *moved_for; /* by site: 1 + the way of its move, or 0 */
    gr_supply supplies[GR_MAX_STOCK];
    uint64_t placed;
    uint32_t spent;      /* on pieces that split beams */
    uint64_t hash;       /* of its tails and its stock */
    uint32_t open_tails; /* those that can go on */
    uint32_t remoteness; /* of the site whose moves are being judged */
    GR_LIST(gr_light_node) nodes;
    gr_indices events;           /* what the nodes do: see estimate.h */
    uint32_t dark_from, dark_to; /* the range of events that is taken back for now */
    GR_LIST(gr_waiting_beam) waiting;
    uint32_t *node_at; /* by site and way. Only a node that agrees is real */
    uint32_t *ray_at;  /* by site and way: the last ray that went there */
    uint32_t rays;
    uint64_t work;
    bool failed;
} gr_planner;

/* It offers the level as it stands, if that wins. Release it whether or not this succeeds. */
bool gr_planner_init(gr_job *job, gr_planner *planner);
void gr_planner_release(gr_planner *planner);

/* Lists the successors of plan `index`, and offers the job any that win. False if it broke off. */
bool gr_extend_plan(gr_planner *planner, const gr_plan *plans, uint32_t index);

#endif
