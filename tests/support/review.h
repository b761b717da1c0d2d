/* What a generated level must be, judged by the references alone. */
#ifndef SUPPORT_REVIEW_H
#define SUPPORT_REVIEW_H

#include "reference/level.h"

#include <gridray/gridray.h>

int count_of_kind(const ref_level *level, ref_kind kind);

/* NULL if the level has this one solution, needs each of its pieces and targets, takes as many
 * moves as its difficulty and at least two, and uses its board. */
const char *fault_of_level(const char *text, const char *solution, int difficulty);

/* Fails the test if the level has such a fault. */
void review_level(const gridray_pack *pack, size_t index);

#endif
