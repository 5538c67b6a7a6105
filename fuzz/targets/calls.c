/* Makes the C calls that a script of bytes spells, keeping only the header's rules on memory.
 * Each array has a block of its own, so that the sanitizer sees a read past its end. */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <werscore.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
enum { SLOTS = 2, MOST = 6, MOST_BLOCKS = 32 };

static const char *const JSON[] = {
    "",
    "{}",
    "{\"preset\": \"raw\", \"unit\": \"char\", \"convention\": \"kaldi\", \"ignore_ids\": [0]}",
    "{\"preset\": \"spoken\", \"lang\": \"en\", \"compounds\": true}",
    "{\"convention\": \"sclite\", \"alternatives\": true, \"optional_words\": true}",
    "{\"slices\": [\"speaker\"], \"draws\": 5, \"keywords\": {\"k\": [\"a b\"]}}",
    "{\"slices\": [\"length\"], \"draws\": 0, \"top\": 0}",
    "{\"id\": \"u\", \"fields\": {\"speaker\": \"s\"}, \"audio_seconds\": 2}",
    "{\"word_ends\": [0.5, 1]}",
    "{\"metric\": \"tcp\", \"missing\": \"empty\"}",
    "{\"metric\": \"orc\", \"alignments\": true}",
    "[{\"session_id\":\"m\",\"speaker\":\"a\",\"words\":\"a b\",\"start_time\":0,\"end_time\":1}]",
};

typedef struct {
    const uint8_t *next, *end;
    void *blocks[MOST_BLOCKS];
    size_t block_count, merges;
    werscore_context *contexts[SLOTS];
    werscore_evaluation *evaluations[SLOTS];
    werscore_stream *streams[SLOTS];
    werscore_job *jobs[SLOTS];
} State;

static size_t below(State *s, size_t limit) { return s->next < s->end ? *s->next++ % limit : 0; }

/* NULL when it is empty, and now and then when it is not. */
static void *block(State *s, size_t size) {
    if (size == 0 || below(s, 64) == 63) {
        return NULL;
    }
    assert(s->block_count < MOST_BLOCKS);
    return s->blocks[s->block_count++] = calloc(1, size);
}

static void *filled(State *s, size_t size) {
    uint8_t *bytes = block(s, size);
    for (size_t at = 0; bytes && at < size; at++) {
        bytes[at] = (uint8_t)below(s, 256);
    }
    return bytes;
}

static werscore_str text(State *s) {
    size_t length = below(s, 80);
    return (werscore_str){filled(s, length), length};
}

static werscore_str json(State *s) {
    size_t at = below(s, COUNT(JSON) + 1);
    return at < COUNT(JSON) ? (werscore_str){JSON[at], strlen(JSON[at])} : text(s);
}

static werscore_str *texts(State *s, size_t count) {
    werscore_str *views = block(s, count * sizeof *views);
    for (size_t at = 0; views && at < count; at++) {
        views[at] = text(s);
    }
    return views;
}

/* Mostly rising. */
static uint64_t *offsets(State *s, size_t sequences) {
    uint64_t *all = block(s, (sequences + 1) * sizeof *all), last = 0;
    for (size_t at = 0; all && at <= sequences; at++) {
        last = all[at] = below(s, 32) == 31 ? last - 1 : last + below(s, 12);
    }
    return all;
}

static void read_view(werscore_str view) { assert(view.data[view.length] == '\0'); }

