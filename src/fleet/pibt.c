#include "fleet/pibt.h"

/* An agent that is choosing. A chain of pushes can be as long as the fleet, so it has its own
 * stack. A choice is a vertex under a key, and the lowest is the best. */
typedef struct gr_pibt_frame {
    uint32_t agent;
    uint32_t follower; /* who is to come after it, as it backs out of a corridor */
    uint64_t *first, *untried, *end;
} gr_pibt_frame;

enum { LOSS_SHIFT = 40, LOT_SHIFT = 32, STEEPEST = 1 << 16, STEP_LOSS = 16 };

bool gr_pibt_init(gridray_context *context, gr_pibt *pibt, const gr_roadmap *roadmap,
                  size_t most_agents) {
    uint64_t choices = GR_MIN((uint64_t)most_agents * roadmap->most_arcs, roadmap->out.ends.count);
    *pibt = (gr_pibt){.roadmap = roadmap};
    if (!(pibt->tenants = gr_alloc(context, roadmap->count, sizeof *pibt->tenants)) ||
        !(pibt->frames = gr_alloc(context, most_agents, sizeof *pibt->frames)) ||
        !(pibt->choices = gr_alloc(context, (size_t)choices + most_agents, sizeof *pibt->choices)))
        return false;
    memset(pibt->tenants, 0xff, roadmap->count * sizeof *pibt->tenants);
    return true;
}

void gr_pibt_release(gr_pibt *pibt) {
    gridray_free(pibt->tenants);
    gridray_free(pibt->frames);
    gridray_free(pibt->choices);
    *pibt = (gr_pibt){0};
}

void gr_pibt_begin(gr_pibt *pibt, const gr_agent *agents, uint32_t count, const uint32_t *now,
                   uint32_t *next) {
    pibt->agents = agents;
    pibt->count = count;
    pibt->now = now;
    pibt->next = next;
    memset(next, 0xff, count * sizeof *next);
    for (uint32_t agent = 0; agent < count; agent++)
        pibt->tenants[now[agent]].now = agent;
}

void gr_pibt_end(gr_pibt *pibt) {
    for (uint32_t agent = 0; agent < pibt->count; agent++) {
        pibt->tenants[pibt->now[agent]].now = GR_NO_INDEX;
        if (pibt->next[agent] != GR_NO_INDEX)
            pibt->tenants[pibt->next[agent]].next = GR_NO_INDEX;
    }
}

static inline gr_goal_table table_of(const gr_pibt *pibt, uint32_t agent) {
    const gr_agent *own = &pibt->agents[agent];
    return pibt->guided ? (gr_goal_table){own->guide, false} : own->table;
}

static inline void book_vertex(gr_pibt *pibt, uint32_t agent, uint32_t vertex) {
    pibt->next[agent] = vertex;
    pibt->tenants[vertex].next = agent;
}

static inline bool may_book(const gr_pibt *pibt, uint32_t agent, uint32_t vertex) {
    gr_tenants tenants = pibt->tenants[vertex];
    return tenants.next == GR_NO_INDEX &&
           (tenants.now == GR_NO_INDEX || pibt->next[tenants.now] != pibt->now[agent]);
}

bool gr_pibt_demand(gr_pibt *pibt, uint32_t agent, uint32_t vertex) {
    if (!may_book(pibt, agent, vertex))
        return false;
    book_vertex(pibt, agent, vertex);
    return true;
}

/* ---- Passing in corridors ---- */

/* Counts the ways on from `at` for one who came from `from`, and gives one of them. A dead end in
 * which an agent has come home is none. */
static uint32_t ways_onward(const gr_pibt *pibt, uint32_t from, uint32_t at, uint32_t *onward) {
    const gr_adjacency *out = &pibt->roadmap->out;
    uint32_t ways = 0;
    GR_EACH_ARC(end, out, at) {
        uint32_t tenant = pibt->tenants[*end].now;
        if (*end != from && !(gr_degree(out, *end) == 1 && tenant != GR_NO_INDEX &&
                              pibt->agents[tenant].goal == *end)) {
            *onward = *end;
            ways++;
        }
    }
    return ways;
}

/* If one agent at `behind` pushed the other on from `ahead`, would they find no place to pass, and
 * end up with the other wanting to get back? */
