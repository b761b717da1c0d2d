#include "child.h"

#include "harness.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, EXTRA, OUTPUT, ERRORS, FILES };

static char directory[PATH_MAX];
static char paths[FILES][PATH_MAX + 8];

static void remove_scratch(void) {
    for (int file = 0; file < FILES; file++)
        unlink(paths[file]);
    rmdir(directory);
}

static const char *scratch_path(int wanted) {
    if (!directory[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(directory, sizeof directory, "%s/gridray-bench-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(directory))
            die("%s: %s", directory, strerror(errno));
        for (int file = 0; file < FILES; file++)
            snprintf(paths[file], sizeof paths[file], "%s/%d", directory, file);
        atexit(remove_scratch);
    }
    return paths[wanted];
}

const char *scratch_input(void) {
    return scratch_path(INPUT);
}

const char *scratch_extra(void) {
    return scratch_path(EXTRA);
}

const char *scratch_output(void) {
    return scratch_path(OUTPUT);
}

const char *scratch_errors(void) {
    return scratch_path(ERRORS);
}

static int create_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (descriptor < 0)
        die("%s: %s", path, strerror(errno));
    return descriptor;
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

struct child_result run_child(const char *const *command, size_t address_space) {
    int output = create_file(scratch_output());
    int errors = create_file(scratch_errors());
    pid_t child = fork();
    if (child == 0) {
        struct rlimit cap = {address_space, address_space};
        if (dup2(output, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0 &&
            (address_space == 0 || setrlimit(RLIMIT_AS, &cap) == 0))
            execvp(command[0], (char *const *)command);
        perror(command[0]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        die("cannot run %s: %s", command[0], strerror(errno));
    close(output);
    close(errors);
    return (struct child_result){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
        .peak_megabytes = (double)usage.ru_maxrss / 1024,
    };
}
