/* The Moving AI maps and scenarios, as workloads. */
#ifndef BENCH_MOVINGAI_H
#define BENCH_MOVINGAI_H

#include "workload.h"

#include <glob.h>

/* These list files by name; release them with globfree. With none, they report a skip. */
bool find_shared(const struct settings *settings, const char *files, glob_t *found);
bool find_maps(const struct settings *settings, glob_t *maps);

/* Takes each `every`th row of the map's scenario; for 0, about `sample` evenly spaced rows. */
struct workload load_scenario(const char *map_path, size_t every, size_t sample);

/* Reports the costs that differ from the published lengths, and returns whether none do. */
bool check_published(const struct workload *workload, const double *costs);

#endif
