// Thread pools, shared contexts, cancelling and forking.
#include "check.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

// Enough work to be spread over threads.
enum { PAIRS = 10000 };
static werscore_str references[PAIRS], hypotheses[PAIRS];

static void *score_corpus(void *context) {
    werscore_counts total, *each = allocate(PAIRS, sizeof *each);
    werscore_job *job = werscore_job_new();
    CHECK(werscore_job_progress(job) == 0);
    OK(werscore_score_batch(context, references, hypotheses, PAIRS, job, each, &total, NULL));
    CHECK(werscore_job_progress(job) == 1);
    for (size_t i = 0; i < PAIRS; i++)
        CHECK(has_counts(each[i], 5 - i % 2, i % 2, 0, 0));
    CHECK(total.substitutions == PAIRS / 2 && total.utterances == PAIRS);
    werscore_job_free(job);
    free(each);
    return NULL;
}

#ifdef __linux__
static int running_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks);
    int count = 0;
    for (struct dirent *entry; (entry = readdir(tasks));)
        count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void threads_start_on_need_and_end_on_free(void) {
    // The kernel may list a joined thread for a moment longer, hence the loops.
    while (running_threads() > 1)
        sched_yield();
    werscore_context *serial = new_context("", 1), *parallel = new_context("", 3);
    score_corpus(serial);
    CHECK(running_threads() == 1);
    score_corpus(parallel);
    CHECK(running_threads() > 1 && running_threads() <= 4);
    werscore_context_free(serial);
    werscore_context_free(parallel);
    while (running_threads() > 1)
        sched_yield();
}
#endif

static void threads_share_a_context(void) {
    werscore_context *context = new_context("", 2);
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, score_corpus, context) == 0);
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    werscore_context_free(context);
}

static void a_cancelled_job_stops_every_call(const werscore_context *context) {
    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    werscore_str text = str("a b");
    int32_t ids[] = {1, 2};
    uint64_t offsets[] = {0, 1, 2};
    werscore_counts counts;
    werscore_alignment *alignment;
    size_t oracle;
    werscore_status statuses[] = {
        werscore_score(context, text, text, job, &counts, NULL),
        werscore_score_tokens(context, &text, 1, &text, 1, job, &counts, NULL),
        werscore_score_ids(context, ids, 2, ids, 1, job, &counts, NULL),
        werscore_score_batch(context, &text, &text, 1, job, NULL, &counts, NULL),
        werscore_score_packed(context, text, offsets, 1, job, NULL, &counts, NULL),
        werscore_score_packed_ids(context, ids, 2, offsets, 1, job, NULL, &counts, NULL),
        werscore_score_nbest(context, text, &text, 1, job, NULL, &oracle, NULL),
        werscore_score_nbest_ids(context, ids, 2, ids, 2, offsets, 2, job, NULL, &oracle, NULL),
        werscore_align(context, text, text, job, &alignment, NULL),
        werscore_align_tokens(context, &text, 1, &text, 1, job, &alignment, NULL),
        werscore_align_ids(context, ids, 2, ids, 1, job, &alignment, NULL),
    };
    for (size_t i = 0; i < COUNT(statuses); i++)
        CHECK(statuses[i] == WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);
}

struct watcher {
    pthread_t thread;
    werscore_job *job;
    atomic_bool call_ended;
};

static void *cancel_once_under_way(void *argument) {
    struct watcher *watcher = argument;
    while (werscore_job_progress(watcher->job) == 0 && !watcher->call_ended)
        sched_yield();
    werscore_job_cancel(watcher->job);
    return NULL;
}

static werscore_job *start(struct watcher *watcher) {
    watcher->job = werscore_job_new();
    watcher->call_ended = false;
    CHECK(pthread_create(&watcher->thread, NULL, cancel_once_under_way, watcher) == 0);
    return watcher->job;
}

static void check_cancelled(struct watcher *watcher, werscore_status status) {
    watcher->call_ended = true;
    CHECK(pthread_join(watcher->thread, NULL) == 0);
    CHECK(status == WERSCORE_STATUS_CANCELLED && werscore_job_progress(watcher->job) < 1);
    werscore_job_free(watcher->job);
}

// Unrelated sequences, which take seconds to finish: far longer than the watcher needs.
static void another_thread_cancels(const werscore_context *context) {
    enum { LENGTH = 400000, PIECES = 200 };
    int32_t *ids = allocate(2 * (size_t)LENGTH, sizeof *ids);
    uint32_t state = 1;
    for (size_t i = 0; i < 2 * (size_t)LENGTH; i++) {
        state = state * 1664525 + 1013904223;
        ids[i] = (int32_t)(state >> 26);
    }
    struct watcher watcher;
    werscore_counts counts;
    check_cancelled(&watcher, werscore_score_ids(context, ids, LENGTH, ids + LENGTH, LENGTH,
                                                 start(&watcher), &counts, NULL));

    uint64_t offsets[PIECES + 1];
    for (size_t i = 0; i <= PIECES; i++)
        offsets[i] = i * (LENGTH / PIECES);
    size_t oracle;
    check_cancelled(&watcher,
                    werscore_score_nbest_ids(context, ids + LENGTH, LENGTH, ids, LENGTH, offsets,
                                             PIECES, start(&watcher), NULL, &oracle, NULL));
    free(ids);
}

#ifndef _WIN32
// The child has the pool's memory but none of its threads.
static void a_forked_child_scores(werscore_context *context) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(120);
        score_corpus(context);
        werscore_context_free(context);
        // What the lost threads held would count as leaks at exit, so leave by exec.
        execlp("true", "true", (char *)NULL);
        _exit(1);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
    score_corpus(context);
}
#endif

void test_threads(void) {
    for (size_t i = 0; i < PAIRS; i++) {
        references[i] = str("turn the kitchen lights off");
        hypotheses[i] = i % 2 ? str("turn the chicken lights off") : references[i];
    }
#ifdef __linux__
    threads_start_on_need_and_end_on_free();
#endif
    threads_share_a_context();

    werscore_context *context = new_context("", 2);
    a_cancelled_job_stops_every_call(context);
    another_thread_cancels(context);
    score_corpus(context);
#ifndef _WIN32
    a_forked_child_scores(context);
#endif
    werscore_context_free(context);
}
