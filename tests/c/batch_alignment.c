// The runs of a batch, and evaluations of tokens and ids.
#include "check.h"

#include <string.h>

// 7 8 9 against 7 5 9 4, then 1 2 against nothing.
static const int32_t ids[] = {7, 8, 9, 7, 5, 9, 4, 1, 2};
static const uint64_t offsets[] = {0, 3, 7, 9, 9};
static const werscore_str tokens[] = {{"7", 1}, {"8", 1}, {"9", 1}, {"7", 1}, {"5", 1},
                                      {"9", 1}, {"4", 1}, {"1", 1}, {"2", 1}};
static const werscore_run runs[] = {
    {WERSCORE_OP_HIT, 1, {0, 1}, {0, 1}},      {WERSCORE_OP_SUBSTITUTION, 1, {1, 2}, {1, 2}},
    {WERSCORE_OP_HIT, 1, {2, 3}, {2, 3}},      {WERSCORE_OP_INSERTION, 1, {3, 3}, {3, 4}},
    {WERSCORE_OP_DELETION, 2, {0, 2}, {0, 0}},
};

static void check_and_free(werscore_batch_alignment *batch) {
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(batch);
    CHECK(arrays.pairs == 2 && arrays.run_count == COUNT(runs));
    CHECK(memcmp(arrays.runs, runs, sizeof runs) == 0);
    CHECK(arrays.row_splits[0] == 0 && arrays.row_splits[1] == 4 && arrays.row_splits[2] == 5);
    CHECK(has_counts(arrays.each[1], 0, 0, 2, 0) && has_counts(arrays.total, 2, 1, 2, 1));
    werscore_batch_alignment_free(batch);
}

void test_batch_alignment(void) {
    werscore_context *context = new_context("", 2);
    werscore_batch_alignment *batch;
    werscore_str references[] = {str("a Bee, c"), str("d e")},
                 hypotheses[] = {str("a x c y"), str("")};
    OK(werscore_align_batch(context, references, hypotheses, 2, 0, NULL, &batch, NULL));
    check_and_free(batch);
    const uint64_t cuts[] = {0, 5, 12, 15, 15};
    OK(werscore_align_packed(context, str("a b ca x c yd e"), cuts, 2, 0, NULL, &batch, NULL));
    check_and_free(batch);
    OK(werscore_align_packed_ids(context, ids, COUNT(ids), offsets, 2, 0, NULL, &batch, NULL));
    check_and_free(batch);
    OK(werscore_align_packed_tokens(context, tokens, COUNT(tokens), offsets, 2, 0, NULL, &batch,
                                    NULL));
    check_and_free(batch);

    uint32_t flags = WERSCORE_ALIGN_FLAG_ERRORS_ONLY | WERSCORE_ALIGN_FLAG_SPANS;
    OK(werscore_align_batch(context, references, hypotheses, 2, flags, NULL, &batch, NULL));
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(batch);
    CHECK(arrays.run_count == 3 && arrays.runs[0].op == WERSCORE_OP_SUBSTITUTION);
    CHECK(arrays.runs[0].reference.start == 2 && arrays.runs[0].reference.end == 5);
    werscore_batch_alignment_free(batch);

    OK(werscore_align_batch(context, NULL, NULL, 0, 0, NULL, &batch, NULL));
    arrays = werscore_batch_alignment_arrays(batch);
    CHECK(arrays.pairs == 0 && arrays.runs == NULL && arrays.row_splits[0] == 0);
    werscore_batch_alignment_free(batch);

    REFUSED(werscore_align_batch(context, references, hypotheses, 2, 4, NULL, &batch, NULL));
    REFUSED(werscore_align_batch(NULL, references, hypotheses, 2, 0, NULL, &batch, NULL));
    REFUSED(werscore_align_packed_tokens(context, NULL, 1, offsets, 2, 0, NULL, &batch, NULL));
    werscore_error *error;
    REFUSED(werscore_align_packed_ids(context, ids, 8, offsets, 2, 0, NULL, &batch, &error));
    CHECK(batch == NULL && werscore_error_item(error) == 1);
    werscore_error_free(error);
    CHECK(werscore_batch_alignment_arrays(NULL).pairs == 0);
    werscore_batch_alignment_free(NULL);
    werscore_context_free(context);
}

void test_evaluation_of_ids(void) {
    werscore_context *context = new_context("", 2);
    werscore_evaluation *evaluation;
    OK(werscore_evaluation_new(context, str("{\"slices\": [\"room\"]}"), &evaluation, NULL));
    werscore_context_free(context);

    werscore_counts each[2];
    werscore_str metadata[] = {str("{\"fields\": {\"room\": \"hall\"}}"), str("")};
    OK(werscore_evaluation_add_ids(evaluation, ids, 3, ids + 3, 4, metadata[0], NULL, each, NULL));
    CHECK(has_counts(each[0], 2, 1, 0, 1));
    OK(werscore_evaluation_add_tokens(evaluation, tokens, 3, tokens + 3, 4, str(""), NULL, each,
                                      NULL));
    CHECK(has_counts(each[0], 2, 1, 0, 1));
    OK(werscore_evaluation_add_packed_ids(evaluation, ids, COUNT(ids), offsets, NULL, 2, NULL, each,
                                          NULL));
    CHECK(has_counts(each[1], 0, 0, 2, 0));
    OK(werscore_evaluation_add_packed_tokens(evaluation, tokens, COUNT(tokens), offsets, metadata,
                                             2, NULL, NULL, NULL));
    // Its first row is sound, but is not added either.
    REFUSED(
        werscore_evaluation_add_packed_ids(evaluation, ids, 8, offsets, NULL, 2, NULL, NULL, NULL));
    REFUSED(werscore_evaluation_add_ids(NULL, ids, 1, ids, 1, str(""), NULL, NULL, NULL));

    werscore_text *report;
    OK(werscore_evaluation_report(evaluation, NULL, &report, NULL));
    CHECK(holds(report, "\"hits\":8,\"substitutions\":4,\"deletions\":4,\"insertions\":4,"));
    CHECK(holds(report, "\"value\":\"hall\""));
    werscore_text_free(report);
    werscore_evaluation_free(evaluation);
}
