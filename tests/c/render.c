// Tables in memory, and results as text and HTML.
#include "check.h"

#include <string.h>

static const char *const CELLS[] = {
    "text",  "Turn the lights on.", "Stop", "hyp", "turn the <light> on", "stop", "terms", "lights",
    "unseen"};

static werscore_corpus *table(const werscore_context *context, const uint8_t *is_null,
                              werscore_status want) {
    werscore_str cells[COUNT(CELLS)];
    for (size_t i = 0; i < COUNT(CELLS); i++) {
        cells[i] = str(CELLS[i]);
    }
    werscore_corpus *corpus = NULL;
    werscore_str options = str("{\"keyword_columns\": [\"terms\"]}");
    CHECK(werscore_corpus_from_cells(context, cells, is_null, 3, 2, options, &corpus, NULL) ==
          want);
    return corpus;
}

static void each_row(const werscore_corpus *corpus) {
    werscore_counts each[2], total;
    OK(werscore_corpus_score(corpus, NULL, each, &total, NULL));
    CHECK(has_counts(each[1], 1, 0, 0, 0) && total.hits == 4 && total.wrong_utterances == 1);

    werscore_str said = werscore_corpus_text(corpus, 1, WERSCORE_SIDE_REFERENCE);
    werscore_str heard = werscore_corpus_text(corpus, 1, WERSCORE_SIDE_HYPOTHESIS);
    CHECK(said.length == 4 && memcmp(said.data, "Stop", 4) == 0);
    CHECK(werscore_corpus_text(corpus, 2, WERSCORE_SIDE_REFERENCE).length == 0);
    werscore_alignment *alignment;
    werscore_text *json, *text;
    REFUSED(werscore_corpus_align(corpus, 2, NULL, &alignment, NULL));
    OK(werscore_corpus_align(corpus, 1, NULL, &alignment, NULL));
    OK(werscore_alignment_json(alignment, said, heard, &json, NULL));
    OK(werscore_render(werscore_text_view(json), str(""), &text, NULL));
    CHECK(equals(werscore_text_view(text), "REF: stop\nHYP: stop\n\n"));
    werscore_text_free(text);
    werscore_text_free(json);
    werscore_alignment_free(alignment);

    OK(werscore_corpus_explain(corpus, NULL, &json, NULL));
    CHECK(holds(json, "{\"step\":\"case\",\"forgiven\":2,\"errors\":2,"));
    werscore_text_free(json);
}

static void whole_report(const werscore_context *context, const werscore_corpus *corpus) {
    werscore_evaluation *evaluation;
    werscore_text *report, *text;
    OK(werscore_evaluation_new(context, str(""), &evaluation, NULL));
    OK(werscore_evaluation_add_corpus(evaluation, corpus, NULL, &text, NULL));
    werscore_text_free(text);
    OK(werscore_evaluation_report(evaluation, NULL, &report, NULL));
    werscore_evaluation_free(evaluation);

    werscore_str json = werscore_text_view(report);
    OK(werscore_render(json, str("{\"style\": \"markdown\"}"), &text, NULL));
    CHECK(holds(text, "WER 20.00%") && holds(text, "| lights |"));
    werscore_text_free(text);
    REFUSED(werscore_render(str("{}"), str(""), &text, NULL));

    const werscore_corpus *corpora[] = {corpus, corpus};
    REFUSED(werscore_render_page(json, corpora, 2, str(""), NULL, &text, NULL));
    OK(werscore_render_page(json, corpora, 1, str("{\"title\": \"Lamps\"}"), NULL, &text, NULL));
    CHECK(holds(text, "<title>Lamps") && holds(text, "\\u003clight>") && !holds(text, "<light>"));
    werscore_text_free(text);
    werscore_text_free(report);
}

void test_render(void) {
    werscore_context *context = new_context("", 1);
    const uint8_t no_reference[COUNT(CELLS)] = {0, 1};
    table(context, no_reference, WERSCORE_STATUS_INVALID_FILE);
    werscore_corpus *corpus = table(context, NULL, WERSCORE_STATUS_OK);
    whole_report(context, corpus);
    werscore_context_free(context);
    each_row(corpus);
    werscore_corpus_free(corpus);
}
