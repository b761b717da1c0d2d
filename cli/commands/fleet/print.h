/* The answer of `fleet`. */
#ifndef CLI_FLEET_PRINT_H
#define CLI_FLEET_PRINT_H

#include "session.h"

typedef struct fleet_job {
    session *s;
    gridray_map *map;
    gridray_fleet *fleet; /* NULL if a limit came before it was read */
    double seconds;
} fleet_job;

/* Prints it, and draws it if that is asked for. Returns the exit status. */
gridray_outcome print_fleet(const fleet_job *job, gridray_outcome outcome);

#endif
