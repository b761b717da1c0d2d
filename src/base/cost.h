#ifndef GR_BASE_COST_H
#define GR_BASE_COST_H

#include <stdbool.h>

/* Within these bounds no sum or ratio of costs leaves the range of a double. */
#define GR_CELL_COSTS "from 1e-100 to 1e100"
#define GR_LEAST_CELL_COST 1e-100
#define GR_MOST_CELL_COST 1e100

static inline bool gr_is_cell_cost(double cost) {
    return cost >= GR_LEAST_CELL_COST && cost <= GR_MOST_CELL_COST;
}

#endif
