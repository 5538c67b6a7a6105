// Partial hypotheses, many n-best lists, and all pairs of a list.
#include "check.h"

#include <string.h>

static void partial_hypotheses(const werscore_context *context) {
    werscore_counts counts;
    OK(werscore_score_partial(context, str("Call mum and then call dad."), str("call dad"), NULL,
                              &counts, NULL));
    CHECK(has_counts(counts, 1, 1, 0, 0));
    werscore_str tokens[] = {str("a"), str("b"), str("c"), str("d")};
    OK(werscore_score_partial_tokens(context, tokens, 4, tokens + 1, 2, NULL, &counts, NULL));
    CHECK(has_counts(counts, 2, 0, 1, 0));
    const int32_t ids[] = {1, 2, 3, 4};
    OK(werscore_score_partial_ids(context, ids, 4, ids, 3, NULL, &counts, NULL));
    CHECK(has_counts(counts, 3, 0, 0, 0));
    REFUSED(werscore_score_partial_ids(context, ids, 4, ids, 3, NULL, NULL, NULL));
}

static void all_pairs(const werscore_context *context) {
    const uint32_t expected[] = {0, 1, 3, 1, 0, 2, 3, 2, 0};
    uint32_t errors[3][9];
    werscore_str texts[] = {str("A b c."), str("a c"), str("")};
    werscore_str tokens[] = {str("a"), str("b"), str("c"), str("a"), str("c")};
    const int32_t ids[] = {1, 2, 3, 1, 3};
    const uint64_t offsets[] = {0, 3, 5, 5};
    OK(werscore_all_pairs(context, texts, 3, NULL, errors[0], NULL));
    OK(werscore_all_pairs_tokens(context, tokens, 5, offsets, 3, NULL, errors[1], NULL));
    OK(werscore_all_pairs_ids(context, ids, 5, offsets, 3, NULL, errors[2], NULL));
    for (size_t i = 0; i < COUNT(errors); i++) {
        CHECK(memcmp(errors[i], expected, sizeof expected) == 0);
    }
    OK(werscore_all_pairs(context, NULL, 0, NULL, NULL, NULL));
    REFUSED(werscore_all_pairs(context, texts, 3, NULL, NULL, NULL));
    REFUSED(werscore_all_pairs_ids(context, ids, 4, offsets, 3, NULL, errors[0], NULL));
}

static void nbest_lists(const werscore_context *context) {
    const int32_t references[] = {1, 2, 3, 4}, hypotheses[] = {1, 1, 2, 5};
    const uint64_t said[] = {0, 2, 3, 4}, heard[] = {0, 1, 3, 4}, lists[] = {0, 2, 2, 3};
    werscore_counts each[3];
    int64_t oracles[3];
    OK(werscore_score_nbest_lists(context, references, 4, said, hypotheses, 4, heard, 3, lists, 3,
                                  NULL, each, oracles, NULL));
    CHECK(has_counts(each[0], 1, 0, 1, 0) && has_counts(each[1], 2, 0, 0, 0));
    CHECK(has_counts(each[2], 0, 1, 0, 0));
    OK(werscore_score_nbest_lists(context, references, 4, said, hypotheses, 4, heard, 3, lists, 3,
                                  NULL, NULL, oracles, NULL));
    CHECK(oracles[0] == 1 && oracles[1] == -1 && oracles[2] == 0);
    REFUSED(werscore_score_nbest_lists(context, references, 4, said, hypotheses, 4, heard, 3, lists,
                                       2, NULL, each, oracles, NULL));
}

void test_decoders(void) {
    werscore_context *context = new_context("", 2);
    partial_hypotheses(context);
    all_pairs(context);
    nbest_lists(context);
    werscore_context_free(context);
}
