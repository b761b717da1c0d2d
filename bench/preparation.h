/* What gridray_map_prepare costs in time and memory. */
#ifndef BENCH_PREPARATION_H
#define BENCH_PREPARATION_H

#include "workload.h"

struct preparation {
    double seconds;
    double kept, peak; /* bytes a cell, beyond the unprepared map */
};

struct preparation measure_preparation(const struct workload *workload);

#endif
