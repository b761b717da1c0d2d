/* One-way moves between any two cells, to be found from either end. */
#ifndef GR_GRID_LINKS_H
#define GR_GRID_LINKS_H

#include "grid/grid.h"

enum { GR_FROM, GR_TO };

/* Chains count links from 1, and end with 0. */
typedef struct gr_link {
    gridray_point ends[2]; /* GR_FROM and GR_TO */
    uint32_t next[2];      /* in the chain of the links that share that end */
    double cost;
} gr_link;

typedef struct gr_links {
    GR_LIST(gr_link) list;
    uint32_t (*first)[2]; /* by cell and end; NULL until there is a link */
    uint64_t additions;
} gr_links;

/* Makes room for `more`, so that adding them cannot fail. */
bool gr_links_reserve(gridray_context *context, gr_links *links, const gr_grid *grid, size_t more);
void gr_links_release(gr_links *links);
void gr_links_add(gr_links *links, const gr_grid *grid, gridray_point from, gridray_point to,
                  double cost);
/* False if there was none. */
bool gr_links_remove(gr_links *links, const gr_grid *grid, gridray_point from, gridray_point to);

/* That of the cheapest link from `from` to `to`; INFINITY if there is none. */
double gr_link_cost(const gr_links *links, const gr_grid *grid, gridray_point from,
                    gridray_point to);

/* These go through the links that have a cell as that end, and then give NULL. */
static inline const gr_link *gr_first_link(const gr_links *links, uint32_t cell, unsigned end) {
    uint32_t first = links->list.count ? links->first[cell][end] : 0;
    return first ? &links->list.items[first - 1] : NULL;
}

static inline const gr_link *gr_next_link(const gr_links *links, const gr_link *link,
                                          unsigned end) {
    return link->next[end] ? &links->list.items[link->next[end] - 1] : NULL;
}

static inline bool gr_is_linked(const gr_links *links, uint32_t cell) {
    return links->list.count && (links->first[cell][GR_FROM] || links->first[cell][GR_TO]);
}

#endif
