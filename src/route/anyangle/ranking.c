#include "route/anyangle/ranking.h"
#include "route/heap.h"

/* A corner near a root is on many paths of that one tree. So the trees are dealt into piles, and
 * the pile that favours a corner most counts for little. */
enum { TREE_PILES = 4 };

/* In preorder, so that a subtree is a range. */
typedef struct cover_node {
    uint32_t corner, parent;
    uint32_t extent; /* of its subtree */
    uint32_t paths;  /* from the root through it, that are not covered */
    uint32_t pile;
    uint32_t next; /* 1 + the next node of the same corner */
} cover_node;

typedef struct cover_corner {
    uint32_t paths[TREE_PILES];
    uint32_t first; /* 1 + its first node */
} cover_corner;

typedef struct path_cover {
    cover_node *nodes;
    cover_corner *corners;
    size_t uncovered;
} path_cover;

/* `spare` has two items for each node, all 0. */
static void lay_out_cover(path_cover *cover, const gr_tree_sample *sample, uint32_t *spare) {
    uint32_t *below = spare;
    uint32_t *places = spare + sample->count;
    for (size_t i = sample->count; i--;)
        if (sample->items[i].parent != GR_NO_INDEX)
            below[sample->items[i].parent] += below[i] + 1;
    for (uint32_t i = 0, trees = 0; i < sample->count; i++) {
        gr_sampled sampled = sample->items[i];
        uint32_t size = below[i] + 1;
        uint32_t parent = GR_NO_INDEX;
        places[i] = i;
        if (sampled.parent == GR_NO_INDEX) {
            trees++;
        } else {
            parent = places[sampled.parent];
            below[sampled.parent] -= size;
            places[i] = parent + 1 + below[sampled.parent];
        }
        cover_corner *corner = &cover->corners[sampled.corner];
        cover->nodes[places[i]] =
            (cover_node){sampled.corner, parent, size, size, trees % TREE_PILES, corner->first};
        corner->first = places[i] + 1;
        corner->paths[trees % TREE_PILES] += size;
    }
}

static void cover_paths_at(path_cover *cover, cover_node *node, uint32_t paths) {
    node->paths -= paths;
    cover->corners[node->corner].paths[node->pile] -= paths;
}

static void cover_subtree(path_cover *cover, uint32_t top) {
    cover_node *nodes = cover->nodes;
    uint32_t paths = nodes[top].paths;
    cover->uncovered -= paths;
    for (uint32_t at = nodes[top].parent; paths && at != GR_NO_INDEX; at = nodes[at].parent)
        cover_paths_at(cover, &nodes[at], paths);
    for (uint32_t at = top; at < top + nodes[top].extent;) {
        uint32_t step = nodes[at].paths ? 1 : nodes[at].extent;
        cover_paths_at(cover, &nodes[at], nodes[at].paths);
        at += step;
    }
}

/* The best corner has the least key. */
static gr_entry cover_entry(const path_cover *cover, uint32_t corner) {
    uint64_t sum = 0;
    uint64_t most = 0;
    for (size_t pile = 0; pile < TREE_PILES; pile++) {
        sum += cover->corners[corner].paths[pile];
        most = GR_MAX(most, cover->corners[corner].paths[pile]);
    }
    return (gr_entry){(uint64_t)INT64_MAX - 16 * (sum - most) - most, corner, corner};
}

/* Counts only fall, so an entry that is still right when it comes to the top is the best. */
static void rank_greedily(path_cover *cover, gr_heap *heap, bool whole, uint32_t *ranks,
                          gr_indices *order) {
    size_t enough = cover->uncovered / 3;
    while (heap->count && (whole || cover->uncovered > enough)) {
        gr_entry old = gr_heap_pop(heap);
        gr_entry entry = cover_entry(cover, old.item);
        if (entry.key != old.key) {
            gr_heap_push(heap, entry);
            continue;
        }
        ranks[entry.item] = (uint32_t)order->count;
        order->items[order->count++] = entry.item;
        for (uint32_t at = cover->corners[entry.item].first; at; at = cover->nodes[at - 1].next)
            cover_subtree(cover, at - 1);
    }
}

bool gr_rank_corners(gridray_context *context, const gr_tree_sample *sample, bool whole,
                     size_t corners, uint32_t *ranks, gr_indices *order) {
    path_cover cover = {.uncovered = sample->count};
    gr_heap heap = {0};
    uint32_t *spare = NULL;
    bool ok = GR_RESERVE(context, *order, corners) && GR_RESERVE(context, heap, corners) &&
              (cover.nodes = gr_alloc(context, sample->count, sizeof *cover.nodes)) &&
              (cover.corners = gr_zalloc(context, corners, sizeof *cover.corners)) &&
              (spare = gr_zalloc(context, 2 * sample->count, sizeof *spare));
    if (ok) {
        lay_out_cover(&cover, sample, spare);
        for (uint32_t corner = 0; corner < corners; corner++)
            if (ranks[corner] == GR_NO_INDEX)
                gr_heap_push(&heap, cover_entry(&cover, corner));
        rank_greedily(&cover, &heap, whole, ranks, order);
    }
    gridray_free(spare);
    gridray_free(heap.items);
    gridray_free(cover.nodes);
    gridray_free(cover.corners);
    return ok;
}
