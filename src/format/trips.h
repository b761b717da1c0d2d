/* The starts and goals of a fleet, from a Moving AI scenario or from a CSV. */
#ifndef GR_FORMAT_TRIPS_H
#define GR_FORMAT_TRIPS_H

#include "format/parsers.h"

enum { GR_TRIP_START, GR_TRIP_GOAL };

typedef struct gr_trip {
    gridray_point ends[2]; /* on the map */
    gr_place place;        /* of its row */
} gr_trip;

typedef GR_LIST(gr_trip) gr_trips;

/* Free the list whether or not this succeeds. */
bool gr_read_trips(gridray_context *context, gr_span bytes, const gridray_map *map,
                   gr_trips *trips);

#endif
