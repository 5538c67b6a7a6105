// The oracle of a lattice.

#include "check.h"

static const werscore_arc arcs[] = {{20, -3, 0}, {7, 10, 1}, {7, 10, 5}, {10, 20, 2}, {10, 20, 3}};
static const int32_t finals[] = {-3};
static const int32_t reference[] = {1, 3, 4};

static void test_faults(void) {
    werscore_lattice *lattice = NULL;
    werscore_error *error = NULL;
    const werscore_arc looping[] = {{0, 1, 1}, {1, 1, 2}};
    REFUSED(
        werscore_lattice_new(looping, COUNT(looping), 0, (int32_t[]){1}, 1, 0, &lattice, &error));
    CHECK(!lattice && werscore_error_item(error) == 1);
    werscore_error_free(error);
    REFUSED(werscore_lattice_new(arcs, COUNT(arcs), 7, NULL, 0, 0, &lattice, NULL));
    REFUSED(werscore_lattice_new(NULL, 1, 7, finals, 1, 0, &lattice, NULL));
    CHECK(werscore_lattice_arc_count(NULL) == 0);
    werscore_lattice_free(NULL);
}

void test_lattice(void) {
    werscore_context *context = new_context("", 1);
    werscore_lattice *lattice = NULL;
    OK(werscore_lattice_new(arcs, COUNT(arcs), 7, finals, COUNT(finals), 0, &lattice, NULL));
    CHECK(werscore_lattice_arc_count(lattice) == COUNT(arcs));

    werscore_counts counts;
    OK(werscore_score_lattice(context, reference, 3, lattice, NULL, &counts, NULL));
    CHECK(has_counts(counts, 2, 0, 1, 0));
    uint32_t path[COUNT(arcs)];
    size_t length = 0;
    OK(werscore_oracle_path(context, reference, 2, lattice, NULL, path, &length, &counts, NULL));
    CHECK(has_counts(counts, 2, 0, 0, 0));
    CHECK(length == 3 && path[0] == 1 && path[1] == 4 && path[2] == 0);

    REFUSED(werscore_score_lattice(context, reference, 3, NULL, NULL, &counts, NULL));
    REFUSED(
        werscore_oracle_path(context, reference, 3, lattice, NULL, NULL, &length, &counts, NULL));
    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    CHECK(werscore_score_lattice(context, reference, 3, lattice, job, &counts, NULL) ==
          WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);
    werscore_lattice_free(lattice);
    werscore_context_free(context);
    test_faults();
}
