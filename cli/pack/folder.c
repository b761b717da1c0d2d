#include "folder.h"

#include "complain.h"
#include "signals.h"
#include "spec.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const level_endings[] = {".txt", ".svg"};

level_file_name name_level_file(uint64_t number, const char *ending) {
    level_file_name name;
    snprintf(name.text, sizeof name.text, "%03" PRIu64 "%s", number, ending);
    return name;
}

static bool cannot_write(const pack_folder *pack, const char *name) {
    complain("cannot write %s%s%s: %s", pack->path, *name ? "/" : "", name, strerror(errno));
    return false;
}

/* The data comes last, so that a pack which has it has everything. */
static bool for_each_file(const pack_folder *pack, bool (*act)(const pack_folder *, const char *)) {
    for (uint64_t i = 0; i < pack->count; i++)
        for (size_t j = 0; j < COUNT_OF(level_endings); j++)
            if (!act(pack, name_level_file(pack->first + i, level_endings[j]).text))
                return false;
    return act(pack, PACK_BOOKLET) && act(pack, PACK_DATA);
}

static bool may_write(const pack_folder *pack, const char *name) {
    struct stat old;
    if (fstatat(pack->folder, name, &old, AT_SYMLINK_NOFOLLOW) != 0)
        return true;
    if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return cannot_write(pack, name);
    }
    if (!pack->force)
        complain("%s/%s is there already; choose another folder, or replace the pack with --force",
                 pack->path, name);
    return pack->force;
}

static void make_parents(const char *path) {
    char *parent = memcpy(must_allocate(strlen(path) + 1, 1), path, strlen(path) + 1);
    for (char *slash = parent; (slash = strchr(slash, '/')) && slash[strspn(slash, "/")];) {
        *slash = '\0';
        /* What went wrong shows when the folder itself is made. */
        (void)mkdir(parent, 0777);
        *slash++ = '/';
    }
    free(parent);
}

/* For when the tool exits for want of memory. */
static pack_folder *open_pack;

static void close_open_pack(void) {
    if (open_pack)
        pack_folder_close(open_pack);
}

bool pack_folder_open(pack_folder *pack) {
    pack->folder = pack->drafts = -1;
    hold_signals();
    open_pack = pack;
    atexit(close_open_pack);
    make_parents(pack->path);
    pack->is_new = mkdir(pack->path, 0777) == 0;
    if (pack->is_new || errno == EEXIST)
        pack->folder = open(pack->path, O_RDONLY | O_DIRECTORY);
    if (pack->folder < 0 || access(pack->path, W_OK) != 0)
        return cannot_write(pack, "");
    return may_write(pack, PACK_DATA) && may_write(pack, PACK_BOOKLET);
}

static bool open_drafts(pack_folder *pack) {
    for (unsigned attempt = 0; pack->drafts < 0; attempt++) {
        snprintf(pack->drafts_name, sizeof pack->drafts_name, ".gridray-%u.tmp", attempt);
        if (mkdirat(pack->folder, pack->drafts_name, 0777) == 0) {
            pack->drafts = openat(pack->folder, pack->drafts_name, O_RDONLY | O_DIRECTORY);
            break;
        }
        if (errno != EEXIST)
            break;
    }
    return pack->drafts >= 0;
}

FILE *pack_draft_open(pack_folder *pack, const char *name) {
    int file = open_drafts(pack) ? openat(pack->drafts, name, O_WRONLY | O_CREAT, 0666) : -1;
    FILE *draft = file < 0 ? NULL : fdopen(file, "w");
    if (!draft)
        cannot_write(pack, name);
    if (!draft && file >= 0)
        close(file);
    return draft;
}

bool pack_draft_close(const pack_folder *pack, const char *name, FILE *draft) {
    bool whole = !ferror(draft);
    return (fclose(draft) == 0 && whole) || cannot_write(pack, name);
}

static bool move_into_place(const pack_folder *pack, const char *name) {
    return renameat(pack->drafts, name, pack->folder, name) == 0 || cannot_write(pack, name);
}

json_t *read_pack_data(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return NULL;
    int file = openat(folder, PACK_DATA, O_RDONLY | O_NONBLOCK);
    close(folder);
    FILE *stream = file < 0 ? NULL : fdopen(file, "r");
    json_t *data = stream ? json_loadf(stream, 0, NULL) : NULL;
    if (stream)
        fclose(stream);
    return data;
}

/* Only a name that a pack would give is believed, so nothing else can get removed. */
static void remove_older_level(const pack_folder *pack, const char *name) {
    uint64_t number = name ? strtoull(name, NULL, 10) : 0;
    if (!number || strcmp(name, name_level_file(number, ".txt").text) != 0 ||
        number - pack->first < pack->count)
        return;
    for (size_t i = 0; i < COUNT_OF(level_endings); i++)
        unlinkat(pack->folder, name_level_file(number, level_endings[i]).text, 0);
}

bool pack_folder_commit(pack_folder *pack) {
    if (!for_each_file(pack, may_write))
        return false;
    json_t *older = read_pack_data(pack->path);
    json_t *levels = json_object_get(older, "levels");
    bool moved = for_each_file(pack, move_into_place);
    for (size_t i = 0; moved && i < json_array_size(levels); i++)
        remove_older_level(pack,
                           json_string_value(json_object_get(json_array_get(levels, i), "file")));
    json_decref(older);
    return moved;
}

static bool remove_draft(const pack_folder *pack, const char *name) {
    unlinkat(pack->drafts, name, 0);
    return true;
}

void pack_folder_close(pack_folder *pack) {
    if (pack->drafts >= 0) {
        if (unlinkat(pack->folder, pack->drafts_name, AT_REMOVEDIR) != 0) {
            for_each_file(pack, remove_draft);
            unlinkat(pack->folder, pack->drafts_name, AT_REMOVEDIR);
        }
        close(pack->drafts);
    }
    if (pack->folder >= 0)
        close(pack->folder);
    /* This succeeds only if nothing came of the pack. */
    if (pack->is_new)
        rmdir(pack->path);
    open_pack = NULL;
    release_signals();
}
