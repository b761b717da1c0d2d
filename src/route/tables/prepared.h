/* The tables of a traveller, and whether they still hold. */
#ifndef GR_ROUTE_TABLES_PREPARED_H
#define GR_ROUTE_TABLES_PREPARED_H

#include "route/tables/hierarchy.h"
#include "route/tables/landmarks.h"

/* Where jumps suit the ground, it has a hierarchy, landmarks for jumps, or both. Elsewhere it has
 * landmarks for A*. */
typedef struct gr_prepared {
    gr_hierarchy *hierarchy;
    gr_jump_landmarks *jump_landmarks;
    gr_landmarks *landmarks;
    /* The open cells at that time, and how the view differs now, so that a table holds again once a
     * door has been shut and reopened. */
    gr_plane open;
    size_t newly_open, newly_closed;
    uint64_t link_additions;
    bool has_shortcut; /* since then, some edit may have made a way cheaper */
} gr_prepared;

void gr_prepared_free(gr_prepared *prepared);

/* NULL unless the table exists and holds for the map as it is now. */
const gr_landmarks *gr_usable_landmarks(const gridray_traveller *traveller);
const gr_jump_landmarks *gr_usable_jump_landmarks(const gridray_traveller *traveller);
const gr_hierarchy *gr_usable_hierarchy(const gridray_traveller *traveller);

/* An edit calls these before and after it changes the cells of a box. */
void gr_prepared_forget(gridray_traveller *traveller, gr_box box);
void gr_prepared_record(gridray_traveller *traveller, gr_box box);

#endif
