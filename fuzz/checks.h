/* What the fuzz targets share. Each defines LLVMFuzzerTestOneInput, and aborts on a fault. */
#ifndef FUZZ_CHECKS_H
#define FUZZ_CHECKS_H

#include <gridray/gridray.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Jobs run only on grids up to this size, which keeps the fuzzer fast. */
enum { SMALL_GRID = 1024 };

_Noreturn void fuzz_fail(const char *file, int line, const char *condition);
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* A context with little work and no large blocks, whose notes are checked. */
gridray_context *fuzz_context(void);

/* The last call must have failed for a reason that is the input's, and is fit to print. */
void check_refusal(const gridray_context *context);

/* Returns `outcome`, after checking the refusal if it is one. */
gridray_outcome checked(const gridray_context *context, gridray_outcome outcome);

/* Routes from one corner to the other, and compares the cost with that of a field. */
void check_map(gridray_context *context, const gridray_map *map);

/* Reads a map, and checks it or its refusal. Any image that a ROS map names is a small PGM. */
void check_map_text(const uint8_t *data, size_t size, gridray_format format, gridray_cells cells);

#endif
