// Versions, configuration, normalised text and NULL handles.
#include "check.h"

#include <stdio.h>
#include <string.h>

static void versions_agree(void) {
    char parts[64];
    snprintf(parts, sizeof parts, "%d.%d.%d", WERSCORE_VERSION_MAJOR, WERSCORE_VERSION_MINOR,
             WERSCORE_VERSION_PATCH);
    CHECK(strcmp(werscore_version(), WERSCORE_VERSION) == 0);
    CHECK(strcmp(parts, PACKAGE_VERSION) == 0);
}

static void config_round_trips(void) {
    werscore_context *first = new_context("{\"preset\":\"raw\",\"convention\":\"kaldi\"}", 1);
    werscore_context *again = new_context(werscore_context_config(first).data, 2);
    werscore_context *basic = new_context("{\"preset\":\"basic\"}", 1);
    werscore_context *defaults;
    OK(werscore_context_new((werscore_str){NULL, 0}, 0, &defaults, NULL));

    CHECK(strstr(werscore_context_config(first).data, "kaldi"));
    CHECK(equals(werscore_context_signature(again), werscore_context_signature(first).data));
    CHECK(equals(werscore_context_signature(defaults), werscore_context_signature(basic).data));
    CHECK(!equals(werscore_context_signature(first), werscore_context_signature(basic).data));

    werscore_context_free(first);
    werscore_context_free(again);
    werscore_context_free(basic);
    werscore_context_free(defaults);
}

static void text_outlives_its_context(void) {
    werscore_context *context = new_context("", 1);
    werscore_text *text, *empty;
    OK(werscore_normalize(context, str("  Hello,  WELL-known Ünïcode!"), &text, NULL));
    OK(werscore_normalize(context, (werscore_str){NULL, 0}, &empty, NULL));
    werscore_context_free(context);

    CHECK(equals(werscore_text_view(text), "hello well known ünïcode"));
    CHECK(equals(werscore_text_view(empty), ""));
    werscore_text_free(text);
    werscore_text_free(empty);
}

static void readings_come_a_part_to_a_line(void) {
    werscore_context *context = new_context("{\"preset\": \"spoken\", \"lang\": \"en\"}", 1);
    werscore_text *text;
    OK(werscore_readings(context, str("Um, we're"), &text, NULL));
    CHECK(equals(werscore_text_view(text), "\tum\t\nwe're\twe are\t\n"));
    werscore_text_free(text);
    werscore_context_free(context);
}

static void null_handles_are_empty(void) {
    size_t count = 1;
    CHECK(werscore_alignment_edits(NULL, &count) == NULL && count == 0);
    CHECK(has_counts(werscore_alignment_counts(NULL), 0, 0, 0, 0));
    CHECK(equals(werscore_alignment_reference(NULL), ""));
    CHECK(equals(werscore_alignment_hypothesis(NULL), ""));
    CHECK(equals(werscore_context_config(NULL), ""));
    CHECK(equals(werscore_context_signature(NULL), ""));
    CHECK(equals(werscore_text_view(NULL), ""));
    CHECK(equals(werscore_error_message(NULL), ""));
    CHECK(werscore_error_item(NULL) == -1 && werscore_error_offset(NULL) == -1);
    CHECK(werscore_job_progress(NULL) == 0);
    werscore_job_cancel(NULL);
    werscore_alignment_free(NULL);
    werscore_context_free(NULL);
    werscore_error_free(NULL);
    werscore_job_free(NULL);
    werscore_text_free(NULL);
}

static void broken_markup(void) {
    werscore_context *context = new_context("{\"alternatives\": true}", 1);
    werscore_counts counts;
    werscore_error *error;
    CHECK(werscore_score(context, str("a { b / c"), str("a b"), NULL, &counts, &error) ==
          WERSCORE_STATUS_INVALID_MARKUP);
    CHECK(werscore_error_offset(error) == 2);
    werscore_error_free(error);
    werscore_context_free(context);
}

void test_context(void) {
    broken_markup();
    versions_agree();
    config_round_trips();
    text_outlives_its_context();
    readings_come_a_part_to_a_line();
    null_handles_are_empty();
}
