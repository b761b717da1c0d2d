/* From the hubs' trees to the fans' labels, and to bytes and back. */
#include "route/anyangle/labels.h"
#include "base/sort.h"

enum { MOST_LISTED_TANGENTS = 1 << 24, MOST_LISTED_CORNERS = 1 << 22 };

void gr_corner_labels_free(gr_corner_labels *labels) {
    if (!labels)
        return;
    gr_tangent_graph_release(&labels->graph);
    gridray_free(labels->branches.items);
    gridray_free(labels->heads);
    gr_sight_tiles_release(&labels->tiles);
    gridray_free(labels->entries);
    gridray_free(labels->entry_branches);
    gridray_free(labels);
}

/* A corner has an open cell on one side of it and a blocked one on the other, in both rows or one.
 */
static bool number_corners_of_line(gridray_context *context, gr_tangent_graph *graph,
                                   const gridray_traveller *t, int32_t y) {
    const uint64_t *above = gr_plane_line(&t->open, (size_t)y);
    const uint64_t *below = gr_plane_line(&t->open, (size_t)y + 1);
    for (size_t word = 0; word < t->open.stride; word++) {
        uint64_t changes = (above[word] ^ (above[word] >> 1 | above[word + 1] << 63)) |
                           (below[word] ^ (below[word] >> 1 | below[word + 1] << 63));
        for (; changes; changes &= changes - 1) {
            gr_locus vertex = {2 * (int32_t)(word * 64 + gr_lowest_bit(changes)), 2 * y};
            if (gr_is_corner(t, vertex) && gr_number_corner(context, graph, vertex) == GR_NO_INDEX)
                return false;
        }
    }
    return true;
}

/* GRIDRAY_NO if there are too many. */
gridray_outcome gr_list_all_tangents(gr_budget *budget, gr_tangent_graph *graph,
                                     const gridray_traveller *t) {

    for (int32_t y = 1; y < t->grid.height; y++) {
        if (!number_corners_of_line(budget->context, graph, t, y) ||
            !gr_spend(budget, t->open.stride))
            return gr_interrupted(budget);
        if (graph->corners.count > MOST_LISTED_CORNERS)
            return GRIDRAY_NO;
    }
    for (uint32_t fan = 0; fan < graph->fans.count; fan++) {
        if (!gr_update_fan(budget, graph, t, fan, GR_WIDEST_BEARING))
            return gr_interrupted(budget);
        if (graph->tangents.count > MOST_LISTED_TANGENTS)
            return GRIDRAY_NO;
    }
    return GRIDRAY_YES;
}

/* All the entries that leave a fan by one tangent have one bearing, so it is enough to put those
 * groups in order. Each fan has one for its own corner, which comes first, and after those there is
 * one for the branches that arrive by each tangent. The way back along a tangent lies in the other
 * fan of the corner that it reaches, whose wall is the other side of the blocked cell. */
static uint32_t fan_of_group(const gr_tangent_graph *graph, size_t group) {
    size_t fans = graph->fans.count;
    return group < fans ? (uint32_t)group : graph->tangents.items[group - fans].fan ^ 1;
}

/* One less, as both bearings are rounded down. */
static uint32_t bearing_of_group(const gr_tangent_graph *graph, size_t group) {
    if (group < graph->fans.count)
        return 0;
    int32_t arriving = graph->tangents.items[group - graph->fans.count].arriving;
    return (uint32_t)GR_MAX(GR_WIDEST_BEARING - 1 - arriving, 0);
}

/* Turns the size of each group into its first place. */
static bool place_groups(gridray_context *context, gr_corner_labels *labels, uint32_t *groups,
                         size_t count) {
    const gr_tangent_graph *graph = &labels->graph;
    gr_label_head *heads = labels->heads;
    gr_keyed_list order = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        heads[fan_of_group(graph, i)].first += groups[i];
        ok = !groups[i] || GR_PUSH(context, order, gr_keyed(bearing_of_group(graph, i), i));
    }
    for (size_t fan = 0; fan < graph->fans.count; fan++)
        heads[fan + 1].first += heads[fan].first;
    ok = ok && gr_sort_keyed(context, &order);
    for (size_t i = order.count; ok && i--;) {
        uint32_t group = gr_index_of(order.items[i]);
        groups[group] = heads[fan_of_group(graph, group)].first -= groups[group];
    }
    gridray_free(order.items);
    return ok;
}

