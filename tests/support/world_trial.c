#include "support/world_trial.h"

#include "support/check.h"
#include "support/maps.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void world_expect(const world_trial *trial, bool holds, const char *claim, int line) {
    if (!holds)
        fail_on_seed(trial->seed, ref_world_describe(&trial->world, &trial->rules[trial->current]),
                     "not true at line %d: %s (%s)", line, claim,
                     gridray_error_message(trial->context));
}

int world_area(const world_trial *trial) {
    return trial->world.width * trial->world.height;
}

gridray_point point_of(const world_trial *trial, int cell) {
    return (gridray_point){cell % trial->world.width, cell / trial->world.width};
}

int cell_of(const world_trial *trial, gridray_point at) {
    return ref_cell_at(&trial->world, at.x, at.y);
}

static int any_cell(world_trial *trial) {
    return rng_below(&trial->rng, world_area(trial));
}

static uint8_t library_ground(int ground) {
    return ground == REF_WATER ? GRIDRAY_GROUND_DEEP_WATER : (uint8_t)ground;
}

static gridray_rectangle random_rectangle(world_trial *trial, int side) {
    gridray_point at = point_of(trial, any_cell(trial));
    grid_size size = random_size_up_to(&trial->rng, side);
    return (gridray_rectangle){at.x, at.y, (int)fmin(size.width, trial->world.width - at.x),
                               (int)fmin(size.height, trial->world.height - at.y)};
}

static int cell_in(const world_trial *trial, gridray_rectangle cells, int index) {
    return cell_of(trial,
                   (gridray_point){cells.x + index % cells.width, cells.y + index / cells.width});
}

/* A cost of 0 gives each open cell a random one. */
static void paint_costs(world_trial *trial, gridray_rectangle cells, double cost) {
    double *costs = must_allocate(cells.width * cells.height, sizeof *costs);
    for (int i = 0; i < cells.width * cells.height; i++) {
        double *own = &trial->world.costs[cell_in(trial, cells, i)];
        costs[i] = *own = isinf(*own) ? *own : cost > 0 ? cost : random_exact_cost(&trial->rng);
    }
    EXPECT_OF(trial, gridray_map_set_costs(trial->context, trial->map, cells, costs));
    free(costs);
}

static void fill_costs(world_trial *trial, gridray_rectangle cells, double cost) {
    for (int i = 0; i < cells.width * cells.height; i++)
        trial->world.costs[cell_in(trial, cells, i)] = cost;
    EXPECT_OF(trial, gridray_map_fill_costs(trial->context, trial->map, cells, cost));
}

static void paint_ground(world_trial *trial, int ground) {
    enum { SIDE = 6 };
    gridray_rectangle cells = random_rectangle(trial, SIDE);
    uint8_t grounds[SIDE * SIDE];
    memset(grounds, library_ground(ground), sizeof grounds);
    for (int i = 0; i < cells.width * cells.height; i++)
        trial->world.grounds[cell_in(trial, cells, i)] = ground;
    EXPECT_OF(trial, gridray_map_set_grounds(trial->context, trial->map, cells, grounds));
}

static void remove_link(world_trial *trial) {
    ref_world *world = &trial->world;
    ref_link gone = world->links[rng_below(&trial->rng, world->link_count)];
    for (int i = world->link_count; i-- > 0;)
        if (world->links[i].from == gone.from && world->links[i].to == gone.to)
            world->links[i] = world->links[--world->link_count];
    EXPECT_OF(trial, gridray_map_remove_link(trial->context, trial->map, point_of(trial, gone.from),
                                             point_of(trial, gone.to)));
}

static void edit_links(world_trial *trial) {
    static const double costs[] = {0, 0, 0.25, 1, 3, 12, 1e7};
    ref_world *world = &trial->world;
    if (world->link_count == REF_MOST_LINKS ||
        (world->link_count && rng_percent(&trial->rng, 25))) {
        remove_link(trial);
        return;
    }
    ref_link link = {any_cell(trial), 0, 0};
    link.to = any_cell(trial);
    link.cost = RNG_PICK(&trial->rng, costs);
    if (world->link_count && rng_percent(&trial->rng, 40)) {
        link.from = world->links[0].to;
        link.to = rng_percent(&trial->rng, 50) ? world->links[0].from : link.to;
    }
    if (link.from == link.to)
        return;
    world->links[world->link_count++] = link;
    EXPECT_OF(trial, gridray_map_add_link(trial->context, trial->map, point_of(trial, link.from),
                                          point_of(trial, link.to), link.cost));
}

static void set_step(world_trial *trial, int from, int to, bool forbidden) {
    for (int i = 0; i < 9; i++)
        if (ref_neighbour(&trial->world, from, i % 3 - 1, i / 3 - 1) == to)
            trial->world.forbidden[from][i / 3][i % 3] = forbidden;
    EXPECT_OF(trial, (forbidden ? gridray_map_forbid_step : gridray_map_allow_step)(
                         trial->context, trial->map, point_of(trial, from), point_of(trial, to)));
}

