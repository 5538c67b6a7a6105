// Alignments and their spans.
#include "check.h"

#include <stdio.h>
#include <string.h>

static bool covers(werscore_str text, werscore_span span, const char *expected) {
    return span.start <= span.end && span.end <= text.length &&
           span.end - span.start == strlen(expected) &&
           memcmp(text.data + span.start, expected, strlen(expected)) == 0;
}

static bool is_index(werscore_span span, uint32_t index) {
    return span.start == index && span.end == index + 1;
}

static void spans_point_into_both_texts(void) {
    werscore_str said = str("Oh, CAFÉ  model tez!"), heard = str("café Modul juda tez");
    struct {
        werscore_op op;
        const char *said, *heard, *said_token, *heard_token;
    } expected[] = {
        {WERSCORE_OP_DELETION, "Oh", "", "oh", ""},
        {WERSCORE_OP_HIT, "CAFÉ", "café", "café", "café"},
        {WERSCORE_OP_SUBSTITUTION, "model", "Modul", "model", "modul"},
        {WERSCORE_OP_INSERTION, "", "juda", "", "juda"},
        {WERSCORE_OP_HIT, "tez", "tez", "tez", "tez"},
    };
    werscore_context *context = new_context("", 1);
    werscore_alignment *alignment;
    OK(werscore_align(context, said, heard, NULL, &alignment, NULL));
    werscore_context_free(context);

    werscore_str reference = werscore_alignment_reference(alignment);
    werscore_str hypothesis = werscore_alignment_hypothesis(alignment);
    CHECK(equals(reference, "oh café model tez") && equals(hypothesis, "café modul juda tez"));
    CHECK(has_counts(werscore_alignment_counts(alignment), 2, 1, 1, 1));
    size_t count;
    const werscore_edit *edits = werscore_alignment_edits(alignment, &count);
    CHECK(count == COUNT(expected) && werscore_alignment_edits(alignment, NULL) == edits);
    for (size_t i = 0; i < count; i++) {
        CHECK(edits[i].op == expected[i].op);
        CHECK(covers(said, edits[i].reference, expected[i].said));
        CHECK(covers(heard, edits[i].hypothesis, expected[i].heard));
        CHECK(covers(reference, edits[i].reference_token, expected[i].said_token));
        CHECK(covers(hypothesis, edits[i].hypothesis_token, expected[i].heard_token));
    }
    werscore_alignment_free(alignment);
}

// tests/data/alignment.json, less the white space outside its strings, which have no escapes.
static void read_expected_json(char *json, size_t capacity) {
    FILE *file = fopen(DATA "/alignment.json", "r");
    CHECK(file != NULL);
    size_t length = 0;
    bool is_quoted = false;
    for (int c = fgetc(file); c != EOF; c = fgetc(file)) {
        is_quoted ^= c == '"';
        if (is_quoted || (c != ' ' && c != '\n')) {
            json[length++] = (char)c;
        }
        CHECK(length < capacity);
    }
    json[length] = '\0';
    CHECK(fclose(file) == 0);
}

static void the_json_is_that_of_every_language(void) {
    werscore_str said = str("Él ve 𠮷 dos gatos."), heard = str("él ve dos patos ya");
    werscore_context *context = new_context("", 1);
    werscore_alignment *alignment;
    OK(werscore_align(context, said, heard, NULL, &alignment, NULL));
    werscore_text *json;
    OK(werscore_alignment_json(alignment, said, heard, &json, NULL));
    char expected[4096];
    read_expected_json(expected, sizeof expected);
    CHECK(equals(werscore_text_view(json), expected));
    werscore_text_free(json);

    REFUSED(werscore_alignment_json(alignment, str(""), heard, &json, NULL));
    REFUSED(werscore_alignment_json(NULL, said, heard, &json, NULL));
    werscore_alignment_free(alignment);
    werscore_context_free(context);
}

static void token_spans_are_indices(const werscore_context *context) {
    werscore_str reference[] = {str("\xff"), str("New York")}, hypothesis[] = {str("New York")};
    werscore_alignment *alignment;
    OK(werscore_align_tokens(context, reference, 2, hypothesis, 1, NULL, &alignment, NULL));
    size_t count;
    const werscore_edit *edits = werscore_alignment_edits(alignment, &count);
    CHECK(count == 2 && edits[0].op == WERSCORE_OP_DELETION && edits[1].op == WERSCORE_OP_HIT);
    CHECK(is_index(edits[0].reference, 0) && edits[0].hypothesis.start == edits[0].hypothesis.end);
    CHECK(is_index(edits[1].reference, 1) && is_index(edits[1].hypothesis, 0));
    CHECK(equals(werscore_alignment_reference(alignment), ""));
    werscore_text *json;
    OK(werscore_alignment_json(alignment, str(""), str(""), &json, NULL));
    CHECK(holds(json, "\"op\":\"hit\",\"reference\":{\"start\":1,\"end\":2}"));
    werscore_text_free(json);
    werscore_alignment_free(alignment);
}

static void ignored_ids_keep_their_indices(const werscore_context *context) {
    int32_t reference[] = {0, 5, 0, 6}, hypothesis[] = {5, 7, 0};
    werscore_alignment *alignment;
    OK(werscore_align_ids(context, reference, 4, hypothesis, 3, NULL, &alignment, NULL));
    size_t count;
    const werscore_edit *edits = werscore_alignment_edits(alignment, &count);
    CHECK(count == 2 && edits[0].op == WERSCORE_OP_HIT && edits[1].op == WERSCORE_OP_SUBSTITUTION);
    CHECK(is_index(edits[0].reference, 1) && is_index(edits[0].hypothesis, 0));
    CHECK(is_index(edits[1].reference, 3) && is_index(edits[1].hypothesis, 1));
    werscore_alignment_free(alignment);

    OK(werscore_align_ids(context, reference, 1, NULL, 0, NULL, &alignment, NULL));
    CHECK(werscore_alignment_edits(alignment, &count) == NULL && count == 0);
    werscore_alignment_free(alignment);
}

void test_align(void) {
    spans_point_into_both_texts();
    the_json_is_that_of_every_language();
    werscore_context *context = new_context("{\"ignore_ids\":[0]}", 1);
    token_spans_are_indices(context);
    ignored_ids_keep_their_indices(context);
    werscore_context_free(context);
}
