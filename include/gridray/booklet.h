/* booklet: a pack as pages to print, with a key, the puzzles and their solutions. */
#ifndef GRIDRAY_BOOKLET_H
#define GRIDRAY_BOOKLET_H

#include "generate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the next part of a document. It returns false to stop the writing. */
typedef bool (*gridray_writer)(void *user, const char *text, size_t size);

/* Writes one HTML document, a page at a time, that needs no other file and fits both A4 and Letter.
 * The puzzles are numbered from `first`. Without a `title` it takes the pack's, or one that suits
 * the levels. A board may have up to GRIDRAY_SVG_MAX_CELLS cells.
 * GRIDRAY_LIMIT if a limit or the writer stopped it. */
GRIDRAY_API gridray_outcome gridray_pack_booklet(gridray_context *context, const gridray_pack *pack,
                                                 const char *title, uint64_t first,
                                                 gridray_writer writer, void *user);

#ifdef __cplusplus
}
#endif
#endif
