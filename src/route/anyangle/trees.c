/* Builds the labels in rounds: grow a sample of trees, rank some corners by it, and grow the trees
 * of those. Trees grow side by side in batches, and each is pruned only by the batches before its
 * own. The sizes of the batches do not depend on the threads, and so neither does the result. */
#include "base/parallel.h"
#include "base/random.h"
#include "route/anyangle/labels.h"
#include "route/anyangle/ranking.h"

typedef struct grown_node {
    double length;
    gr_branch branch; /* its parent counts from the root */
} grown_node;

typedef GR_LIST(grown_node) grown_tree;

typedef struct way_to_hub {
    double length;
    uint32_t hub;
} way_to_hub;

typedef GR_LIST(way_to_hub) ways_to_hubs;

typedef struct labelling {
    gr_budget *budget;
    const gridray_traveller *traveller;
    gr_corner_labels *labels;
    int32_t threads;
    size_t corners, most_branches;
    uint32_t *ranks;    /* by corner; GR_NO_INDEX until it has one */
    gr_indices order;   /* the corners by rank */
    size_t planted;     /* how many of those have their trees */
    ways_to_hubs *ways; /* by corner, from those trees */
    gr_indices unranked;
    gr_random random;
    gr_tree_sample sample;
    double first_scale, scale; /* log2 of the mean size of its trees: the most so far, and now */
    const uint32_t *roots;     /* of the batch */
    GR_LIST(grown_tree) batch;
} labelling;

typedef struct grower_visit {
    grown_node node;
    uint32_t round;
    bool settled;
} grower_visit;

/* One thread's working memory. */
typedef struct tree_grower {
    grower_visit *visits; /* by corner */
    double *to_hubs;      /* from the root, by rank; INFINITY between trees */
    gr_heap open;
    gr_view_from view;
    uint32_t round;
} tree_grower;

static void free_grower(void *own) {
    tree_grower *grower = own;
    if (!grower)
        return;
    gridray_free(grower->visits);
    gridray_free(grower->to_hubs);
    gridray_free(grower->open.items);
    gr_view_from_release(&grower->view);
    gridray_free(grower);
}

static tree_grower *new_grower(gridray_context *context, const labelling *job) {
    tree_grower *grower = gr_zalloc(context, 1, sizeof *grower);
    if (!grower || !(grower->visits = gr_zalloc(context, job->corners, sizeof *grower->visits)) ||
        !(grower->to_hubs = gr_alloc(context, job->planted + 1, sizeof *grower->to_hubs))) {
        free_grower(grower);
        return NULL;
    }
    for (size_t hub = 0; hub < job->planted; hub++)
        grower->to_hubs[hub] = INFINITY;
    return grower;
}

/* The root's own ways leave it only at a tangent, so it takes those of each corner that it sees. */
static void note_ways_from_root(const labelling *job, tree_grower *grower, gr_locus root) {
    for (size_t i = 0; i < grower->view.corners.count; i++) {
        gr_sighting seen = grower->view.corners.items[i];
        ways_to_hubs ways = job->ways[gr_fan_sighted(&job->labels->graph, seen) / 2];
        double length = gr_locus_distance(root, seen.at);
        for (size_t k = 0; k < ways.count; k++) {
            double *known = &grower->to_hubs[ways.items[k].hub];
            *known = GR_MIN(length + ways.items[k].length, *known);
        }
    }
}

static void forget_ways_from_root(const labelling *job, tree_grower *grower) {
    for (size_t i = 0; i < grower->view.corners.count; i++) {
        uint32_t fan = gr_fan_sighted(&job->labels->graph, grower->view.corners.items[i]);
        ways_to_hubs ways = job->ways[fan / 2];
        for (size_t k = 0; k < ways.count; k++)
            grower->to_hubs[ways.items[k].hub] = INFINITY;
    }
}

/* A tie stays in the tree, since rounding could make each of two ways give place to the other. */
static bool a_hub_is_shorter(const labelling *job, const tree_grower *grower, uint32_t corner,
                             double length) {
    ways_to_hubs ways = job->ways[corner];
    double shorter = length * (1 - 1e-9);
    for (size_t k = ways.count; k--;)
        if (grower->to_hubs[ways.items[k].hub] + ways.items[k].length < shorter)
            return true;
    return false;
}

