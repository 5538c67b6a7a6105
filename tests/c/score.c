// One pair, as text, tokens and ids, and rates.
#include "check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The texts are copied to blocks of their exact size, so valgrind sees any read past the end.
static werscore_counts score(const char *config, werscore_str reference, werscore_str hypothesis) {
    char *said = memcpy(allocate(reference.length, 1), reference.data, reference.length);
    char *heard = memcpy(allocate(hypothesis.length, 1), hypothesis.data, hypothesis.length);
    reference.data = said;
    hypothesis.data = heard;
    werscore_context *context = new_context(config, 1);
    werscore_counts counts;
    OK(werscore_score(context, reference, hypothesis, NULL, &counts, NULL));
    werscore_context_free(context);
    free(said);
    free(heard);
    return counts;
}

static void options_take_effect(void) {
    CHECK(has_counts(score("", str("Hello, world"), str("hello world")), 2, 0, 0, 0));
    CHECK(has_counts(score("{\"preset\":\"raw\"}", str("Hello, world"), str("hello world")), 1, 1,
                     0, 0));
    CHECK(has_counts(score("", str("你好世界"), str("你好世")), 3, 0, 1, 0));
    CHECK(has_counts(score("{\"unit\":\"word\"}", str("你好世界"), str("你好世")), 0, 1, 0, 0));
    CHECK(has_counts(score("{\"unit\":\"char\"}", str("a b"), str("ab")), 2, 0, 1, 0));
    CHECK(has_counts(score("{\"unit\":\"char\",\"count_spaces\":false}", str("a b"), str("ab")), 2,
                     0, 0, 0));
}

static void text_ends_at_its_length(void) {
    CHECK(has_counts(
        score("{\"preset\":\"raw\"}", (werscore_str){"a\0b c", 5}, (werscore_str){"a\0x c", 5}), 1,
        1, 0, 0));

    werscore_context *context = new_context("", 1);
    werscore_str none = {NULL, 0};
    werscore_counts counts;
    werscore_error *error = (werscore_error *)&counts;
    OK(werscore_score(context, (werscore_str){"a b c", 3}, none, NULL, &counts, &error));
    CHECK(has_counts(counts, 0, 0, 2, 0) && counts.utterances == 1 && counts.wrong_utterances == 1);
    CHECK(error == NULL);
    OK(werscore_score(context, none, none, NULL, &counts, NULL));
    CHECK(has_counts(counts, 0, 0, 0, 0) && counts.utterances == 1 && counts.wrong_utterances == 0);
    werscore_context_free(context);
}

static void tokens_are_bytes(void) {
    werscore_context *context = new_context("", 1);
    werscore_str reference[] = {str("New York"), str("\xff\xfe"), {NULL, 0}, str("A")};
    werscore_str hypothesis[] = {str("New York"), str("\xff\xfe"), str(""), str("a")};
    werscore_counts counts;
    OK(werscore_score_tokens(context, reference, 4, hypothesis, 4, NULL, &counts, NULL));
    CHECK(has_counts(counts, 3, 1, 0, 0));

    werscore_str many[1000];
    for (size_t i = 0; i < COUNT(many); i++)
        many[i] = reference[i % 4];
    OK(werscore_score_tokens(context, many, 1000, many + 1, 997, NULL, &counts, NULL));
    CHECK(has_counts(counts, 997, 0, 3, 0));
    OK(werscore_score_tokens(context, NULL, 0, hypothesis, 4, NULL, &counts, NULL));
    CHECK(has_counts(counts, 0, 0, 0, 4));
    werscore_context_free(context);
}

static void ids_have_any_value(void) {
    werscore_context *plain = new_context("", 1);
    werscore_context *ignoring = new_context("{\"ignore_ids\":[0,-1]}", 1);
    int32_t reference[] = {INT32_MIN, 0, 7, INT32_MAX};
    int32_t hypothesis[] = {INT32_MIN, 7, INT32_MAX, -1};
    werscore_counts counts;
    OK(werscore_score_ids(plain, reference, 4, hypothesis, 4, NULL, &counts, NULL));
    CHECK(has_counts(counts, 3, 0, 1, 1));
    OK(werscore_score_ids(ignoring, reference, 4, hypothesis, 4, NULL, &counts, NULL));
    CHECK(has_counts(counts, 3, 0, 0, 0));
    OK(werscore_score_ids(plain, reference, 4, NULL, 0, NULL, &counts, NULL));
    CHECK(has_counts(counts, 0, 0, 4, 0));
    werscore_context_free(plain);
    werscore_context_free(ignoring);
}

static bool has_rate(werscore_counts counts, uint32_t metric, double expected) {
    double rate;
    OK(werscore_rate(&counts, metric, &rate, NULL));
    return isnan(expected) ? isnan(rate) : fabs(rate - expected) < 1e-12;
}

static void rates_follow_their_definitions(void) {
    werscore_counts counts = {.hits = 7,
                              .substitutions = 2,
                              .deletions = 1,
                              .insertions = 3,
                              .utterances = 4,
                              .wrong_utterances = 3};
    CHECK(has_rate(counts, WERSCORE_METRIC_ERROR_RATE, 6.0 / 10));
    CHECK(has_rate(counts, WERSCORE_METRIC_WRR, 4.0 / 10));
    CHECK(has_rate(counts, WERSCORE_METRIC_SER, 3.0 / 4));
    CHECK(has_rate(counts, WERSCORE_METRIC_MER, 6.0 / 13));
    CHECK(has_rate(counts, WERSCORE_METRIC_WIP, 7.0 / 10 * 7 / 12));
    CHECK(has_rate(counts, WERSCORE_METRIC_WIL, 1 - 7.0 / 10 * 7 / 12));
    CHECK(has_rate((werscore_counts){.insertions = 2}, WERSCORE_METRIC_ERROR_RATE, NAN));
}

void test_score(void) {
    options_take_effect();
    text_ends_at_its_length();
    tokens_are_bytes();
    ids_have_any_value();
    rates_follow_their_definitions();
}
