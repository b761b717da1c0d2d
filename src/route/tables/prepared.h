/* The tables of a traveller, and whether they still hold. */
#ifndef GR_ROUTE_TABLES_PREPARED_H
#define GR_ROUTE_TABLES_PREPARED_H

#include "route/tables/hierarchy.h"
#include "route/tables/hubs/hubs.h"
#include "route/tables/landmarks.h"

/* Where jumps suit the ground and most of it has one cost, it may have hub labels or a hierarchy,
 * and landmarks for jumps. Elsewhere it has the costs to landmarks, which serve both searches. */
typedef struct gr_prepared {
    gr_hubs *hubs;
    gr_hierarchy *hierarchy;
    gr_jump_landmarks *jump_landmarks;
    gr_landmarks *landmarks;
    struct gr_corner_labels *any_angle;
    /* The open cells at that time, and how the view differs now, so that a table holds again once a
     * door has been shut and reopened. */
    gr_plane open;
    size_t newly_open, newly_closed;
    uint64_t link_additions;
    uint64_t seen;     /* edits */
    bool has_shortcut; /* since then, some edit may have made a way cheaper */
} gr_prepared;

/* One with no tables, for the view as it is now. */
gr_prepared *gr_prepared_new(gridray_context *context, const gridray_traveller *traveller);
/* The traveller's own, which is replaced by an empty one unless it was made for these open cells.
 */
gr_prepared *gr_need_prepared(gridray_context *context, gridray_traveller *traveller);
void gr_prepared_free(gr_prepared *prepared);

/* Fills a new one with the tables that are worth saving. */
bool gr_build_fastest_tables(gr_budget *budget, const gridray_traveller *traveller, int32_t threads,
                             gr_prepared *prepared);

/* NULL unless the table exists and holds for the map as it is now. */
const gr_landmarks *gr_usable_landmarks(const gridray_traveller *traveller);
const gr_jump_landmarks *gr_usable_jump_landmarks(const gridray_traveller *traveller);
const struct gr_corner_labels *gr_usable_any_angle(const gridray_traveller *traveller);

static inline bool gr_has_same_walls(const gr_prepared *prepared) {
    return prepared && !prepared->newly_open && !prepared->newly_closed;
}

/* Is there a table that gives whole paths, and holds for the map as it is now? */
static inline bool gr_has_path_table(const gridray_traveller *traveller) {
    const gr_prepared *prepared = traveller->prepared;
    return gr_has_same_walls(prepared) && (prepared->hubs || prepared->hierarchy) &&
           !traveller->map->links.list.count;
}

/* A router's working memory for such a table. */
typedef struct gr_lookup {
    gr_hub_slots slots;
    gr_climb climb;
} gr_lookup;

void gr_lookup_release(gr_lookup *lookup);

/* Gives the steps of the shortest path among the walls, and not its cost. The ends are open.
 * GRIDRAY_NO proves nothing: it leaves the query to a search. */
gridray_outcome gr_look_up_path(gr_budget *budget, const gridray_traveller *traveller,
                                gr_lookup *lookup, const gridray_point ends[2], gr_path *path);

/* An edit calls these before and after it changes the cells of a box. */
void gr_prepared_forget(gridray_traveller *traveller, gr_box box);
void gr_prepared_record(gridray_traveller *traveller, gr_box box);

#endif
