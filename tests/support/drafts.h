/* Planted levels of the kinds that designers draft. Each has a solution. */
#ifndef SUPPORT_DRAFTS_H
#define SUPPORT_DRAFTS_H

#include "reference/level.h"

#include <stdint.h>

typedef struct draft_family {
    const char *name;
    int emitters, half_mirrors, splitters, portals;
    bool some_targets; /* `targets: N`, with decoys */
    bool generous;     /* 999 mirrors, and not just those planted */
    bool no_leaks;     /* each beam ends in a target mirror */
    bool turned;       /* the pieces stand on the board among decoys, and there is no stock */
} draft_family;

enum { DRAFT_FAMILIES = 10 };
extern const draft_family draft_families[DRAFT_FAMILIES];

/* A square level. At a side of 20 it has 13 pieces, 13 walls and 24 targets to light. */
ref_level planted_draft(const draft_family *family, int side, uint64_t seed);

#endif
