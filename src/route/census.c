#include "route/census.h"

#include <string.h>

enum { MANTISSA_BITS = 52 };

static size_t exponent_of(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return (size_t)(bits >> MANTISSA_BITS);
}

static double power_of(size_t exponent) {
    uint64_t bits = (uint64_t)exponent << MANTISSA_BITS;
    double cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* On noisy ground the place is hard to predict, so nothing branches on it. */
static size_t place_of(const gr_census *census, double cost) {
    if (!census->listed || cost > census->cheapest[census->listed - 1].cost)
        return census->listed;
    size_t place = 0;
    for (size_t count = census->listed; count > 1; count -= count / 2)
        place += count / 2 * (census->cheapest[place + count / 2 - 1].cost < cost);
    return place;
}

void gr_census_add(gr_census *census, gr_cost_count tally) {
    census->cells += tally.cells;
    census->by_exponent[exponent_of(tally.cost)] += (uint32_t)tally.cells;
    size_t place = place_of(census, tally.cost);
    gr_cost_count *slot = census->cheapest + place;
    if (place < census->listed && slot->cost == tally.cost) {
        slot->cells += tally.cells;
    } else if (place == census->listed && (census->dearer_cells || place == GR_CENSUS_SIZE)) {
        census->dearer_cells += tally.cells;
    } else {
        if (census->listed == GR_CENSUS_SIZE)
            census->dearer_cells += census->cheapest[--census->listed].cells;
        memmove(slot + 1, slot, (census->listed++ - place) * sizeof *slot);
        *slot = tally;
    }
}

void gr_census_remove(gr_census *census, gr_cost_count tally) {
    census->cells -= tally.cells;
    census->by_exponent[exponent_of(tally.cost)] -= (uint32_t)tally.cells;
    size_t place = place_of(census, tally.cost);
    gr_cost_count *slot = census->cheapest + place;
    if (place == census->listed) {
        GR_ASSERT(census->dearer_cells >= tally.cells);
        census->dearer_cells -= tally.cells;
        return;
    }
    GR_ASSERT(slot->cost == tally.cost && slot->cells >= tally.cells);
    slot->cells -= tally.cells;
    if (!slot->cells)
        memmove(slot, slot + 1, (--census->listed - place) * sizeof *slot);
}

double gr_typical_cost(const gr_census *census) {
    size_t exponent = exponent_of(gr_least_cost(census));
    for (size_t cheaper = 0; census->cells; exponent++) {
        cheaper += census->by_exponent[exponent];
        if (cheaper > gr_few_cells(census))
            break;
    }
    return power_of(exponent);
}

double gr_cost_ceiling(const gr_census *census) {
    size_t exponent = exponent_of(gr_least_cost(census));
    for (size_t cheaper = 0; cheaper < census->cells; exponent++)
        cheaper += census->by_exponent[exponent];
    return power_of(exponent);
}