static bool branch_out(gridray_context *context, const labelling *job, tree_grower *grower,
                       const grown_tree *tree, uint32_t number, uint16_t bearing) {
    const gr_tangent_graph *graph = &job->labels->graph;
    gr_fan fan = graph->fans.items[number];
    uint32_t parent = (uint32_t)tree->count - 1;
    if (!GR_RESERVE(context, grower->open, grower->open.count + fan.count))
        return false;
    for (uint32_t i = fan.first; i < fan.first + fan.count; i++) {
        gr_tangent tangent = graph->tangents.items[i];
        if (tangent.leaving > bearing)
            break;
        grower_visit *visit = &grower->visits[tangent.fan / 2];
        double length = tree->items[parent].length + tangent.length;
        if (visit->round == grower->round && visit->node.length <= length)
            continue;
        *visit = (grower_visit){{length, {parent, i}}, grower->round, false};
        gr_heap_push(&grower->open, (gr_entry){gr_length_key(length), 0, tangent.fan / 2});
    }
    return true;
}

/* Dijkstra's search over taut paths. */
static bool grow_from_root(gridray_context *context, const labelling *job, tree_grower *grower,
                           uint32_t root, grown_tree *tree) {
    uint32_t outranking = GR_MIN(job->ranks[root], (uint32_t)job->order.count);
    grown_node top = {0, {GR_NO_INDEX, root}};
    grower->visits[root] = (grower_visit){top, ++grower->round, true};
    tree->count = 0;
    bool ok = GR_PUSH(context, *tree, top) &&
              branch_out(context, job, grower, tree, 2 * root, GR_WIDEST_BEARING) &&
              branch_out(context, job, grower, tree, 2 * root + 1, GR_WIDEST_BEARING);
    while (ok && grower->open.count) {
        uint32_t corner = gr_heap_pop(&grower->open).item;
        grower_visit *visit = &grower->visits[corner];
        if (visit->settled)
            continue;
        visit->settled = true;
        if (job->ranks[corner] < outranking ||
            a_hub_is_shorter(job, grower, corner, visit->node.length))
            continue;
        gr_tangent tangent = job->labels->graph.tangents.items[visit->node.branch.tangent];
        ok = GR_PUSH(context, *tree, visit->node) &&
             branch_out(context, job, grower, tree, tangent.fan, tangent.arriving);
    }
    return ok;
}

static gridray_outcome grow_one_tree(gridray_context *context, void *shared, void **own,
                                     size_t index) {
    const labelling *job = shared;
    if (!*own && !(*own = new_grower(context, job)))
        return GRIDRAY_FAILED;
    tree_grower *grower = *own;
    gr_budget budget = gr_budget_start(context);
    gr_locus root = job->labels->graph.corners.items[job->roots[index]];
    if (!gr_look_around(&budget, job->traveller, root, &grower->view))
        return gr_interrupted(&budget);
    note_ways_from_root(job, grower, root);
    bool ok = grow_from_root(context, job, grower, job->roots[index], &job->batch.items[index]);
    forget_ways_from_root(job, grower);
    return ok ? GRIDRAY_YES : GRIDRAY_FAILED;
}

/* The work is charged afterwards and on this thread, so that a limit is met at the same place. */
static bool grow_batch(labelling *job, const uint32_t *roots, size_t count) {
    gridray_context *context = job->budget->context;
    if (!GR_RESERVE(context, job->batch, count))
        return false;
    while (job->batch.count < count)
        job->batch.items[job->batch.count++] = (grown_tree){0};
    job->roots = roots;
    gridray_context unlimited = context ? *context : (gridray_context){0};
    unlimited.max_work = 0;
    unlimited.progress = NULL;
    gr_tasks tasks = {count, 1 + count / 64, job, grow_one_tree, free_grower};
    if (gr_run_tasks(&unlimited, &tasks, job->threads) != GRIDRAY_YES) {
        gr_copy_error(context, &unlimited);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!gr_spend(job->budget, job->batch.items[i].count))
            return false;
    return true;
}

static uint32_t parent_after(size_t root, gr_branch branch) {
    return branch.parent == GR_NO_INDEX ? GR_NO_INDEX : (uint32_t)root + branch.parent;
}

static bool add_to_sample(labelling *job, const grown_tree *tree) {
    size_t root = job->sample.count;
    if (!GR_RESIZE(job->budget->context, job->sample, root + tree->count))
        return false;
    for (size_t i = 0; i < tree->count; i++) {
        gr_branch branch = tree->items[i].branch;
        job->sample.items[root + i] = (gr_sampled){gr_corner_of_branch(&job->labels->graph, branch),
                                                   parent_after(root, branch)};
    }
    return true;
}

/* Exact at powers of two, and the same on every platform. */
static double rough_log2(size_t value) {
    unsigned bit = gr_highest_bit(value);
    return bit + (double)value / (double)(UINT64_C(1) << bit) - 1;
}

