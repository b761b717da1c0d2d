#include "output.h"

#include "complain.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DRAFTS = 1000 };

/* Like the other steps here, it returns 0 or the number of an error. */
static int write_all(int file, const char *data, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : EIO;
        data += written;
        size -= (size_t)written;
    }
    return 0;
}

static int write_and_close(int file, const void *data, size_t size) {
    int error = write_all(file, data, size);
    return close(file) != 0 && !error ? errno : error;
}

/* Puts `name` in place of the last part of `path`, or of all of it if `name` is absolute. */
static int replace_name(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= PATH_MAX)
        return ENAMETOOLONG;
    memcpy(path + kept, name, strlen(name) + 1);
    return 0;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static int follow_links(const char *path, char target[PATH_MAX]) {
    target[0] = '\0';
    int error = replace_name(target, path);
    for (int links = 0; !error; links++) {
        char next[PATH_MAX];
        ssize_t length = readlink(target, next, sizeof next - 1);
        if (length < 0)
            break;
        next[length] = '\0';
        error = links < MOST_LINKS ? replace_name(target, next) : ELOOP;
    }
    return error;
}

/* Unlike mkstemp, this leaves the permissions to the umask. */
static int open_draft(char draft[PATH_MAX], int *file) {
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < MOST_DRAFTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".gridray-%ld-%d.tmp", (long)getpid(), attempt);
        error = replace_name(draft, name);
        if (error)
            break;
        *file = open(draft, O_WRONLY | O_CREAT | O_EXCL, 0666);
        error = *file < 0 ? errno : 0;
    }
    return error;
}

/* `old` is NULL for a new file. */
static int draft_and_rename(const char *path, const struct stat *old, const void *data,
                            size_t size) {
    char target[PATH_MAX], draft[PATH_MAX];
    int file = -1;
    int error = follow_links(path, target);
    if (error)
        return error;
    /* A rename would get round a file's write protection. */
    if (old && access(target, W_OK) != 0)
        return errno;
    memcpy(draft, target, strlen(target) + 1);
    error = open_draft(draft, &file);
    if (error)
        return error;
    /* Some file systems have no permissions to keep. */
    if (old)
        (void)fchmod(file, old->st_mode & 0777);
    error = write_and_close(file, data, size);
    if (!error && pending_signal())
        error = EINTR;
    if (!error && rename(draft, target) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

static int replace_file(const char *path, const struct stat *old, const void *data, size_t size) {
    hold_signals();
    int error = draft_and_rename(path, old, data, size);
    release_signals();
    return error;
}

static bool is_open_as(int file, const struct stat *status) {
    struct stat other;
    return fstat(file, &other) == 0 && other.st_dev == status->st_dev &&
           other.st_ino == status->st_ino;
}

static int write_to(const char *path, const void *data, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? replace_file(path, NULL, data, size) : errno;
    /* /dev/stdout may lead to a plain file, which the shell has open and goes on writing. */
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (is_open_as(stream, &old))
            return fflush(stdout) == 0 ? write_all(stream, data, size) : errno;
    }
    if (S_ISREG(old.st_mode))
        return replace_file(path, &old, data, size);
    int file = open(path, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, data, size);
}

bool write_whole_file(const char *path, const void *data, size_t size) {
    int error = write_to(path, data, size);
    if (error)
        complain("cannot write %s: %s", path, strerror(error));
    return !error;
}
