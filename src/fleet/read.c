/* A fleet from a file of starts and goals. */
#include "fleet/fleet.h"

#include "format/trips.h"

/* `seen` has the cells that earlier rows have as that end. */
static bool check_trip_end(gridray_context *context, const gridray_traveller *traveller,
                           const gr_trip *trips, size_t row, size_t end, gr_plane *seen) {
    const char *name = end == GR_TRIP_START ? "start" : "goal";
    gridray_point at = trips[row].ends[end];
    if (!gr_can_stand(traveller, at))
        return GR_BAD_INPUT(
            context, trips[row].place, "row %zu has its %s %s, at cell %d,%d", row + 1, name,
            isinf(gr_own_cost(traveller->map, at)) ? "in a wall" : "where it may not stand",
            (int)at.x, (int)at.y);
    if (!gr_has_cell(&traveller->grid, seen, at)) {
        gr_set_bit(seen->words, gr_row_bit(&traveller->grid, at));
        return true;
    }
    size_t other = 0;
    while (!gr_same_point(trips[other].ends[end], at))
        other++;
    return GR_BAD_INPUT(context, trips[row].place,
                        "row %zu has the same %s as row %zu (line %u), at cell %d,%d", row + 1,
                        name, other + 1, (unsigned)trips[other].place.line, (int)at.x, (int)at.y);
}

static bool add_trips(gridray_context *context, gridray_fleet *fleet, const gr_trip *trips,
                      size_t count) {
    const gridray_traveller *traveller = fleet->traveller;
    gr_plane seen[2] = {{0}, {0}};
    bool ok = gr_need_rows(context, &traveller->grid, &seen[0]) &&
              gr_need_rows(context, &traveller->grid, &seen[1]);
    for (size_t row = 0; ok && row < count; row++)
        ok = check_trip_end(context, traveller, trips, row, GR_TRIP_START, &seen[0]) &&
             check_trip_end(context, traveller, trips, row, GR_TRIP_GOAL, &seen[1]) &&
             gridray_fleet_add(context, fleet, trips[row].ends[GR_TRIP_START],
                               trips[row].ends[GR_TRIP_GOAL], NULL);
    gr_plane_release(&seen[0]);
    gr_plane_release(&seen[1]);
    return ok;
}

gridray_fleet *gridray_fleet_read(gridray_context *context, const void *text, size_t size,
                                  const gridray_traveller *traveller, size_t rows) {
    gridray_fleet *fleet = gridray_fleet_new(context, traveller);
    gr_trips trips = {0};
    bool ok =
        fleet && (!size || GR_GIVEN(context, text)) &&
        gr_read_trips(context, (gr_span){size ? text : "", size, {0}}, traveller->map, &trips) &&
        (rows <= trips.count ||
         GR_BAD_INPUT(context, GR_NOWHERE, "%zu travellers were asked for, but it has only %zu",
                      rows, trips.count)) &&
        add_trips(context, fleet, trips.items, rows ? rows : trips.count);
    gridray_free(trips.items);
    if (ok)
        return fleet;
    gridray_fleet_free(fleet);
    return NULL;
}