static bool must_pass(const gr_pibt *pibt, uint32_t pusher, uint32_t pushed, uint32_t behind,
                      uint32_t ahead) {
    const gr_agent *agent = &pibt->agents[pusher];
    bool presses_on = gr_rise(table_of(pibt, pusher), behind, ahead) < 0;
    while (presses_on) {
        uint32_t onward = 0;
        uint32_t ways = ways_onward(pibt, behind, ahead, &onward);
        if (ways > 1)
            return false;
        if (!ways)
            break;
        behind = ahead;
        ahead = onward;
        presses_on = gr_rise(table_of(pibt, pusher), behind, ahead) < 0;
    }
    return (presses_on || behind == agent->goal) &&
           gr_rise(table_of(pibt, pushed), ahead, behind) < 0;
}

/* Does backing away from `ahead` lead to a fork? */
static bool can_back_out(const gr_pibt *pibt, uint32_t ahead, uint32_t at) {
    uint32_t origin = ahead;
    for (uint32_t steps = 0; at != origin && steps < pibt->roadmap->count; steps++) {
        uint32_t onward = 0;
        uint32_t ways = ways_onward(pibt, ahead, at, &onward);
        if (ways != 1)
            return ways > 1;
        ahead = at;
        at = onward;
    }
    return false;
}

/* Who must get past the agent before it goes to `wanted`: one that comes the other way, or one
 * that would follow it in and has farther to go. */
static uint32_t find_follower(const gr_pibt *pibt, uint32_t agent, uint32_t wanted) {
    uint32_t at = pibt->now[agent];
    if (wanted == at || pibt->roadmap->roomy[wanted])
        return GR_NO_INDEX;
    uint32_t found = pibt->tenants[wanted].now;
    if (found != GR_NO_INDEX &&
        (pibt->next[found] != GR_NO_INDEX || !must_pass(pibt, agent, found, at, wanted)))
        found = GR_NO_INDEX;
    GR_EACH_ARC(end, &pibt->roadmap->out, at) {
        uint32_t other = pibt->tenants[*end].now;
        if (found == GR_NO_INDEX && other != GR_NO_INDEX && *end != wanted &&
            must_pass(pibt, other, agent, at, wanted))
            found = other;
    }
    return found != GR_NO_INDEX && can_back_out(pibt, wanted, at) ? found : GR_NO_INDEX;
}

/* ---- Choosing ---- */

static inline void insert_choice(gr_pibt_frame *frame, uint64_t choice) {
    for (uint64_t *place = frame->first; place < frame->end; place++) {
        uint64_t other = *place;
        *place = GR_MIN(other, choice);
        choice = GR_MAX(other, choice);
    }
    *frame->end++ = choice;
}

/* What the move loses against the best one, where waiting loses STEP_LOSS. */
static inline int32_t loss_of_move(const gr_pibt *pibt, uint32_t at, size_t arc, int32_t rise,
                                   int32_t least) {
    if (!pibt->guided)
        return (GR_MIN(rise, STEEPEST) + 1) * STEP_LOSS;
    int32_t loss = (pibt->tolls[at].of[arc] + rise - least) * STEP_LOSS / GR_PLAIN_TOLL;
    return GR_MAX(loss, rise < 0 ? 0 : STEP_LOSS / 2);
}

/* Tolls have changed since a table was made, so its best move may no longer break even. */
static int32_t least_loss(const gr_pibt *pibt, gr_goal_table table, uint32_t at) {
    const uint8_t *toll = pibt->tolls[at].of;
    int32_t least = INT32_MAX;
    GR_EACH_ARC(end, &pibt->roadmap->out, at) {
        int32_t rise = gr_rise(table, at, *end);
        least = GR_MIN(least, rise < 0 ? *toll + rise : INT32_MAX);
        toll++;
    }
    return least < INT32_MAX ? least : 0;
}

/* Puts the move that the agent wanted last, and waiting just before it. */
static void turn_back(gr_pibt_frame *frame, uint32_t at, bool guided) {
    /* Tolls would rank the ways out the same each time, and might keep two agents circling. */
    uint64_t kept = guided ? (UINT64_C(1) << LOSS_SHIFT) - 1 : UINT64_MAX;
    uint64_t *end = frame->end;
    uint64_t wanted = *frame->first;
    frame->end = frame->first;
    for (const uint64_t *choice = frame->first + 1; choice < end; choice++)
        if ((uint32_t)*choice != at)
            insert_choice(frame, *choice & kept);
    *frame->end++ = at;
    *frame->end++ = wanted;
}

