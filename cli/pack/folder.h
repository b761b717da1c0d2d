/* The folder of a pack. Its files are drafted in a hidden folder inside it, and move up only when
 * all are whole, so a full disk or a signal leaves an older pack as it was. Signals are held while
 * the folder is open, so whoever has it open must ask must_stop now and then. */
#ifndef CLI_PACK_FOLDER_H
#define CLI_PACK_FOLDER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct pack_folder {
    const char *path;
    uint64_t first, count; /* of the levels that it gets */
    bool force;
    bool is_new;
    int folder, drafts; /* descriptors, or -1 */
    char drafts_name[32];
} pack_folder;

typedef struct level_file_name {
    char text[32];
} level_file_name;

#define PACK_DATA "pack.json"
#define PACK_BOOKLET "index.html"

level_file_name name_level_file(uint64_t number, const char *ending);

/* What the folder's pack.json holds; NULL if it has none that can be read. */
json_t *read_pack_data(const char *path);

/* Each of these says why when it fails. */

/* Makes the folder, and refuses one that is taken. Call pack_folder_close whatever it returns. */
bool pack_folder_open(pack_folder *pack);
FILE *pack_draft_open(pack_folder *pack, const char *name);
bool pack_draft_close(const pack_folder *pack, const char *name, FILE *draft);
/* Moves the drafts into place, and removes what is left of an older pack. */
bool pack_folder_commit(pack_folder *pack);
void pack_folder_close(pack_folder *pack);

#endif
