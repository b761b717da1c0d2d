#include "solve/search/cover.h"

#include <stddef.h>
#include <string.h>

/* Where a track goes on in a piece: a direction, or one of these. */
enum { LEADS_NOWHERE = GR_DIRECTIONS, LEADS_TO_LIGHT };

/* A side that sends a beam straight back keeps it on its track, so it is an end like a wall. */
static uint8_t lead_of(const gr_optics *optics, unsigned in) {
    if (!gr_is_conduit(optics) || (optics->emits >> gr_opposite(in) & 1))
        return LEADS_TO_LIGHT;
    unsigned out = optics->out[in] & ~(1U << gr_opposite(in));
    return (uint8_t)(out ? gr_lowest_bit(out) : LEADS_NOWHERE);
}

/* A target that beams pass has a track on each axis. One with a single face has the same on both.
 */
static bool can_be_covered(const gr_level *level, gr_piece piece) {
    const gr_optics *optics = gr_optics_of(level, piece);
    bool has_one_face =
        gr_count_bits(optics->lights) == 1 && !optics->out[gr_lowest_bit(optics->lights)];
    return !piece.turnable && gr_is_conduit(optics) && (piece.kind == GR_TARGET || has_one_face);
}

bool gr_cover_init(gr_job *job, gr_cover *cover) {
    const gr_level *level = cover->level = job->level;
    cover->ranks = gr_zalloc(job->budget->context, level->sites.count, sizeof *cover->ranks);
    if (!cover->ranks)
        return false;
    for (size_t kind = 0; kind < level->kinds; kind++)
        for (unsigned facing = 0; facing < level->facings[kind]; facing++)
            for (unsigned in = 0; in < GR_DIRECTIONS; in++)
                cover->leads[kind][facing][in] = lead_of(&level->optics[kind][facing], in);
    uint64_t all_targets = job->inventory.targets;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = level->sites.items[site].piece;
        if (!gr_spend(job->budget, 1))
            return false;
        if (!gr_optics_of(level, piece)->lights)
            continue;
        all_targets++;
        bool matters = gr_must_be_lit(level, piece) || gr_counts_targets(level);
        if (!matters || !can_be_covered(level, piece) || cover->targets == GR_COVER_TARGETS)
            continue;
        cover->sites[cover->targets++] = site;
        cover->ranks[site] = (uint8_t)cover->targets;
        cover->required |= gr_must_be_lit(level, piece) ? gr_cover_bit(cover, site) : 0;
    }
    uint64_t wanted = gr_counts_targets(level) ? (uint64_t)level->rules.targets : 0;
    cover->slack = all_targets - GR_MIN(wanted, all_targets);
    return true;
}

void gr_cover_release(gr_cover *cover) {
    gridray_free(cover->ranks);
}

/* ---- Tracks ---- */

/* Conduits are reversible, so a walk that never ends comes back to `start`. */
static gr_track_part walk_side(gr_cover *cover, const gr_piece *setting, uint32_t start,
                               unsigned direction) {
    const gr_site *sites = cover->level->sites.items;
    gr_track_part part = {.returns_by = GR_DIRECTIONS};
    uint64_t steps = 0;
    for (uint32_t site = start; (site = sites[site].next[direction]) != GR_NO_INDEX; steps++) {
        if (site == start) {
            part.returns_by = (uint8_t)gr_opposite(direction);
            break;
        }
        gr_piece piece = setting[site];
        if (gr_is_vacancy(piece))
            continue;
        uint64_t target = gr_cover_bit(cover, site);
        if (target && (gr_optics_of(cover->level, piece)->lights >> direction & 1)) {
            part.targets[gr_is_horizontal(direction)] |= target;
            part.targets[!gr_is_horizontal(direction)] |= piece.kind == GR_TARGET ? 0 : target;
        }
        direction =
            piece.turnable ? LEADS_TO_LIGHT : cover->leads[piece.kind][piece.facing][direction];
        part.is_open = direction == LEADS_TO_LIGHT;
        if (direction >= GR_DIRECTIONS)
            break;
    }
    cover->work += 1 + steps / 4;
    return part;
}

/* A track is numbered after its first target, so no two share a number. */
static void record_track(gr_tracks *tracks, const gr_track_part *track) {
    uint64_t all = track->targets[0] | track->targets[1];
    if (!all)
        return;
    unsigned first = gr_lowest_bit(all);
    uint8_t number = (uint8_t)(2 * first + !(track->targets[0] >> first & 1));
    tracks->on[number] = all;
    for (size_t axis = 0; axis < 2; axis++) {
        uint64_t targets = track->targets[axis];
        tracks->open[axis] =
            track->is_open ? tracks->open[axis] | targets : tracks->open[axis] & ~targets;
        for (; targets && !track->is_open; targets &= targets - 1)
            tracks->of[gr_lowest_bit(targets)][axis] = number;
    }
}

/* Records the tracks that the four sides of a site make, as its piece and any loops join them. */
static void record_tracks_at(const gr_cover *cover, gr_piece piece, const gr_track_part *sides,
                             gr_tracks *tracks) {
    const uint8_t *leads = cover->leads[piece.kind][piece.facing];
    for (unsigned left = (1U << GR_DIRECTIONS) - 1; left;) {
        gr_track_part track = {.is_open = false};
        for (unsigned joined = left & -left; joined; joined &= left) {
            unsigned side = gr_lowest_bit(joined);
            unsigned lead = leads[gr_opposite(side)];
            left &= ~(1U << side);
            joined |= 1U << lead | 1U << sides[side].returns_by;
            track.targets[0] |= sides[side].targets[0];
            track.targets[1] |= sides[side].targets[1];
            track.is_open |= sides[side].is_open || lead == LEADS_TO_LIGHT;
        }
        record_track(tracks, &track);
    }
}

