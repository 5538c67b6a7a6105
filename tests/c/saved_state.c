// Saved evaluations, windows and repeats. With arguments, the tests' program saves one shard.
#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 16 };

// The file's bytes and a NUL, for `free`.
static werscore_str read_file(const char *path) {
    char *bytes = allocate(MOST_BYTES, 1);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t length = fread(bytes, 1, MOST_BYTES - 1, file);
    CHECK(feof(file) && fclose(file) == 0);
    return (werscore_str){bytes, length};
}

static werscore_str next_cell(const char **at) {
    werscore_str cell = {*at, strcspn(*at, "\t\n")};
    *at += cell.length + 1;
    return cell;
}

// Adds the row of rows.tsv at `at`.
static void add_row(const werscore_evaluation *evaluation, const char *at) {
    werscore_str texts[6];
    for (size_t text = 0; text < COUNT(texts); text++) {
        texts[text] = text == 2 ? str("tenant") : text == 4 ? str("model") : next_cell(&at);
    }
    char labels[256];
    uint64_t offsets[COUNT(texts) + 1] = {0};
    for (size_t text = 0; text < COUNT(texts); text++) {
        offsets[text + 1] = offsets[text] + texts[text].length;
        CHECK(offsets[text + 1] <= sizeof labels);
        memcpy(labels + offsets[text], texts[text].data, texts[text].length);
    }
    werscore_str reference = next_cell(&at), hypothesis = next_cell(&at);
    OK(werscore_evaluation_add_fields(evaluation, reference, hypothesis,
                                      (werscore_str){labels, (size_t)offsets[6]}, offsets, 2, NULL,
                                      NULL, NULL, NULL, NULL));
}

static werscore_state *saved_shard(const char *rows_path, const char *analysis_path, long shard,
                                   long shards) {
    werscore_str rows = read_file(rows_path), analysis = read_file(analysis_path);
    werscore_context *context = new_context("", 1);
    werscore_evaluation *evaluation;
    OK(werscore_evaluation_new(context, analysis, &evaluation, NULL));
    long index = 0;
    for (const char *end = strchr(rows.data, '\n'); end && end[1]; end = strchr(end + 1, '\n')) {
        if (index++ % shards == shard) {
            add_row(evaluation, end + 1);
        }
    }
    werscore_state *state;
    OK(werscore_evaluation_save(evaluation, &state, NULL));
    werscore_evaluation_free(evaluation);
    werscore_context_free(context);
    free((void *)rows.data);
    free((void *)analysis.data);
    return state;
}

void save_shard(char **arguments) {
    werscore_state *state = saved_shard(arguments[0], arguments[1], strtol(arguments[2], NULL, 10),
                                        strtol(arguments[3], NULL, 10));
    werscore_str bytes = werscore_state_bytes(state);
    FILE *file = fopen(arguments[4], "wb");
    CHECK(file && fwrite(bytes.data, 1, bytes.length, file) == bytes.length && fclose(file) == 0);
    werscore_state_free(state);
}

static werscore_counts totals_of(const werscore_evaluation *evaluation) {
    werscore_counts totals;
    OK(werscore_evaluation_totals(evaluation, &totals, NULL));
    return totals;
}

void test_saved_state(void) {
    werscore_str fixture = read_file(DATA "/state-1/evaluation.state");
    werscore_state *state =
        saved_shard(DATA "/state-1/rows.tsv", DATA "/state-1/analysis.json", 0, 1);
    werscore_str bytes = werscore_state_bytes(state);
    CHECK(bytes.length == fixture.length && memcmp(bytes.data, fixture.data, bytes.length) == 0);
    werscore_state_free(state);

    werscore_evaluation *live, *window;
    CHECK(werscore_evaluation_load((werscore_str){fixture.data, 99}, 1, &live, NULL) ==
          WERSCORE_STATUS_INVALID_STATE);
    OK(werscore_evaluation_load(fixture, 1, &live, NULL));
    free((void *)fixture.data);
    werscore_str first = str("{\"id\": \"u1\"}");
    CHECK(werscore_evaluation_add(live, str("a"), str("a"), first, NULL, NULL, NULL) ==
          WERSCORE_STATUS_REPEATED_ID);

    OK(werscore_evaluation_take(live, &window, NULL));
    CHECK(has_counts(totals_of(window), 32, 4, 5, 9));
    werscore_alignment *alignment;
    OK(werscore_evaluation_add_aligned(live, str("A b."), str("a"), first, NULL, &alignment, NULL));
    CHECK(equals(werscore_alignment_reference(alignment), "a b"));
    CHECK(has_counts(totals_of(live), 1, 0, 1, 0));
    CHECK(werscore_evaluation_merge(window, live, NULL) == WERSCORE_STATUS_REPEATED_ID);
    werscore_alignment_free(alignment);
    werscore_evaluation_free(window);
    werscore_evaluation_free(live);

    CHECK(strstr(werscore_features(), "lattices") != NULL);
    CHECK(strstr(werscore_features(), "reports") != NULL);
}
