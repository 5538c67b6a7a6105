// N-best lists, partial hypotheses and lattices.

#include "shim.h"

NATIVE(void, scoreNbest, jlong context, jlong job, jlong input, jlong each) {
    frame *f = pointer(input);
    werscore_str *texts = views(env, owner, f);
    if (texts) {
        size_t oracle = 0;
        TRY(werscore_score_nbest, pointer(context), texts[0], texts + 1, f->items - 1, pointer(job),
            pointer(each), &oracle);
        f->oracle = oracle;
        free(texts);
    }
}

NATIVE(void, scoreNbestIds, jlong context, jlong job, jlong input, jlong each) {
    frame *f = pointer(input);
    size_t oracle = 0;
    TRY(werscore_score_nbest_ids, pointer(context), ids(f, 0), length(f, 0), data(f),
        whole_length(f), f->offsets + 1, f->items - 1, pointer(job), pointer(each), &oracle);
    f->oracle = oracle;
}

// The items are the references, the hypotheses, and then the three splits, which C takes in 64
// bits.
NATIVE(void, scoreNbestLists, jlong context, jlong job, jlong input, jlong each, jlong oracles) {
    const frame *f = pointer(input);
    size_t numbers = whole_length(f) - f->offsets[2];
    uint64_t *reference_splits = calloc(numbers, sizeof *reference_splits);
    if (!reference_splits) {
        fail_to_allocate(env, owner);
        return;
    }
    for (size_t k = 0; k < numbers; k++) {
        reference_splits[k] = (uint64_t)ids(f, 2)[k];
    }
    const uint64_t *hypothesis_splits = reference_splits + length(f, 2);
    const uint64_t *list_splits = hypothesis_splits + length(f, 3);
    TRY(werscore_score_nbest_lists, pointer(context), ids(f, 0), length(f, 0), reference_splits,
        ids(f, 1), length(f, 1), hypothesis_splits, length(f, 3) - 1, list_splits, length(f, 4) - 1,
        pointer(job), pointer(each), pointer(oracles));
    free(reference_splits);
}

NATIVE(void, scorePartial, jlong context, jlong job, jlong input) {
    frame *f = pointer(input);
    TRY(werscore_score_partial, pointer(context), text(f, 0), text(f, 1), pointer(job), &f->total);
}

NATIVE(void, scorePartialTokens, jlong context, jlong job, jlong input, jint split) {
    frame *f = pointer(input);
    werscore_str *tokens = views(env, owner, f);
    if (tokens) {
        TRY(werscore_score_partial_tokens, pointer(context), tokens, split, tokens + split,
            f->items - split, pointer(job), &f->total);
        free(tokens);
    }
}

NATIVE(void, scorePartialIds, jlong context, jlong job, jlong input) {
    frame *f = pointer(input);
    TRY(werscore_score_partial_ids, pointer(context), ids(f, 0), length(f, 0), ids(f, 1),
        length(f, 1), pointer(job), &f->total);
}

NATIVE(void, allPairs, jlong context, jlong job, jlong input, jlong errors) {
    const frame *f = pointer(input);
    werscore_str *texts = views(env, owner, f);
    if (texts) {
        TRY(werscore_all_pairs, pointer(context), texts, f->items, pointer(job), pointer(errors));
        free(texts);
    }
}

// Item 0 is the offsets that part the tokens after it.
NATIVE(void, allPairsTokens, jlong context, jlong job, jlong input, jlong errors) {
    const frame *f = pointer(input);
    werscore_str *items = views(env, owner, f);
    if (items) {
        TRY(werscore_all_pairs_tokens, pointer(context), items + 1, f->items - 1, data(f),
            length(f, 0) / sizeof(uint64_t) - 1, pointer(job), pointer(errors));
        free(items);
    }
}

NATIVE(void, allPairsIds, jlong context, jlong job, jlong input, jlong errors) {
    const frame *f = pointer(input);
    TRY(werscore_all_pairs_ids, pointer(context), data(f), whole_length(f), f->offsets, f->items,
        pointer(job), pointer(errors));
}

// The frame has the arcs, as three ids each, and the final states.
NATIVE(jlong, latticeNew, jlong input, jint start, jint epsilon) {
    const frame *f = pointer(input);
    werscore_lattice *lattice = NULL;
    TRY(werscore_lattice_new, data(f), length(f, 0) / 3, start, ids(f, 1), length(f, 1), epsilon,
        &lattice);
    return address_of(lattice);
}

NATIVE(void, scoreLattice, jlong context, jlong job, jlong input, jlong lattice) {
    frame *f = pointer(input);
    TRY(werscore_score_lattice, pointer(context), ids(f, 0), length(f, 0), pointer(lattice),
        pointer(job), &f->total);
}

NATIVE(jintArray, oraclePath, jlong context, jlong job, jlong input, jlong lattice) {
    frame *f = pointer(input);
    uint32_t *path = calloc(werscore_lattice_arc_count(pointer(lattice)) + 1, sizeof *path);
    if (!path) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    size_t count = 0;
    TRY(werscore_oracle_path, pointer(context), ids(f, 0), length(f, 0), pointer(lattice),
        pointer(job), path, &count, &f->total);
    jintArray array = (*env)->ExceptionCheck(env) ? NULL : (*env)->NewIntArray(env, (jsize)count);
    if (array) {
        (*env)->SetIntArrayRegion(env, array, 0, (jsize)count, (const jint *)path);
    }
    free(path);
    return array;
}

NATIVE(void, latticeFree, jlong lattice) { werscore_lattice_free(pointer(lattice)); }
