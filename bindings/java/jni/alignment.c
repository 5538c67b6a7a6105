// Alignments of one pair and of batches.

#include "shim.h"

_Static_assert(sizeof(werscore_edit) == 9 * sizeof(jint), "Alignment.INTS_PER_EDIT");
_Static_assert(sizeof(werscore_run) == 6 * sizeof(jint), "BatchAlignment.INTS_PER_RUN");

NATIVE(jlong, align, jlong context, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_alignment *alignment = NULL;
    TRY(werscore_align, pointer(context), text(f, 0), text(f, 1), pointer(job), &alignment);
    return address_of(alignment);
}

NATIVE(jlong, alignTokens, jlong context, jlong job, jlong input, jint split) {
    const frame *f = pointer(input);
    werscore_alignment *alignment = NULL;
    werscore_str *tokens = views(env, owner, f);
    if (tokens) {
        TRY(werscore_align_tokens, pointer(context), tokens, split, tokens + split,
            f->items - split, pointer(job), &alignment);
        free(tokens);
    }
    return address_of(alignment);
}

NATIVE(jlong, alignIds, jlong context, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_alignment *alignment = NULL;
    TRY(werscore_align_ids, pointer(context), ids(f, 0), length(f, 0), ids(f, 1), length(f, 1),
        pointer(job), &alignment);
    return address_of(alignment);
}

NATIVE(jintArray, alignmentEdits, jlong alignment) {
    size_t count = 0;
    const werscore_edit *edits = werscore_alignment_edits(pointer(alignment), &count);
    jsize fields = (jsize)(count * (sizeof *edits / sizeof(jint)));
    jintArray array = (*env)->NewIntArray(env, fields);
    if (array && edits) {
        (*env)->SetIntArrayRegion(env, array, 0, fields, (const jint *)edits);
    }
    return array;
}

NATIVE(void, alignmentCounts, jlong alignment, jlong output) {
    frame *f = pointer(output);
    f->total = werscore_alignment_counts(pointer(alignment));
}

NATIVE(jbyteArray, alignmentReference, jlong alignment) {
    return to_java(env, owner, werscore_alignment_reference(pointer(alignment)));
}

NATIVE(jbyteArray, alignmentHypothesis, jlong alignment) {
    return to_java(env, owner, werscore_alignment_hypothesis(pointer(alignment)));
}

NATIVE(void, alignmentFree, jlong alignment) { werscore_alignment_free(pointer(alignment)); }

NATIVE(jlong, alignPacked, jlong context, jlong job, jlong input, jint flags) {
    const frame *f = pointer(input);
    werscore_str bytes = {data(f), whole_length(f)};
    werscore_batch_alignment *batch = NULL;
    TRY(werscore_align_packed, pointer(context), bytes, f->offsets, f->items / 2, flags,
        pointer(job), &batch);
    return address_of(batch);
}

NATIVE(jlong, alignPackedTokens, jlong context, jlong job, jlong input, jlongArray sides,
       jint flags) {
    const frame *f = pointer(input);
    size_t pairs = (*env)->GetArrayLength(env, sides) / 2;
    werscore_batch_alignment *batch = NULL;
    werscore_str *tokens = views(env, owner, f);
    uint64_t *offsets = tokens ? copy_offsets(env, owner, sides) : NULL;
    if (offsets) {
        TRY(werscore_align_packed_tokens, pointer(context), tokens, f->items, offsets, pairs, flags,
            pointer(job), &batch);
    }
    free(offsets);
    free(tokens);
    return address_of(batch);
}

NATIVE(jlong, alignPackedIds, jlong context, jlong job, jlong input, jint flags) {
    const frame *f = pointer(input);
    werscore_batch_alignment *batch = NULL;
    TRY(werscore_align_packed_ids, pointer(context), data(f), whole_length(f), f->offsets,
        f->items / 2, flags, pointer(job), &batch);
    return address_of(batch);
}

NATIVE(jintArray, batchAlignmentRuns, jlong batch) {
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(pointer(batch));
    size_t fields = arrays.run_count * (sizeof *arrays.runs / sizeof(jint));
    if (fields > INT32_MAX) {
        fail(env, owner, WERSCORE_STATUS_LIMIT_EXCEEDED,
             terminated("no Java array holds so many runs: split the batch"), NULL);
        return NULL;
    }
    jintArray array = (*env)->NewIntArray(env, (jsize)fields);
    if (array && arrays.runs) {
        (*env)->SetIntArrayRegion(env, array, 0, (jsize)fields, (const jint *)arrays.runs);
    }
    return array;
}

NATIVE(jlongArray, batchAlignmentRowSplits, jlong batch) {
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(pointer(batch));
    jsize count = (jsize)arrays.pairs + 1;
    jlongArray array = (*env)->NewLongArray(env, count);
    if (array) {
        (*env)->SetLongArrayRegion(env, array, 0, count, (const jlong *)arrays.row_splits);
    }
    return array;
}

NATIVE(void, batchAlignmentCounts, jlong batch, jlong output, jlong each) {
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(pointer(batch));
    frame *f = pointer(output);
    f->total = arrays.total;
    if (arrays.each) {
        memcpy(pointer(each), arrays.each, arrays.pairs * sizeof *arrays.each);
    }
}

NATIVE(void, batchAlignmentFree, jlong batch) { werscore_batch_alignment_free(pointer(batch)); }
