/* What src/engine.ts supplies. */
#ifndef GRIDRAY_WEB_IMPORTS_H
#define GRIDRAY_WEB_IMPORTS_H

#include <stdbool.h>
#include <stdint.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("mayGoOn") bool host_may_go_on(void *user, uint64_t work);
FROM_HOST("note") void host_note(void *user, uint32_t line, const char *message);

FROM_HOST("sin") double host_sin(double x);
FROM_HOST("cos") double host_cos(double x);
FROM_HOST("parseDouble") double host_parse_double(const char *text);

/* As %.*g, for 1 to 17 digits. */
enum { HOST_DOUBLE_SIZE = 32 };
FROM_HOST("formatDouble") void host_format_double(char *text, double value, int digits);

#endif
