/* Prints results as JSON. */
#ifndef CLI_JSON_OUT_H
#define CLI_JSON_OUT_H

#include <gridray/gridray.h>

#include <jansson.h>

/* Makes Jansson end the tool when memory runs out, so that no field is ever silently missing. */
void json_start(void);

/* null for what is not finite. */
json_t *json_number(double value);

/* A file name need not be UTF-8; if it is not, its other bytes become `?`. */
json_t *json_file_name(const char *name);

/* These print one object and its line end, and release it. */
void json_print(json_t *object);

/* For long lists, which as a tree would take 200 bytes a point. Prints `object`, which has a
 * member, but leaves it open: the caller prints `,"key":value` for each further one, and ends it.
 */
void json_print_begin(json_t *object);
void json_print_end(void);

/* Adds a list of [x,y] under `key`. */
void json_print_with_points(json_t *object, const char *key, const gridray_point *points,
                            size_t count);

#endif