void gr_find_tracks(gr_cover *cover, const gr_piece *setting, gr_tracks *tracks) {
    *tracks = (gr_tracks){.cut_at = GR_NO_INDEX};
    for (size_t target = 0; target < cover->targets; target++) {
        uint32_t site = cover->sites[target];
        gr_piece piece = setting[site];
        unsigned lights = gr_optics_of(cover->level, piece)->lights;
        gr_track_part sides[GR_DIRECTIONS];
        for (unsigned side = 0; side < GR_DIRECTIONS; side++) {
            sides[side] = walk_side(cover, setting, site, side);
            for (unsigned axis = 0; axis < 2 && (lights >> gr_opposite(side) & 1); axis++)
                if (axis == gr_is_horizontal(side) || piece.kind != GR_TARGET)
                    sides[side].targets[axis] |= UINT64_C(1) << target;
        }
        record_tracks_at(cover, piece, sides, tracks);
    }
}

void gr_cut_tracks(gr_cover *cover, const gr_piece *setting, uint32_t site, unsigned arrival,
                   gr_tracks *before, gr_tracks *after) {
    if (before->cut_at != site * GR_DIRECTIONS + arrival) {
        before->cut_at = site * GR_DIRECTIONS + arrival;
        /* The side that the beam comes from stays open, and its walk would be the longest. */
        for (unsigned side = 0; side < GR_DIRECTIONS; side++)
            before->sides[side] =
                side == gr_opposite(arrival)
                    ? (gr_track_part){.is_open = true, .returns_by = GR_DIRECTIONS}
                    : walk_side(cover, setting, site, side);
    }
    memcpy(after, before, offsetof(gr_tracks, on) + 2 * cover->targets * sizeof *after->on);
    after->cut_at = GR_NO_INDEX;
    record_tracks_at(cover, setting[site], before->sides, after);
    cover->work += 2;
}

/* ---- The bound ---- */

/* A large matching, by the rule of Karp and Sipser: an edge at a leaf is always safe to take. */
static uint64_t match_targets(gr_cover *cover, const gr_tracks *tracks, uint64_t edges) {
    uint64_t matching = 0;
    for (bool stuck = false; edges;) {
        uint64_t before = edges;
        cover->work += 1 + gr_count_bits(edges) / 4;
        for (uint64_t untried = edges; untried; untried &= edges & (untried - 1)) {
            const uint8_t *ends = tracks->of[gr_lowest_bit(untried)];
            uint64_t edge = untried & -untried;
            uint64_t one = tracks->on[ends[0]] & edges;
            uint64_t other = tracks->on[ends[1]] & edges;
            if (one == edge || other == edge || one == other || stuck) {
                matching |= edge;
                edges &= ~(one | other);
                stuck = false;
            }
        }
        stuck = edges == before;
    }
    return matching;
}

/* The fewest tracks that hold `wanted` of the targets, if no two shared one. */
static unsigned fullest_tracks(const gr_tracks *tracks, uint64_t targets, unsigned wanted) {
    uint8_t of_size[GR_COVER_TARGETS + 1] = {0};
    unsigned size = 0;
    for (uint64_t rest = targets; rest; rest &= rest - 1) {
        const uint8_t *ends = tracks->of[gr_lowest_bit(rest)];
        for (size_t axis = ends[0] == ends[1]; axis < 2; axis++) {
            uint64_t on = tracks->on[ends[axis]] & targets;
            if (gr_lowest_bit(on) != gr_lowest_bit(rest))
                continue;
            of_size[gr_count_bits(on)]++;
            size = GR_MAX(size, gr_count_bits(on));
        }
    }
    unsigned count = 0;
    for (; wanted; count++, wanted -= GR_MIN(wanted, size)) {
        while (!of_size[size])
            size--;
        of_size[size]--;
    }
    return count;
}

static uint64_t closed_targets(const gr_cover *cover, const gr_tracks *tracks) {
    uint64_t all = cover->targets ? UINT64_MAX >> (GR_COVER_TARGETS - cover->targets) : 0;
    return all & ~(tracks->open[0] | tracks->open[1]);
}

unsigned gr_pieces_needed(gr_cover *cover, const gr_tracks *tracks, uint64_t lit) {
    uint64_t dark = closed_targets(cover, tracks) & ~lit;
    unsigned needed = gr_count_bits(match_targets(cover, tracks, dark & cover->required));
    if (!(dark & ~cover->required) || gr_count_bits(dark) <= cover->slack)
        return needed;
    cover->work += gr_count_bits(dark) / 2;
    unsigned for_count = fullest_tracks(tracks, dark, gr_count_bits(dark) - (unsigned)cover->slack);
    return GR_MAX(needed, for_count);
}

uint64_t gr_targets_apart(gr_cover *cover, const gr_tracks *tracks) {
    return match_targets(cover, tracks, closed_targets(cover, tracks) & cover->required);
}
