#include "harness.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static bool wrong_answer_seen;

static void print_error(const char *prefix, const char *format, va_list arguments) {
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("gridray_bench: ", format, arguments);
    va_end(arguments);
    exit(2);
}

void die_of(const gridray_context *context) {
    die("%s", gridray_error_message(context));
}

void report_wrong_answer(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("WRONG ANSWER: ", format, arguments);
    va_end(arguments);
    wrong_answer_seen = true;
}

bool any_wrong_answer(void) {
    return wrong_answer_seen;
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block)
        die("out of memory");
    return block;
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        die("%s: %s", path, strerror(errno));
    *size = (size_t)status.st_size;
    char *text = allocate(*size + 1, 1);
    if (fread(text, 1, *size, file) != *size)
        die("%s: cannot read it all", path);
    fclose(file);
    return text;
}

gridray_context *new_context(void) {
    gridray_context *context = gridray_context_new();
    if (!context)
        die("out of memory");
    return context;
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

bool wants_another_pass(const struct timings *timings) {
    if (timings->passes < 3)
        return timings->spent < 0.5;
    return timings->passes < 9 && timings->spent < 0.1;
}

void record_pass(struct timings *timings, double seconds) {
    if (timings->passes++ == 0 || seconds < timings->best)
        timings->best = seconds;
    timings->spent += seconds;
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    /* Only the high half of a linear congruential generator is well mixed. */
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * limit) >> 32);
}

void add_to_mean(struct geometric_mean *mean, double value) {
    mean->log_sum += log(value);
    mean->count++;
}

double mean_value(const struct geometric_mean *mean) {
    return exp(mean->log_sum / mean->count);
}

struct label duration(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    struct label label;
    snprintf(label.text, sizeof label.text, "%.3g %s", seconds, units[unit]);
    return label;
}

void start_table(const char *header) {
    printf("%s\n|", header);
    for (const char *bar = strchr(header + 1, '|'); bar; bar = strchr(bar + 1, '|'))
        fputs(" --- |", stdout);
    putchar('\n');
}
