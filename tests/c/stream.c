// Timed results.
#include "check.h"

#include <math.h>

// One utterance is finished and one is open when the stream is saved, and both reach another.
static void life_cycle(void) {
    werscore_context *context = new_context("", 1);
    werscore_stream *stream, *taken, *loaded;
    OK(werscore_stream_new(context, &stream, NULL));
    werscore_context_free(context);
    werscore_str done = str("done"), open = str("open");
    OK(werscore_stream_set_reference(stream, done, str("a b c"), str(""), NULL));
    OK(werscore_stream_push(stream, done, str("a x"), 1.0, true, NULL));
    OK(werscore_stream_set_reference(stream, open, str("d e"), str(""), NULL));
    OK(werscore_stream_push(stream, open, str("d"), 1.0, false, NULL));
    OK(werscore_stream_finish(stream, done, NULL, NULL));
    REFUSED(werscore_stream_finish(stream, str("unknown"), NULL, NULL));
    CHECK(werscore_stream_push(stream, done, done, 2.0, true, NULL) == WERSCORE_STATUS_REPEATED_ID);

    werscore_counts totals;
    OK(werscore_stream_take(stream, &taken, NULL));
    OK(werscore_stream_totals(stream, &totals, NULL));
    CHECK(totals.utterances == 0);

    werscore_state *state;
    OK(werscore_stream_save(taken, &state, NULL));
    werscore_str bytes = werscore_state_bytes(state), cut = {bytes.data, bytes.length - 1};
    CHECK(werscore_stream_load(cut, 1, &loaded, NULL) == WERSCORE_STATUS_INVALID_STATE);
    OK(werscore_stream_load(bytes, 1, &loaded, NULL));
    werscore_state_free(state);

    OK(werscore_stream_merge(stream, loaded, NULL));
    CHECK(werscore_stream_merge(stream, taken, NULL) == WERSCORE_STATUS_REPEATED_ID);
    REFUSED(werscore_stream_merge(stream, stream, NULL));
    OK(werscore_stream_push(stream, open, str("d e f"), 2.0, true, NULL));
    OK(werscore_stream_totals(stream, &totals, NULL));
    CHECK(has_counts(totals, 3, 1, 1, 1));

    REFUSED(werscore_stream_finish(NULL, done, NULL, NULL));
    REFUSED(werscore_stream_totals(stream, NULL, NULL));
    REFUSED(werscore_stream_merge(stream, NULL, NULL));
    REFUSED(werscore_stream_save(NULL, &state, NULL));
    werscore_stream_free(taken);
    REFUSED(werscore_stream_take(NULL, &taken, NULL));
    werscore_stream_free(loaded);
    werscore_stream_free(stream);
}

void test_stream(void) {
    life_cycle();
    werscore_context *context = new_context("", 1);
    werscore_stream *stream;
    OK(werscore_stream_new(context, &stream, NULL));
    werscore_context_free(context);

    werscore_str id = str("a"), reference = str("Play some jazz.");
    werscore_str times = str("{\"word_ends\": [0.25, 0.75, 1.25]}");
    REFUSED(werscore_stream_set_reference(stream, id, reference, str("{\"ends\": []}"), NULL));
    OK(werscore_stream_set_reference(stream, id, reference, times, NULL));
    OK(werscore_stream_push(stream, id, str("play sum"), 1.0, false, NULL));
    REFUSED(werscore_stream_push(stream, id, str("play"), NAN, false, NULL));
    CHECK(werscore_stream_push(stream, id, str("\xff"), 2.0, false, NULL) ==
          WERSCORE_STATUS_INVALID_UTF8);
    OK(werscore_stream_push(stream, id, str("play some jazz now"), 2.5, true, NULL));

    werscore_text *report;
    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    CHECK(werscore_stream_report(stream, job, &report, NULL) == WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);
    OK(werscore_stream_report(stream, NULL, &report, NULL));
    werscore_stream_free(stream);
    CHECK(holds(report, "\"hits\":3,\"substitutions\":0,\"deletions\":0,\"insertions\":1,"));
    CHECK(holds(report, "\"partials\":{\"totals\":{\"utterances\":1,\"reference_length\":2,"));
    CHECK(holds(report, "\"updates\":2,\"revisions\":1,\"withdrawn_words\":1,\"final_words\":4,"));
    CHECK(holds(report, "\"final_result\":{\"count\":1,\"mean\":2.5,"));
    // The three words stood 1 - 0.25, 2.5 - 0.75 and 2.5 - 1.25 seconds after their ends.
    CHECK(holds(report, "\"word\":{\"count\":3,\"mean\":1.25,\"p50\":1.25,\"p90\":1.75,"));
    werscore_text_free(report);

    REFUSED(werscore_stream_new(NULL, &stream, NULL));
    REFUSED(werscore_stream_push(NULL, id, id, 0, true, NULL));
    REFUSED(werscore_stream_set_reference(NULL, id, id, str(""), NULL));
    REFUSED(werscore_stream_report(NULL, NULL, &report, NULL));
    werscore_stream_free(NULL);
}
