/* What every section shares: settings, failures, clocks, random numbers and table cells. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <gridray/gridray.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

struct settings {
    const char *shared;
    const char *warthog;        /* NULL skips its rows */
    const char *polyanya, *eps; /* likewise */
    const char *mkpath;         /* likewise */
    long peer_time;             /* seconds in which mkpath must prepare a map */
    const char *lacam0, *lacam3;
    size_t every;  /* 0 lets each section choose its sample */
    long time_out; /* seconds for one level */
};

PRINTF_LIKE _Noreturn void die(const char *format, ...);
/* Dies with the library's own message. */
_Noreturn void die_of(const gridray_context *context);
/* The run goes on, but exits with 1. */
PRINTF_LIKE void report_wrong_answer(const char *format, ...);
bool any_wrong_answer(void);

/* These die rather than return NULL. Memory is zeroed, and a file's text ends in a NUL. */
void *allocate(size_t count, size_t size);
char *read_file(const char *path, size_t *size);
gridray_context *new_context(void);

double now(void);

/* The best of several timings. Short ones are repeated most, since noise hurts them most. */
struct timings {
    double best, spent;
    int passes;
};
bool wants_another_pass(const struct timings *timings);
void record_pass(struct timings *timings, double seconds);

/* The same numbers on every platform; `state` starts as the seed. */
uint32_t random_below(uint64_t *state, uint32_t limit);

struct geometric_mean {
    double log_sum;
    int count;
};
void add_to_mean(struct geometric_mean *mean, double value);
double mean_value(const struct geometric_mean *mean);

/* Returned by value, so that one printf can take several. */
struct label {
    char text[64];
};
struct label duration(double seconds);

/* Prints a header such as "| a | b |", and the rule under it. */
void start_table(const char *header);

#endif
