#include "grid/links.h"

#include <math.h>

bool gr_links_reserve(gridray_context *context, gr_links *links, const gr_grid *grid, size_t more) {
    if (links->list.count + more > GRIDRAY_MAX_CELLS)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE, "a map has at most %d links",
                       GRIDRAY_MAX_CELLS);
    if (!links->first)
        links->first = gr_zalloc(context, gr_area(grid), sizeof *links->first);
    return links->first && GR_RESERVE(context, links->list, links->list.count + more);
}

void gr_links_release(gr_links *links) {
    gridray_free(links->list.items);
    gridray_free(links->first);
}

static uint32_t *chain_of(gr_links *links, const gr_grid *grid, const gr_link *link, unsigned end) {
    return &links->first[gr_cell_index(grid, link->ends[end])][end];
}

static void chain_link(gr_links *links, const gr_grid *grid, size_t index) {
    gr_link *link = &links->list.items[index];
    for (unsigned end = GR_FROM; end <= GR_TO; end++) {
        uint32_t *chain = chain_of(links, grid, link, end);
        link->next[end] = *chain;
        *chain = (uint32_t)index + 1;
    }
}

static void unchain_link(gr_links *links, const gr_grid *grid, size_t index) {
    const gr_link *link = &links->list.items[index];
    for (unsigned end = GR_FROM; end <= GR_TO; end++) {
        uint32_t *chain = chain_of(links, grid, link, end);
        while (*chain != index + 1)
            chain = &links->list.items[*chain - 1].next[end];
        *chain = link->next[end];
    }
}

void gr_links_add(gr_links *links, const gr_grid *grid, gridray_point from, gridray_point to,
                  double cost) {
    GR_ASSERT(links->list.count < links->list.capacity);
    links->list.items[links->list.count] = (gr_link){{from, to}, .cost = cost};
    chain_link(links, grid, links->list.count++);
    links->additions++;
}

static const gr_link *cheapest_link(const gr_links *links, const gr_grid *grid, gridray_point from,
                                    gridray_point to) {
    const gr_link *cheapest = NULL;
    for (const gr_link *link = gr_first_link(links, gr_cell_index(grid, from), GR_FROM); link;
         link = gr_next_link(links, link, GR_FROM))
        if (gr_same_point(link->ends[GR_TO], to) && (!cheapest || link->cost < cheapest->cost))
            cheapest = link;
    return cheapest;
}

double gr_link_cost(const gr_links *links, const gr_grid *grid, gridray_point from,
                    gridray_point to) {
    const gr_link *link = cheapest_link(links, grid, from, to);
    return link ? link->cost : INFINITY;
}

bool gr_links_remove(gr_links *links, const gr_grid *grid, gridray_point from, gridray_point to) {
    size_t before = links->list.count;
    for (const gr_link *link; (link = cheapest_link(links, grid, from, to));) {
        size_t hole = (size_t)(link - links->list.items);
        size_t last = --links->list.count;
        unchain_link(links, grid, hole);
        if (hole == last)
            continue;
        unchain_link(links, grid, last);
        links->list.items[hole] = links->list.items[last];
        chain_link(links, grid, hole);
    }
    return links->list.count < before;
}
