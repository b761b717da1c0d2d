#include "input.h"
#include "complain.h"

#include <gridray/gridray.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* More than the largest board in its widest spelling, so an endless stream ends. */
static const uint64_t longest_input = UINT64_C(8) * GRIDRAY_MAX_CELLS;

/* Mapping spares a large board one copy. */
static bool map_whole(input *file, int descriptor, size_t size) {
    if (lseek(descriptor, 0, SEEK_CUR) != 0)
        return false;
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED)
        return false;
    file->data = data;
    file->size = size;
    file->mapped = true;
    return true;
}

/* No text has a NUL, not even in UTF-16, so only an image could be worth reading on. */
static bool is_other_binary(const input *file) {
    for (size_t i = 0; i + 1 < file->size; i += 2)
        if (!file->data[i] && !file->data[i + 1])
            return gridray_detect_format(NULL, file->data, file->size) != GRIDRAY_FORMAT_IMAGE;
    return false;
}

static bool make_room(input *file, size_t *capacity) {
    enum { LONG_STREAM = 4 << 20 };
    uint64_t wanted = (uint64_t)*capacity + *capacity / 2 + 65536;
    errno = file->size > longest_input ? EFBIG : 0;
    if (*capacity < LONG_STREAM && wanted >= LONG_STREAM && is_other_binary(file))
        errno = EILSEQ;
    *capacity = (size_t)(wanted <= longest_input ? wanted : longest_input + 1);
    char *grown = errno ? NULL : realloc(file->data, *capacity);
    if (grown)
        file->data = grown;
    return grown != NULL;
}

static bool read_whole(input *file, int descriptor) {
    size_t capacity = 0;
    for (;;) {
        if (file->size == capacity && !make_room(file, &capacity))
            return false;
        ssize_t count = read(descriptor, file->data + file->size, capacity - file->size);
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
        file->size += count > 0 ? (size_t)count : 0;
    }
}

static bool take_whole(input *file, int descriptor) {
    enum { WORTH_MAPPING = 1 << 20 };
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return read_whole(file, descriptor);
    if ((uint64_t)status.st_size > longest_input) {
        errno = EFBIG;
        return false;
    }
    return (status.st_size >= WORTH_MAPPING &&
            map_whole(file, descriptor, (size_t)status.st_size)) ||
           read_whole(file, descriptor);
}

const char *input_failure(int error) {
    if (error == EFBIG)
        return "it is too large: the limit is 2 GiB";
    return error == EILSEQ ? "it is neither text nor an image" : strerror(error);
}

bool input_try_open(input *file, const char *path) {
    bool standard = !path || strcmp(path, "-") == 0;
    *file = (input){.name = standard ? "<stdin>" : path, .path = standard ? NULL : path};
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);
    bool ok = descriptor >= 0 && take_whole(file, descriptor);
    int cause = errno;
    if (descriptor >= 0 && !standard)
        close(descriptor);
    if (!ok)
        input_close(file);
    errno = cause;
    return ok;
}

bool input_open(input *file, const char *path) {
    bool ok = input_try_open(file, path);
    if (!ok)
        complain("cannot read %s: %s", file->name, input_failure(errno));
    return ok;
}

void input_close(input *file) {
    if (file->mapped)
        munmap(file->data, file->size);
    else
        free(file->data);
    file->data = NULL;
    file->size = 0;
    file->mapped = false;
}