static bool rank_more_corners(labelling *job) {
    enum { SAMPLED_PER_CORNER = 8 };
    gr_indices *unranked = &job->unranked;
    unranked->count = 0;
    for (uint32_t corner = 0; corner < job->corners; corner++)
        if (job->ranks[corner] == GR_NO_INDEX)
            unranked->items[unranked->count++] = corner;
    gr_shuffle(&job->random, unranked->items, unranked->count);
    size_t wanted = SAMPLED_PER_CORNER * job->corners;
    size_t trees = 0;
    job->sample.count = 0;
    while (trees < unranked->count && job->sample.count < wanted) {
        size_t count = GR_MIN(4 + trees / 2, unranked->count - trees);
        if (!grow_batch(job, unranked->items + trees, count))
            return false;
        for (size_t i = 0; i < count; i++)
            if (!add_to_sample(job, &job->batch.items[i]))
                return false;
        trees += count;
    }
    job->scale = rough_log2(job->sample.count / GR_MAX(trees, 1));
    job->first_scale = fmax(job->first_scale, job->scale);
    return gr_rank_corners(job->budget->context, &job->sample, trees == unranked->count,
                           job->corners, job->ranks, &job->order);
}

static bool plant_tree(labelling *job, const grown_tree *tree) {
    gridray_context *context = job->budget->context;
    gr_corner_labels *labels = job->labels;
    size_t root = labels->branches.count;
    if (!GR_RESIZE(context, labels->branches, root + tree->count))
        return false;
    for (size_t i = 0; i < tree->count; i++) {
        grown_node node = tree->items[i];
        labels->branches.items[root + i] =
            (gr_branch){parent_after(root, node.branch), node.branch.tangent};
        ways_to_hubs *ways = &job->ways[gr_corner_of_branch(&labels->graph, node.branch)];
        if (!GR_PUSH(context, *ways, (way_to_hub){node.length, (uint32_t)job->planted}))
            return false;
    }
    job->planted++;
    return true;
}

/* Each halving of the trees takes about as many branches as the last, so a hopeless map shows
 * early. */
static bool looks_too_large(const labelling *job) {
    size_t branches = job->labels->branches.count;
    double halvings = job->first_scale - job->scale + 0.25;
    return branches > job->most_branches / 16 &&
           (double)branches * job->first_scale / halvings > 2 * (double)job->most_branches;
}

/* GRIDRAY_NO if they grow too large. */
static gridray_outcome plant_all_trees(labelling *job) {
    while (job->planted < job->corners) {
        if (job->planted == job->order.count) {
            if (!rank_more_corners(job))
                return gr_interrupted(job->budget);
            if (looks_too_large(job))
                return GRIDRAY_NO;
        }
        size_t count = GR_MIN(4 + job->planted / 8, job->order.count - job->planted);
        if (!grow_batch(job, job->order.items + job->planted, count))
            return gr_interrupted(job->budget);
        for (size_t i = 0; i < count; i++)
            if (!plant_tree(job, &job->batch.items[i]))
                return GRIDRAY_FAILED;
        if (job->labels->branches.count > job->most_branches)
            return GRIDRAY_NO;
    }
    return GRIDRAY_YES;
}

static gridray_outcome grow_all_trees(labelling *job) {
    gridray_context *context = job->budget->context;
    job->corners = job->labels->graph.corners.count;
    if (!job->corners)
        return GRIDRAY_NO;
    if (!(job->ranks = gr_alloc(context, job->corners, sizeof *job->ranks)) ||
        !(job->ways = gr_zalloc(context, job->corners, sizeof *job->ways)) ||
        !GR_RESERVE(context, job->unranked, job->corners))
        return GRIDRAY_FAILED;
    for (size_t corner = 0; corner < job->corners; corner++)
        job->ranks[corner] = GR_NO_INDEX;
    return plant_all_trees(job);
}

static void release_labelling(labelling *job) {
    for (size_t corner = 0; job->ways && corner < job->corners; corner++)
        gridray_free(job->ways[corner].items);
    for (size_t i = 0; i < job->batch.count; i++)
        gridray_free(job->batch.items[i].items);
    void *blocks[] = {job->ranks,          job->order.items,  job->ways,
                      job->unranked.items, job->sample.items, job->batch.items};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

gr_corner_labels *gr_corner_labels_build(gr_budget *budget, const gridray_traveller *traveller,
                                         int32_t threads, bool quick) {
    gr_corner_labels *labels = gr_zalloc(budget->context, 1, sizeof *labels);
    if (!labels)
        return NULL;
    labelling job = {budget, traveller, labels, threads,
                     .most_branches = quick ? 1 << 23 : 1 << 26};
    gridray_outcome outcome = gr_list_all_tangents(budget, &labels->graph, traveller);
    if (outcome == GRIDRAY_YES)
        outcome = grow_all_trees(&job);
    release_labelling(&job);
    if (outcome == GRIDRAY_YES && gr_finish_labels(budget, labels, traveller))
        return labels;
    gr_corner_labels_free(labels);
    return outcome == GRIDRAY_NO ? gr_zalloc(budget->context, 1, sizeof *labels) : NULL;
}
