// Evaluations and comparisons.
#include "check.h"

#include <pthread.h>
#include <string.h>

#define ANN "{\"id\": \"a\", \"fields\": {\"speaker\": \"ann\"}}"
#define BOB "{\"id\": \"b\", \"fields\": {\"speaker\": \"bob\"}}"

// The context is freed first, so that every test also shows that the evaluation keeps it.
static werscore_evaluation *new_evaluation(const char *analysis) {
    werscore_context *context = new_context("", 2);
    werscore_evaluation *evaluation;
    OK(werscore_evaluation_new(context, str(analysis), &evaluation, NULL));
    werscore_context_free(context);
    return evaluation;
}

static bool reports(const werscore_evaluation *evaluation, const char *part) {
    werscore_text *report;
    OK(werscore_evaluation_report(evaluation, NULL, &report, NULL));
    bool found = holds(report, part);
    werscore_text_free(report);
    return found;
}

// "take ten pills" as "take two pills" and "stop" as "stop now" are 2 errors in 4 words.
static void rows_are_added_singly_packed_and_merged(void) {
    const char *analysis = "{\"slices\": [\"speaker\"]}";
    werscore_evaluation *all = new_evaluation(analysis), *part = new_evaluation(analysis);
    werscore_counts each[1];
    OK(werscore_evaluation_add(all, str("Take ten pills."), str("take two pills"), str(ANN), NULL,
                               each, NULL));
    CHECK(has_counts(each[0], 2, 1, 0, 0));
    uint64_t offsets[] = {0, 4, 12, 12 + strlen(BOB)};
    OK(werscore_evaluation_add_packed(part, str("stopstop now" BOB), offsets, 1, NULL, each, NULL));
    CHECK(has_counts(each[0], 1, 0, 0, 1));
    OK(werscore_evaluation_add_packed(part, str(""), NULL, 0, NULL, NULL, NULL));
    OK(werscore_evaluation_skip(part, 3, NULL));
    OK(werscore_evaluation_merge(all, part, NULL));
    CHECK(reports(part, "\"scored\":1,\"skipped\":3,"));
    werscore_evaluation_free(part);

    CHECK(reports(all, "\"metric\":\"WER\",\"rate\":0.5,"));
    CHECK(reports(all, "\"scored\":2,\"skipped\":3,"));
    CHECK(reports(all, "\"ann\",\"counts\":{\"utterances\":1,\"reference_length\":3,"));
    CHECK(reports(all, "\"bob\",\"counts\":{\"utterances\":1,\"reference_length\":1,"));
    CHECK(reports(all, "{\"reference\":\"ten\",\"hypothesis\":\"two\",\"count\":1}"));
    werscore_evaluation_free(all);
}

static void errors_go_to_their_reference_segments(void) {
    werscore_evaluation *call = new_evaluation("{\"slices\": [\"speaker\"]}");
    const char *turns = "{\"segments\": [{\"end\": 9, \"fields\": {\"speaker\": \"ann\"}},"
                        "{\"end\": 13, \"fields\": {\"speaker\": \"bob\"}}]}";
    OK(werscore_evaluation_add(call, str("shop open yes"), str("shop shut yes"), str(turns), NULL,
                               NULL, NULL));
    REFUSED(werscore_evaluation_add(call, str("shop"), str("shop"), str(turns), NULL, NULL, NULL));
    CHECK(reports(call, "\"ann\",\"counts\":{\"utterances\":1,\"reference_length\":2,\"hits\":1,"));
    CHECK(reports(call, "\"bob\",\"counts\":{\"utterances\":1,\"reference_length\":1,\"hits\":1,"));
    werscore_evaluation_free(call);
}

static void systems_are_compared_with_the_first(void) {
    werscore_evaluation *before = new_evaluation(""), *after = new_evaluation("");
    OK(werscore_evaluation_add(before, str("a b c d"), str("a b x y"), str(ANN), NULL, NULL, NULL));
    OK(werscore_evaluation_add(after, str("a b c d"), str("a b c y"), str(ANN), NULL, NULL, NULL));
    const werscore_evaluation *systems[] = {before, after, before, NULL};
    werscore_text *comparison;
    OK(werscore_evaluation_compare(systems, 3, NULL, &comparison, NULL));
    CHECK(holds(comparison, "\"system\":1,\"overall\":{\"difference\":-0.25,"));
    CHECK(holds(comparison, "\"p_value\":1.0,\"verdict\":\"unclear\""));
    CHECK(holds(comparison, "\"system\":2,\"overall\":{\"difference\":0.0,"));
    werscore_text_free(comparison);

    REFUSED(werscore_evaluation_compare(systems, 4, NULL, &comparison, NULL));
    REFUSED(werscore_evaluation_compare(systems, 1, NULL, &comparison, NULL));
    REFUSED(werscore_evaluation_compare(NULL, 0, NULL, &comparison, NULL));
    OK(werscore_evaluation_add(after, str("e"), str("e"), str(BOB), NULL, NULL, NULL));
    REFUSED(werscore_evaluation_compare(systems, 2, NULL, &comparison, NULL));
    CHECK(!comparison);
    werscore_evaluation_free(before);
    werscore_evaluation_free(after);
}