static void add_fan_label(gr_corner_labels *labels, uint32_t *groups, size_t group, uint32_t hub,
                          uint32_t branch, double length) {
    uint32_t place = groups[group]++;
    labels->entries[place] = (gr_fan_label){length, hub, bearing_of_group(&labels->graph, group)};
    labels->entry_branches[place] = branch;
}

/* `lengths` has room for the largest tree. */
static void fill_fan_labels(gr_corner_labels *labels, uint32_t *groups, double *lengths) {
    const gr_tangent_graph *graph = &labels->graph;
    uint32_t hubs = 0;
    for (uint32_t i = 0, root = 0; i < labels->branches.count; i++) {
        gr_branch branch = labels->branches.items[i];
        if (branch.parent == GR_NO_INDEX) {
            size_t group = 2 * (size_t)branch.tangent;
            root = i;
            lengths[0] = 0;
            add_fan_label(labels, groups, group, hubs, i, 0);
            add_fan_label(labels, groups, group + 1, hubs++, i, 0);
        } else {
            lengths[i - root] =
                lengths[branch.parent - root] + graph->tangents.items[branch.tangent].length;
            add_fan_label(labels, groups, graph->fans.count + branch.tangent, hubs - 1, i,
                          lengths[i - root]);
        }
    }
}

static bool label_fans(gridray_context *context, gr_corner_labels *labels) {
    const gr_tangent_graph *graph = &labels->graph;
    size_t group_count = graph->tangents.count + graph->fans.count;
    size_t entries = labels->branches.count + graph->corners.count;
    uint32_t *groups = NULL;
    double *lengths = NULL;
    bool ok = (groups = gr_zalloc(context, group_count, sizeof *groups)) &&
              (lengths = gr_alloc(context, graph->corners.count, sizeof *lengths)) &&
              (labels->heads = gr_zalloc(context, graph->fans.count + 1, sizeof *labels->heads)) &&
              (labels->entries = gr_alloc(context, entries, sizeof *labels->entries)) &&
              (labels->entry_branches = gr_alloc(context, entries, sizeof(uint32_t)));
    for (size_t i = 0; ok && i < labels->branches.count; i++) {
        gr_branch branch = labels->branches.items[i];
        if (branch.parent != GR_NO_INDEX) {
            groups[graph->fans.count + branch.tangent]++;
            continue;
        }
        groups[2 * (size_t)branch.tangent]++;
        groups[2 * (size_t)branch.tangent + 1]++;
    }
    ok = ok && place_groups(context, labels, groups, group_count);
    if (ok)
        fill_fan_labels(labels, groups, lengths);
    gridray_free(groups);
    gridray_free(lengths);
    return ok;
}

bool gr_finish_labels(gr_budget *budget, gr_corner_labels *labels, const gridray_traveller *t) {
    if (!label_fans(budget->context, labels))
        return false;
    for (uint32_t fan = 0; fan < labels->graph.fans.count; fan++) {
        gr_label_head *head = &labels->heads[fan];
        const gr_fan_label *own = &labels->entries[head->first];
        head->at = labels->graph.corners.items[fan / 2];
        head->wall = gr_shape_of_fan(t, head->at, fan & 1).wall;
        head->hub = own->hub;
        head->lowest = head[1].first > head->first + 1 ? own[1].bearing : GR_WHOLE_FAN;
    }
    return gr_build_sight_tiles(budget, &labels->tiles, &labels->graph, t);
}

/* The tangents that may follow a branch. Those of a hub's two fans lie side by side. */
static gr_fan tangents_after(const gr_tangent_graph *graph, gr_branch branch) {
    if (branch.parent != GR_NO_INDEX)
        return graph->fans.items[graph->tangents.items[branch.tangent].fan];
    const gr_fan *both = &graph->fans.items[2 * (size_t)branch.tangent];
    return (gr_fan){.first = both[0].first, .count = both[0].count + both[1].count};
}