/* Forbids or allows one step from each cell of a rectangle, one way or both. */
static void edit_steps(world_trial *trial) {
    gridray_rectangle cells = random_rectangle(trial, 7);
    int way = rng_below(&trial->rng, 9);
    bool forbidden = rng_percent(&trial->rng, 75);
    bool both_ways = rng_percent(&trial->rng, 50);
    if (forbidden)
        *(way / 3 == 1 ? &cells.width : &cells.height) = 1;
    for (int i = 0; i < cells.width * cells.height; i++) {
        int cell = cell_in(trial, cells, i);
        int other = ref_neighbour(&trial->world, cell, way % 3 - 1, way / 3 - 1);
        if (other >= 0)
            set_step(trial, cell, other, forbidden);
        if (other >= 0 && both_ways)
            set_step(trial, other, cell, forbidden);
    }
}

static void edit_by_feature(world_trial *trial, feature kind) {
    test_rng *rng = &trial->rng;
    if (kind == FEW_COSTS || kind == NOISE)
        paint_costs(trial, random_rectangle(trial, 1), 0);
    else if (kind == PATCHES)
        paint_costs(trial, random_rectangle(trial, 8), random_exact_cost(rng));
    else if (kind == LINKS)
        edit_links(trial);
    else if (kind == FORBIDDEN_STEPS)
        edit_steps(trial);
    else if (kind == GROUNDS)
        paint_ground(trial, rng_below(rng, REF_WATER));
    else if (kind == DEEP_WATER)
        paint_ground(trial, rng_percent(rng, 80) ? REF_WATER : 0);
}

void edit_world(world_trial *trial) {
    test_rng *rng = &trial->rng;
    /* Now and then there are more edits than a journal holds one by one. */
    for (int left = rng_percent(rng, 1) ? 300 : rng_below(rng, 3); left > 0; left--) {
        gridray_rectangle cells = random_rectangle(trial, rng_percent(rng, 80) ? 1 : 3);
        double old = trial->world.costs[cell_in(trial, cells, 0)];
        fill_costs(trial, cells, isinf(old) || rng_percent(rng, left > 2 ? 80 : 30) ? 1 : INFINITY);
    }
    for (feature kind = 0; kind < FEATURES; kind++)
        if (trial->has[kind] && rng_percent(rng, 40))
            edit_by_feature(trial, kind);
}

static ref_rules random_rules(world_trial *trial) {
    static const double radii[] = {0.5, 1, 1, 1.5, 2.1};
    static const double factors[] = {0.5, 1, 2, 3, INFINITY};
    static const double turn_costs[] = {0.125, 1.5, 6};
    test_rng *rng = &trial->rng;
    ref_rules rules = {.width = 1, .height = 1, .ground_costs = {1, 1, 1, NAN}};
    rules.moves = rng_percent(rng, 70) ? 8 : 4;
    rules.corner_walls = rng_below(rng, 3);
    rules.octile = rng_percent(rng, 50);
    rules.mean = trial->has[MEAN_PRICING];
    if (trial->has[FOOTPRINT] && trial->world.layout == REF_SQUARE) {
        rules.width = rng_between(rng, 1, 3);
        rules.height = rng_between(rng, 1, 2);
    }
    rules.radius = trial->has[RADIUS] ? RNG_PICK(rng, radii) : 0;
    rules.clearance = trial->has[CLEARANCE] ? rng_between(rng, 2, 4) : 0;
    rules.penalty = trial->has[CLEARANCE] ? rng_between(rng, 1, 5) : 0;
    rules.turn_cost = trial->has[TURN_COST] ? RNG_PICK(rng, turn_costs) : 0;
    for (int ground = rng_percent(rng, 90); trial->has[GROUNDS] && ground < REF_WATER; ground++)
        rules.ground_costs[ground] = RNG_PICK(rng, factors);
    /* Deep water that has had a cost stays ordinary ground. */
    if (!isnan(trial->rules[trial->current].ground_costs[REF_WATER]) ||
        (trial->has[DEEP_WATER] && rng_percent(rng, 20)))
        rules.ground_costs[REF_WATER] = RNG_PICK(rng, factors);
    return rules;
}

void change_rules(world_trial *trial) {
    ref_rules rules = trial->rules[trial->current] = random_rules(trial);
    gridray_context *context = trial->context;
    gridray_traveller *t = trial->travellers[trial->current];
    for (int ground = 0; ground < REF_GROUNDS; ground++)
        EXPECT_OF(trial, isnan(rules.ground_costs[ground]) ||
                             gridray_traveller_set_ground_cost(context, t, library_ground(ground),
                                                               rules.ground_costs[ground]));
    EXPECT_OF(
        trial,
        gridray_traveller_set_rules(context, t, rules.moves, (gridray_corners)rules.corner_walls,
                                    rules.octile ? GRIDRAY_METRIC_OCTILE : GRIDRAY_METRIC_STEPS) &&
            gridray_traveller_set_pricing(
                context, t, rules.mean ? GRIDRAY_PRICING_MEAN : GRIDRAY_PRICING_ENTERED) &&
            gridray_traveller_set_footprint(context, t, rules.width, rules.height) &&
            gridray_traveller_set_radius(context, t, rules.radius) &&
            gridray_traveller_set_clearance(context, t, rules.clearance, rules.penalty) &&
            gridray_traveller_set_turn_cost(context, t, rules.turn_cost));
}

