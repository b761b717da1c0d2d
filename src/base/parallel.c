#include "base/parallel.h"
#include "base/memory.h"

#include <stdatomic.h>

#ifdef GRIDRAY_WITH_THREADS
#include <pthread.h>
#include <unistd.h>
#endif

typedef struct task_pool {
    const gr_tasks *tasks;
    gridray_context *caller;
    atomic_size_t next, done;
    atomic_bool stopping;
} task_pool;

typedef struct task_worker {
    task_pool *pool;
    gridray_context context;
    bool is_caller;
    bool failed, limited;
#ifdef GRIDRAY_WITH_THREADS
    pthread_t thread;
#endif
} task_worker;

static bool worker_may_go_on(void *user, uint64_t work) {
    (void)work;
    task_worker *worker = user;
    task_pool *pool = worker->pool;
    const gridray_context *caller = pool->caller;
    if (worker->is_caller && caller && caller->progress &&
        !caller->progress(caller->progress_user, atomic_load(&pool->done)))
        atomic_store(&pool->stopping, true);
    return !atomic_load(&pool->stopping);
}

static void *work_on_tasks(void *user) {
    task_worker *worker = user;
    task_pool *pool = worker->pool;
    const gr_tasks *tasks = pool->tasks;
    void *own = NULL;
    for (;;) {
        size_t first = atomic_fetch_add(&pool->next, tasks->chunk);
        if (first >= tasks->count)
            break;
        if (worker->failed || !worker_may_go_on(worker, 0)) {
            worker->limited = true;
            break;
        }
        size_t end = GR_MIN(first + tasks->chunk, tasks->count);
        for (size_t index = first; index < end && !worker->failed; index++) {
            gridray_outcome outcome = tasks->run(&worker->context, tasks->shared, &own, index);
            worker->failed = outcome == GRIDRAY_FAILED;
            worker->limited = worker->limited || outcome == GRIDRAY_LIMIT;
        }
        atomic_fetch_add(&pool->done, end - first);
        if (worker->failed)
            atomic_store(&pool->stopping, true);
    }
    tasks->release(own);
    return NULL;
}

#ifdef GRIDRAY_WITH_THREADS

static size_t available_threads(int32_t wanted) {
    enum { MOST_THREADS = 256 };
#ifdef _WIN32
    long cores = pthread_num_processors_np();
#else
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return (size_t)GR_MIN(wanted > 0 ? wanted : GR_MAX(cores, 1), MOST_THREADS);
}

/* A thread that cannot be started leaves its share to the others. */
static void run_workers(task_worker *workers, size_t count) {
    size_t started = 1;
    while (started < count &&
           pthread_create(&workers[started].thread, NULL, work_on_tasks, &workers[started]) == 0)
        started++;
    work_on_tasks(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
}

#else
#define available_threads(wanted) ((void)(wanted), (size_t)1)
#define run_workers(workers, count) work_on_tasks(workers)
#endif

gridray_outcome gr_run_tasks(gridray_context *context, const gr_tasks *tasks, int32_t threads) {
    size_t count = available_threads(threads);
    count = GR_MIN(count, tasks->count / tasks->chunk + 1);
    task_worker *workers = gr_zalloc(context, count, sizeof *workers);
    if (!workers)
        return GRIDRAY_FAILED;
    task_pool pool = {.tasks = tasks, .caller = context};
    for (size_t i = 0; i < count; i++) {
        workers[i].pool = &pool;
        workers[i].is_caller = i == 0;
        if (context)
            workers[i].context = *context;
        gridray_context_on_progress(&workers[i].context, worker_may_go_on, &workers[i]);
        gridray_context_on_note(&workers[i].context, NULL, NULL);
    }
    run_workers(workers, count);
    gridray_outcome outcome = GRIDRAY_YES;
    for (size_t i = 0; i < count && outcome != GRIDRAY_FAILED; i++) {
        if (workers[i].limited)
            outcome = GRIDRAY_LIMIT;
        if (workers[i].failed) {
            gr_copy_error(context, &workers[i].context);
            outcome = GRIDRAY_FAILED;
        }
    }
    gridray_free(workers);
    return outcome;
}
