#ifndef GR_BASE_SHIFTS_H
#define GR_BASE_SHIFTS_H

#include "base/context.h"

/* Work on bit planes is mostly shifts by a variable, which cost a third as much with BMI2. */
#ifdef GR_X86_64
#define GR_FAST_SHIFTS __attribute__((target("bmi,bmi2,popcnt")))

static inline bool gr_has_fast_shifts(void) {
    return __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}
#else
#define GR_FAST_SHIFTS

static inline bool gr_has_fast_shifts(void) {
    return true;
}
#endif

#endif