static bool load_saved_tables(gridray_traveller *traveller) {
    void *bytes = NULL;
    size_t size = 0;
    bool loaded = gridray_tables_build(NULL, traveller, 0, 1, &bytes, &size) == GRIDRAY_YES &&
                  gridray_traveller_load_tables(NULL, traveller, bytes, size);
    gridray_free(bytes);
    return loaded;
}

/* One gets quick tables, and the other saved ones. */
void prepare_travellers(world_trial *trial) {
    if (!trial->has[PREPARED])
        return;
    int quick = (int)(trial->seed / 2 % TRAVELLERS);
    EXPECT_OF(trial, gridray_traveller_prepare(NULL, trial->travellers[quick]) == GRIDRAY_YES);
    EXPECT_OF(trial, load_saved_tables(trial->travellers[!quick]));
}

static void choose_features(world_trial *trial) {
    int pair = (int)(trial->seed % FEATURE_PAIRS);
    int first = 0;
    while (pair > first)
        pair -= ++first;
    trial->has[first] = trial->has[pair] = true;
    int more = (int)(trial->seed / FEATURE_PAIRS % 4) * 10;
    for (feature kind = 0; kind < FEATURES; kind++)
        trial->has[kind] = trial->has[kind] || rng_percent(&trial->rng, more);
}

static void lay_out_world(world_trial *trial, int side) {
    test_rng *rng = &trial->rng;
    grid_size size = random_size_up_to(rng, side);
    if (rng_percent(rng, 80))
        size = (grid_size){side / 2 + size.width / 2, side / 2 + size.height / 2};
    int wrap = trial->has[WRAP] ? rng_between(rng, 1, 3) : 0;
    if (trial->has[HEXES] && wrap)
        size = (grid_size){size.width + size.width % 2, size.height + size.height % 2};
    ref_map walls = random_map(rng, size);
    ref_world *world = &trial->world;
    *world = ref_world_new(size.width, size.height);
    /* A large traveller needs more room than most random maps have. */
    bool thinned = trial->has[FOOTPRINT] || trial->has[RADIUS];
    for (int i = 0; i < world_area(trial); i++)
        world->costs[i] = thinned && rng_percent(rng, 85) ? 1 : walls.costs[i];
    ref_map_free(&walls);
    world->layout = trial->has[HEXES] ? rng_between(rng, REF_ODD_R, REF_EVEN_Q) : REF_SQUARE;
    world->wrap_x = wrap & 1;
    world->wrap_y = wrap & 2;
    trial->map = gridray_map_from_costs(trial->context, size.width, size.height, world->costs);
    EXPECT_OF(trial, gridray_map_set_layout(trial->context, trial->map,
                                            (gridray_layout)world->layout, (gridray_wrap)wrap));
}

world_trial world_trial_new(uint64_t seed, int side) {
    world_trial trial = {seed, {seed}, .context = gridray_context_new()};
    choose_features(&trial);
    lay_out_world(&trial, side);
    /* One traveller sees the features come by edits, and the other finds them there. */
    trial.travellers[0] = gridray_map_traveller(trial.map);
    trial.rules[0].ground_costs[REF_WATER] = trial.rules[1].ground_costs[REF_WATER] = NAN;
    change_rules(&trial);
    if (trial.has[NOISE])
        paint_costs(&trial, (gridray_rectangle){0, 0, trial.world.width, trial.world.height}, 0);
    for (feature kind = 0; kind < FEATURES; kind++)
        for (int left = trial.has[kind]
                            ? rng_between(&trial.rng, 1, kind == LINKS && seed % 5 == 0 ? 60 : 4)
                            : 0;
             left > 0; left--)
            edit_by_feature(&trial, kind);
    trial.current = 1;
    trial.travellers[1] = gridray_traveller_new(trial.context, trial.map);
    change_rules(&trial);
    prepare_travellers(&trial);
    return trial;
}

void world_trial_free(world_trial *trial) {
    gridray_traveller_free(trial->travellers[1]);
    gridray_map_free(trial->map);
    gridray_context_free(trial->context);
    ref_world_free(&trial->world);
}

bool counts_diagonals(const world_trial *trial) {
    return !trial->rules[trial->current].octile && trial->world.layout == REF_SQUARE &&
           !trial->has[CLEARANCE] && !(trial->has[TURN_COST] && trial->has[GROUNDS]);
}