static void call(State *s) {
    size_t kind = below(s, 28), slot = below(s, SLOTS), n = below(s, MOST), m = below(s, MOST);
    werscore_context *context = s->contexts[below(s, SLOTS)];
    werscore_evaluation *evaluation = s->evaluations[slot];
    werscore_job *job = s->jobs[below(s, SLOTS)];
    werscore_error *error = NULL, **e = below(s, 4) ? &error : NULL;
    werscore_counts *total = block(s, sizeof *total), *each = block(s, n * sizeof *each);
    werscore_alignment *alignment = NULL;
    werscore_text *out = NULL;
    size_t oracle = 0;
    double rate = 0;
    werscore_status status = WERSCORE_STATUS_OK;
    /* clang-format off */
    switch (kind) {
    case 0:
        werscore_context_free(s->contexts[slot]);
        status = werscore_context_new(json(s), n % 3, &s->contexts[slot], e);
        break;
    case 1:
        werscore_evaluation_free(evaluation);
        status = werscore_evaluation_new(context, json(s), &s->evaluations[slot], e);
        break;
    case 2:
        werscore_stream_free(s->streams[slot]);
        status = werscore_stream_new(context, &s->streams[slot], e);
        break;
    case 3:
        werscore_job_free(s->jobs[slot]);
        s->jobs[slot] = n ? werscore_job_new() : NULL;
        break;
    case 4: werscore_job_cancel(job); break;
    case 5: read_view(n ? werscore_context_config(context) : werscore_context_signature(context)); break;
    case 6: status = werscore_score(context, text(s), text(s), job, total, e); break;
    case 7: status = werscore_score_tokens(context, texts(s, n), n, texts(s, m), m, job, total, e); break;
    case 8: status = werscore_score_ids(context, filled(s, 4 * n), n, filled(s, 4 * m), m, job, total, e); break;
    case 9: status = werscore_rate(filled(s, sizeof *total), (uint32_t)(n + m), &rate, e); break;
    case 10: status = werscore_score_batch(context, texts(s, n), texts(s, n), n, job, each, total, e); break;
    case 11: status = werscore_score_packed(context, text(s), offsets(s, 2 * n), n, job, each, total, e); break;
    case 12: status = werscore_score_packed_ids(context, filled(s, 32 * m), 8 * m, offsets(s, 2 * n), n, job, each, total, e); break;
    case 13: status = werscore_score_nbest(context, text(s), texts(s, n), n, job, each, &oracle, e); break;
    case 14: status = werscore_score_nbest_ids(context, filled(s, 4 * m), m, filled(s, 80), 20, offsets(s, n), n, job, each, &oracle, e); break;
    case 15: status = werscore_align(context, text(s), text(s), job, &alignment, e); break;
    case 16: status = werscore_align_tokens(context, texts(s, n), n, texts(s, m), m, job, &alignment, e); break;
    case 17: status = werscore_align_ids(context, filled(s, 4 * n), n, filled(s, 4 * m), m, job, &alignment, e); break;
    case 18: status = (n % 2 ? werscore_readings : werscore_normalize)(context, text(s), &out, e); break;
    case 19: status = werscore_evaluation_add(evaluation, text(s), text(s), json(s), job, total, e); break;
    case 20: status = werscore_evaluation_add_packed(evaluation, text(s), offsets(s, 3 * n), n, job, each, e); break;
    case 21: status = werscore_evaluation_skip(evaluation, (uint64_t)n - m, e); break;
    /* Each merge can double the rows. */
    case 22: if (s->merges++ < 8) status = werscore_evaluation_merge(evaluation, s->evaluations[n % SLOTS], e); break;
    case 23: status = werscore_evaluation_report(evaluation, job, &out, e); break;
    case 24: status = werscore_evaluation_compare((const werscore_evaluation *[]){evaluation, s->evaluations[m % SLOTS]}, n % 3, job, &out, e); break;
    case 25: status = werscore_stream_push(s->streams[slot], json(s), text(s), (double)n / (double)m, below(s, 2), e); break;
    case 26: status = n ? werscore_stream_set_reference(s->streams[slot], json(s), text(s), json(s), e) : werscore_stream_report(s->streams[slot], job, &out, e); break;
    default: status = werscore_score_meetings(context, json(s), json(s), json(s), job, &out, e);
    }
    /* clang-format on */
    assert(status != WERSCORE_STATUS_INTERNAL && status != WERSCORE_STATUS_OUT_OF_MEMORY);
    assert(!e || (status == WERSCORE_STATUS_OK) == (error == NULL));
    assert(status == WERSCORE_STATUS_OK || (!alignment && !out));
    assert(werscore_job_progress(s->jobs[slot]) <= 1);
    read_view(werscore_error_message(error));
    read_view(werscore_error_detail(error));
    read_view(werscore_text_view(out));
    read_view(werscore_alignment_reference(alignment));
    read_view(werscore_alignment_hypothesis(alignment));
    const werscore_edit *edits = werscore_alignment_edits(alignment, &n);
    assert(n == 0 || edits[n - 1].op <= WERSCORE_OP_INSERTION);
    werscore_error_free(error);
    werscore_text_free(out);
    werscore_alignment_free(alignment);
    while (s->block_count > 0) {
        free(s->blocks[--s->block_count]);
    }
}

void make_calls(const uint8_t *script, size_t length) {
    State s = {.next = script, .end = script + length};
    werscore_context_new((werscore_str){"{}", 2}, 1, &s.contexts[0], NULL);
    while (s.next < s.end) {
        call(&s);
    }
    for (size_t slot = 0; slot < SLOTS; slot++) {
        werscore_context_free(s.contexts[slot]);
        werscore_evaluation_free(s.evaluations[slot]);
        werscore_stream_free(s.streams[slot]);
        werscore_job_free(s.jobs[slot]);
    }
}