static void rank_choices(gr_pibt *pibt, gr_pibt_frame *frame) {
    enum { MOST_NEIGHBOURS = 6 };
    const gr_adjacency *out = &pibt->roadmap->out;
    uint32_t at = pibt->now[frame->agent];
    gr_goal_table table = table_of(pibt, frame->agent);
    /* The neighbours that want to come this way. */
    uint32_t comers[MOST_NEIGHBOURS];
    uint32_t comer_count = 0;
    GR_EACH_ARC(end, out, at) {
        uint32_t other = pibt->tenants[*end].now;
        if (other != GR_NO_INDEX && comer_count < MOST_NEIGHBOURS &&
            gr_rise(table_of(pibt, other), *end, at) < 0)
            comers[comer_count++] = other;
    }
    pibt->random.state += 0x9e3779b97f4a7c15U;
    uint64_t lots = gr_mix(pibt->random.state);
    frame->untried = frame->end = frame->first;
    int32_t least = pibt->guided ? least_loss(pibt, table, at) : 0;
    insert_choice(frame, (uint64_t)STEP_LOSS << LOSS_SHIFT | at);
    GR_EACH_ARC(end, out, at) {
        int32_t rise = gr_rise(table, at, *end);
        if (gr_is_trap(rise))
            continue;
        uint64_t hindrance = 0;
        for (uint32_t i = 0; i < comer_count; i++)
            hindrance +=
                pibt->now[comers[i]] != *end && gr_rise(table_of(pibt, comers[i]), at, *end) < 0;
        uint32_t tenant = pibt->tenants[*end].now;
        uint64_t loss =
            (uint64_t)loss_of_move(pibt, at, (size_t)(end - gr_ends_of(out, at)), rise, least) +
            hindrance * 2 + (tenant != GR_NO_INDEX);
        lots = lots << 8 | lots >> 56;
        insert_choice(frame, loss << LOSS_SHIFT | (lots & 0xff) << LOT_SHIFT | *end);
    }
    frame->follower = find_follower(pibt, frame->agent, (uint32_t)*frame->first);
    if (frame->follower != GR_NO_INDEX)
        turn_back(frame, at, pibt->guided);
}

static void draw_follower(gr_pibt *pibt, const gr_pibt_frame *frame) {
    uint32_t follower = frame->follower;
    uint32_t left = pibt->now[frame->agent];
    if (follower != GR_NO_INDEX && frame->untried == frame->first + 1 &&
        pibt->next[follower] == GR_NO_INDEX &&
        gr_has_arc(pibt->roadmap, pibt->now[follower], left) &&
        !gr_is_trap(gr_rise(table_of(pibt, follower), pibt->now[follower], left)))
        gr_pibt_demand(pibt, follower, left);
}

/* Finds a move for the agent, and for those that it pushes. False if a demand leaves it none. */
static bool move_agent(gr_pibt *pibt, uint32_t agent) {
    gr_pibt_frame *frame = pibt->frames;
    *frame = (gr_pibt_frame){.agent = agent, .first = pibt->choices};
    rank_choices(pibt, frame);
    for (;;) {
        if (frame->untried == frame->end) {
            if (frame == pibt->frames)
                return false;
            /* It stays, and so takes its vertex back from the one that pushed. */
            book_vertex(pibt, frame->agent, pibt->now[frame->agent]);
            frame--;
            pibt->next[frame->agent] = GR_NO_INDEX;
            continue;
        }
        uint32_t vertex = (uint32_t)*frame->untried++;
        if (!gr_pibt_demand(pibt, frame->agent, vertex))
            continue;
        uint32_t tenant = pibt->tenants[vertex].now;
        if (tenant == GR_NO_INDEX || pibt->next[tenant] != GR_NO_INDEX)
            break;
        frame[1] = (gr_pibt_frame){.agent = tenant, .first = frame->end};
        rank_choices(pibt, ++frame);
    }
    for (frame++; frame > pibt->frames;)
        draw_follower(pibt, --frame);
    return true;
}

bool gr_pibt_choose(gr_pibt *pibt, const uint32_t *order) {
    enum { AHEAD = 8 };
    for (uint32_t i = 0; i < pibt->count; i++) {
        uint32_t agent = order[i];
        uint32_t at = pibt->now[agent];
        if (pibt->next[agent] != GR_NO_INDEX)
            continue;
        if (at == pibt->agents[agent].goal && pibt->tenants[at].next == GR_NO_INDEX) {
            book_vertex(pibt, agent, at);
            continue;
        }
        /* The tables are far too large for any cache. */
        uint32_t soon = order[GR_MIN(i + AHEAD, pibt->count - 1)];
        GR_EACH_ARC(end, &pibt->roadmap->out, pibt->now[soon])
        __builtin_prefetch(gr_table_entry(table_of(pibt, soon), *end));
        if (!move_agent(pibt, agent))
            return false;
    }
    return true;
}
