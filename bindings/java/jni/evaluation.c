// Evaluations, their states and their reports.

#include "shim.h"

NATIVE(jlong, evaluationNew, jlong context, jlong input) {
    werscore_evaluation *evaluation = NULL;
    TRY(werscore_evaluation_new, pointer(context), text(pointer(input), 0), &evaluation);
    return address_of(evaluation);
}

// The items are the id, the language, each field's name and value, and then the two texts.
NATIVE(void, evaluationAddFields, jlong evaluation, jlong job, jlong input, jboolean has_audio,
       jdouble audio_seconds, jboolean has_processing, jdouble processing_seconds) {
    frame *f = pointer(input);
    size_t labels = f->items - 2;
    werscore_str bytes = {data(f), f->offsets[labels]};
    TRY(werscore_evaluation_add_fields, pointer(evaluation), text(f, labels), text(f, labels + 1),
        bytes, f->offsets, (labels - 2) / 2, has_audio ? &audio_seconds : NULL,
        has_processing ? &processing_seconds : NULL, pointer(job), &f->total);
}

NATIVE(jlong, evaluationAddAligned, jlong evaluation, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_alignment *alignment = NULL;
    TRY(werscore_evaluation_add_aligned, pointer(evaluation), text(f, 0), text(f, 1), text(f, 2),
        pointer(job), &alignment);
    return address_of(alignment);
}

NATIVE(void, evaluationAddPacked, jlong evaluation, jlong job, jlong input, jlong each) {
    const frame *f = pointer(input);
    werscore_str bytes = {data(f), whole_length(f)};
    TRY(werscore_evaluation_add_packed, pointer(evaluation), bytes, f->offsets, f->items / 3,
        pointer(job), pointer(each));
}

NATIVE(void, evaluationAddPackedTokens, jlong evaluation, jlong job, jlong input, jlongArray sides,
       jlong metadata, jlong each) {
    const frame *f = pointer(input), *rows = pointer(metadata);
    werscore_str *known = views(env, owner, rows);
    werscore_str *tokens = known ? views(env, owner, f) : NULL;
    uint64_t *offsets = tokens ? copy_offsets(env, owner, sides) : NULL;
    if (offsets) {
        TRY(werscore_evaluation_add_packed_tokens, pointer(evaluation), tokens, f->items, offsets,
            known, rows->items, pointer(job), pointer(each));
    }
    free(offsets);
    free(tokens);
    free(known);
}

NATIVE(void, evaluationAddPackedIds, jlong evaluation, jlong job, jlong input, jlong metadata,
       jlong each) {
    const frame *f = pointer(input), *rows = pointer(metadata);
    werscore_str *known = views(env, owner, rows);
    if (known) {
        TRY(werscore_evaluation_add_packed_ids, pointer(evaluation), data(f), whole_length(f),
            f->offsets, known, rows->items, pointer(job), pointer(each));
        free(known);
    }
}

NATIVE(void, evaluationSkip, jlong evaluation, jlong rows) {
    TRY(werscore_evaluation_skip, pointer(evaluation), rows);
}

NATIVE(void, evaluationMerge, jlong into, jlong from) {
    TRY(werscore_evaluation_merge, pointer(into), pointer(from));
}

NATIVE(jbyteArray, evaluationAddCorpus, jlong evaluation, jlong corpus, jlong job) {
    werscore_text *summary = NULL;
    TRY(werscore_evaluation_add_corpus, pointer(evaluation), pointer(corpus), pointer(job),
        &summary);
    return take_text(env, owner, summary);
}

NATIVE(void, evaluationTotals, jlong evaluation, jlong output) {
    frame *f = pointer(output);
    TRY(werscore_evaluation_totals, pointer(evaluation), &f->total);
}

NATIVE(jlong, evaluationTake, jlong evaluation) {
    werscore_evaluation *taken = NULL;
    TRY(werscore_evaluation_take, pointer(evaluation), &taken);
    return address_of(taken);
}

NATIVE(jbyteArray, evaluationSave, jlong evaluation) {
    werscore_state *state = NULL;
    TRY(werscore_evaluation_save, pointer(evaluation), &state);
    return take_state(env, owner, state);
}

NATIVE(jlong, evaluationLoad, jbyteArray state, jint threads) {
    werscore_evaluation *evaluation = NULL;
    werscore_str bytes = borrow_bytes(env, owner, state);
    if (bytes.data) {
        TRY(werscore_evaluation_load, bytes, threads, &evaluation);
        return_bytes(env, state, bytes);
    }
    return address_of(evaluation);
}

NATIVE(jbyteArray, evaluationReport, jlong evaluation, jlong job) {
    werscore_text *report = NULL;
    TRY(werscore_evaluation_report, pointer(evaluation), pointer(job), &report);
    return take_text(env, owner, report);
}

NATIVE(jbyteArray, compare, jlongArray addresses, jlong job) {
    werscore_text *comparison = NULL;
    void *systems = copy_handles(env, owner, addresses);
    if (systems) {
        TRY(werscore_evaluation_compare, systems, (*env)->GetArrayLength(env, addresses),
            pointer(job), &comparison);
        free(systems);
    }
    return take_text(env, owner, comparison);
}

NATIVE(jbyteArray, checkBaseline, jlong input) {
    const frame *f = pointer(input);
    werscore_text *rise = NULL;
    TRY(werscore_check_baseline, text(f, 0), text(f, 1), &rise);
    return take_text(env, owner, rise);
}

NATIVE(void, evaluationFree, jlong evaluation) { werscore_evaluation_free(pointer(evaluation)); }