static void a_failed_call_adds_nothing(void) {
    werscore_evaluation *evaluation = new_evaluation(""), *other = new_evaluation("{\"seed\": 1}");
    REFUSED(werscore_evaluation_add(evaluation, str("a"), str("a"), str("{\"name\": 1}"), NULL,
                                    NULL, NULL));
    CHECK(werscore_evaluation_add(evaluation, str("\xff"), str("a"), str(""), NULL, NULL, NULL) ==
          WERSCORE_STATUS_INVALID_UTF8);

    // The second row's metadata is a lone brace.
    uint64_t offsets[] = {0, 1, 2, 2, 3, 4, 5};
    werscore_error *error;
    REFUSED(
        werscore_evaluation_add_packed(evaluation, str("aabb{"), offsets, 2, NULL, NULL, &error));
    CHECK(werscore_error_item(error) == 1);
    werscore_error_free(error);
    REFUSED(werscore_evaluation_add_packed(evaluation, str("aabb"), offsets, 2, NULL, NULL, NULL));

    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    CHECK(werscore_evaluation_add_packed(evaluation, str("aa"), offsets, 1, job, NULL, NULL) ==
          WERSCORE_STATUS_CANCELLED);
    CHECK(werscore_evaluation_add(evaluation, str("a"), str("a"), str(""), job, NULL, NULL) ==
          WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);

    OK(werscore_evaluation_add(other, str("a"), str("a"), str(""), NULL, NULL, NULL));
    CHECK(werscore_evaluation_merge(evaluation, other, NULL) != WERSCORE_STATUS_OK);
    REFUSED(werscore_evaluation_merge(other, other, NULL));
    CHECK(reports(evaluation, "\"scored\":0,") && reports(other, "\"scored\":1,"));
    werscore_evaluation_free(evaluation);
    werscore_evaluation_free(other);
}

static void bad_handles_and_analyses_are_refused(void) {
    werscore_context *context = new_context("", 1);
    werscore_evaluation *evaluation;
    CHECK(werscore_evaluation_new(context, str("{\"slice\": []}"), &evaluation, NULL) ==
          WERSCORE_STATUS_INVALID_CONFIG);
    CHECK(!evaluation);
    werscore_context_free(context);
    werscore_text *report;
    REFUSED(werscore_evaluation_new(NULL, str(""), &evaluation, NULL));
    REFUSED(werscore_evaluation_add(NULL, str(""), str(""), str(""), NULL, NULL, NULL));
    REFUSED(werscore_evaluation_skip(NULL, 1, NULL));
    REFUSED(werscore_evaluation_merge(NULL, NULL, NULL));
    REFUSED(werscore_evaluation_report(NULL, NULL, &report, NULL));
    werscore_evaluation_free(NULL);
}

// Two empty evaluations, in this thread's order, and one that all threads add to.
static void *cross_and_add(void *argument) {
    const werscore_evaluation **handles = argument;
    for (int i = 0; i < 250; i++) {
        OK(werscore_evaluation_merge(handles[0], handles[1], NULL));
        werscore_text *comparison;
        OK(werscore_evaluation_compare(handles, 2, NULL, &comparison, NULL));
        werscore_text_free(comparison);
        OK(werscore_evaluation_add(handles[2], str("a b"), str("a x"), str(""), NULL, NULL, NULL));
    }
    return NULL;
}

static void threads_neither_deadlock_nor_lose_rows(void) {
    werscore_evaluation *a = new_evaluation(""), *b = new_evaluation("");
    werscore_evaluation *all = new_evaluation("{\"draws\": 0}");
    const werscore_evaluation *orders[2][3] = {{a, b, all}, {b, a, all}};
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, cross_and_add, orders[i % 2]) == 0);
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    CHECK(reports(all, "\"hits\":1000,\"substitutions\":1000,"));
    werscore_evaluation_free(a);
    werscore_evaluation_free(b);
    werscore_evaluation_free(all);
}

void test_evaluation(void) {
    rows_are_added_singly_packed_and_merged();
    errors_go_to_their_reference_segments();
    systems_are_compared_with_the_first();
    a_failed_call_adds_nothing();
    bad_handles_and_analyses_are_refused();
    threads_neither_deadlock_nor_lose_rows();
}
