/* What the files of the trace command share. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "json_out.h"

/* --explain shows this many findings of a kind. One more is asked for, to know if there are more.
 */
enum { FINDINGS_SHOWN = 20 };

void print_findings(const gridray_tracer *tracer);

/* Adds `faults`, `ends` and `truncated`. */
void add_findings_json(json_t *result, const gridray_tracer *tracer);

extern const char *const direction_names[4];

/* The second prints the member `beams` of an object that is open. */
void print_beams(const gridray_tracer *tracer);
void print_beams_json(const gridray_tracer *tracer);

#endif