/* Seven bits a byte, lowest first, with the top bit set in all bytes but the last. */
static void write_leb128(gr_buffer *out, uint32_t value) {
    for (; value > 0x7f; value >>= 7)
        gr_append(out, &(uint8_t){(uint8_t)(value | 0x80)}, 1);
    gr_append(out, &(uint8_t){(uint8_t)value}, 1);
}

static uint32_t read_leb128(gr_byte_reader *in) {
    uint32_t value = 0;
    for (unsigned shift = 0; gr_require(in, shift < 28 && in->left); shift += 7) {
        uint8_t byte = *in->at++;
        in->left--;
        value |= (uint32_t)(byte & 0x7f) << shift;
        if (byte <= 0x7f)
            return value;
    }
    return 0;
}

/* The number of branches, then two numbers for each: how far back its parent is, and which of the
 * tangents after that it takes. A hub has 0 and its corner. Saved files thus depend on the order of
 * the corners and of each fan's tangents, which must not change within a version of the file. */
void gr_corner_labels_write(gr_buffer *out, const gr_corner_labels *labels) {
    const gr_branch *branches = labels->branches.items;
    gr_write_u32(out, (uint32_t)labels->branches.count);
    for (uint32_t i = 0; i < labels->branches.count; i++) {
        bool is_hub = branches[i].parent == GR_NO_INDEX;
        uint32_t first =
            is_hub ? 0 : tangents_after(&labels->graph, branches[branches[i].parent]).first;
        write_leb128(out, is_hub ? 0 : i - branches[i].parent);
        write_leb128(out, branches[i].tangent - first);
    }
}

/* Each corner has one tree, of no more branches than there are corners. `planted` is clear. */
static bool read_branches(gr_byte_reader *in, gr_corner_labels *labels, uint64_t *planted) {
    const gr_tangent_graph *graph = &labels->graph;
    gr_branch *branches = labels->branches.items;
    size_t corners = graph->corners.count;
    size_t hubs = 0;
    for (uint32_t i = 0, root = 0; i < labels->branches.count; i++) {
        uint32_t back = read_leb128(in);
        uint32_t which = read_leb128(in);
        if (!back) {
            root = i;
            branches[i] = (gr_branch){GR_NO_INDEX, which};
            if (!gr_require(in, which < corners && !gr_bit(planted, which)))
                return false;
            gr_set_bit(planted, which);
            hubs++;
            continue;
        }
        if (!gr_require(in, back <= i - root && i - root < corners))
            return false;
        gr_fan after = tangents_after(graph, branches[i - back]);
        branches[i] = (gr_branch){i - back, after.first + which};
        if (!gr_require(in, which < after.count))
            return false;
    }
    return gr_require(in, hubs == corners);
}

static bool read_trees(gr_byte_reader *in, const gridray_traveller *t, gr_corner_labels *labels) {
    size_t count = gr_read_u32(in);
    if (!gr_require(in, count <= in->left / 2 && count <= INT32_MAX) || !count)
        return !in->failed;
    /* Reading has no outcome for being stopped, so it runs to its end. */
    gr_budget budget = {in->context, 0, UINT64_MAX, UINT64_MAX, false};
    gridray_outcome outcome = gr_list_all_tangents(&budget, &labels->graph, t);
    if (outcome == GRIDRAY_FAILED || !gr_require(in, outcome == GRIDRAY_YES))
        return false;
    uint64_t *planted =
        gr_zalloc(in->context, labels->graph.corners.count / 64 + 1, sizeof *planted);
    bool ok = planted && GR_RESIZE(in->context, labels->branches, count) &&
              read_branches(in, labels, planted);
    gridray_free(planted);
    return ok && gr_finish_labels(&budget, labels, t);
}

gr_corner_labels *gr_corner_labels_read(gr_byte_reader *in, const gridray_traveller *traveller) {
    gr_corner_labels *labels = gr_zalloc(in->context, 1, sizeof *labels);
    if (labels && read_trees(in, traveller, labels))
        return labels;
    gr_corner_labels_free(labels);
    in->failed = true;
    return NULL;
}
