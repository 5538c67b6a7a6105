// Runs tests/data/golden.tsv, whose header gives the format.

#include "check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIND, CONFIG, REFERENCE, HYPOTHESIS, COUNTS, EDITS, NORMALISED, COLUMNS };
enum { MAX_ITEMS = 64, MAX_LINE = 4096 };

// Cuts `text` in place, and gives the number of parts.
static size_t split(char *text, char separator, char **parts) {
    size_t count = 0;
    for (char *next = *text ? text : NULL; next; count++) {
        CHECK(count < MAX_ITEMS);
        parts[count] = next;
        next = strchr(next, separator);
        if (next) {
            *next++ = '\0';
        }
    }
    return count;
}

// Decodes %XX in place.
static werscore_str unescape(char *text) {
    size_t length = 0;
    for (const char *next = text; *next; next++) {
        char byte = *next;
        if (byte == '%') {
            CHECK(next[1] && next[2]);
            byte = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
        text[length++] = byte;
    }
    return (werscore_str){text, length};
}

static bool same(werscore_str a, werscore_str b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static void check_counts(werscore_counts counts, char **row) {
    char found[100];
    snprintf(found, sizeof found, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, counts.hits,
             counts.substitutions, counts.deletions, counts.insertions);
    CHECK(strcmp(found, row[COUNTS]) == 0);
}

// Checks that `rest` starts with `part`, and moves it past that.
static void expect(werscore_str *rest, werscore_str part) {
    CHECK(part.length <= rest->length && memcmp(rest->data, part.data, part.length) == 0);
    *rest = (werscore_str){rest->data + part.length, rest->length - part.length};
}

// What the span cuts from `text` or, with no text, the index.
static void expect_side(werscore_str *rest, werscore_span span, const char *text) {
    expect(rest, str(":"));
    if (text) {
        expect(rest, (werscore_str){text + span.start, span.end - span.start});
    } else if (span.start < span.end) {
        char index[16];
        snprintf(index, sizeof index, "%" PRIu32, span.start);
        expect(rest, str(index));
    }
}

static void check_and_free(werscore_alignment *alignment, char **row, const char *reference,
                           const char *hypothesis) {
    werscore_str rest = unescape(row[EDITS]);
    size_t count;
    const werscore_edit *edits = werscore_alignment_edits(alignment, &count);
    for (size_t i = 0; i < count; i++) {
        expect(&rest, str(i ? "|" : ""));
        expect(&rest, (werscore_str){&"HSDI"[edits[i].op], 1});
        expect_side(&rest, edits[i].reference, reference);
        expect_side(&rest, edits[i].hypothesis, hypothesis);
    }
    CHECK(rest.length == 0);
    check_counts(werscore_alignment_counts(alignment), row);
    werscore_alignment_free(alignment);
}

static void run_text(const werscore_context *context, char **row) {
    werscore_str left = unescape(row[REFERENCE]), right = unescape(row[HYPOTHESIS]);
    char *both = allocate(left.length + right.length + 1, 1);
    memcpy(both, left.data, left.length);
    memcpy(both + left.length, right.data, right.length);
    const uint64_t offsets[] = {0, left.length, left.length + right.length};

    werscore_counts counts[4];
    size_t oracle;
    OK(werscore_score(context, left, right, NULL, &counts[0], NULL));
    OK(werscore_score_batch(context, &left, &right, 1, NULL, NULL, &counts[1], NULL));
    OK(werscore_score_packed(context, (werscore_str){both, offsets[2]}, offsets, 1, NULL, NULL,
                             &counts[2], NULL));
    OK(werscore_score_nbest(context, left, &right, 1, NULL, &counts[3], &oracle, NULL));
    for (size_t i = 0; i < COUNT(counts); i++) {
        check_counts(counts[i], row);
    }
    free(both);

    werscore_alignment *alignment;
    OK(werscore_align(context, left, right, NULL, &alignment, NULL));
    check_and_free(alignment, row, left.data, right.data);
    werscore_text *text;
    OK(werscore_normalize(context, left, &text, NULL));
    CHECK(same(werscore_text_view(text), unescape(row[NORMALISED])));
    werscore_text_free(text);
}

static size_t read_tokens(char *cell, werscore_str *tokens) {
    char *parts[MAX_ITEMS];
    size_t count = split(cell, '|', parts);
    for (size_t i = 0; i < count; i++) {
        tokens[i] = unescape(parts[i]);
    }
    return count;
}

static void run_tokens(const werscore_context *context, char **row) {
    werscore_str left[MAX_ITEMS], right[MAX_ITEMS];
    size_t n = read_tokens(row[REFERENCE], left), m = read_tokens(row[HYPOTHESIS], right);
    werscore_counts counts;
    OK(werscore_score_tokens(context, left, n, right, m, NULL, &counts, NULL));
    check_counts(counts, row);
    werscore_alignment *alignment;
    OK(werscore_align_tokens(context, left, n, right, m, NULL, &alignment, NULL));
    check_and_free(alignment, row, NULL, NULL);
}

static size_t read_ids(char *cell, int32_t *ids) {
    char *parts[MAX_ITEMS];
    size_t count = split(cell, '|', parts);
    for (size_t i = 0; i < count; i++) {
        ids[i] = (int32_t)strtol(parts[i], NULL, 10);
    }
    return count;
}

static void run_ids(const werscore_context *context, char **row) {
    int32_t ids[2 * MAX_ITEMS];
    size_t n = read_ids(row[REFERENCE], ids), m = read_ids(row[HYPOTHESIS], ids + n);
    const uint64_t offsets[] = {0, n, n + m};

    werscore_counts counts[3];
    size_t oracle;
    OK(werscore_score_ids(context, ids, n, ids + n, m, NULL, &counts[0], NULL));
    OK(werscore_score_packed_ids(context, ids, n + m, offsets, 1, NULL, NULL, &counts[1], NULL));
    OK(werscore_score_nbest_ids(context, ids, n, ids, n + m, offsets + 1, 1, NULL, &counts[2],
                                &oracle, NULL));
    for (size_t i = 0; i < COUNT(counts); i++) {
        check_counts(counts[i], row);
    }
    werscore_alignment *alignment;
    OK(werscore_align_ids(context, ids, n, ids + n, m, NULL, &alignment, NULL));
    check_and_free(alignment, row, NULL, NULL);
}

void test_golden(void) {
    FILE *file = fopen(DATA "/golden.tsv", "r");
    CHECK(file);
    char line[MAX_LINE];
    size_t rows = 0;
    while (fgets(line, sizeof line, file)) {
        CHECK(strchr(line, '\n'));
        if (line[0] == '#') {
            continue;
        }
        line[strcspn(line, "\n")] = '\0';
        char *row[MAX_ITEMS];
        CHECK(split(line, '\t', row) == COLUMNS);
        werscore_context *context = new_context(row[CONFIG], 1);
        if (strcmp(row[KIND], "text") == 0) {
            run_text(context, row);
        } else if (strcmp(row[KIND], "tokens") == 0) {
            run_tokens(context, row);
        } else {
            CHECK(strcmp(row[KIND], "ids") == 0);
            run_ids(context, row);
        }
        werscore_context_free(context);
        rows++;
    }
    CHECK(rows > 0);
    fclose(file);
}
