// The native methods of werscore.Native. Each unpacks a frame and calls the C ABI.

#include <jni.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <werscore.h>

#define NATIVE(type, name, ...)                                                                    \
    JNIEXPORT type JNICALL Java_werscore_Native_##name(JNIEnv *env, jclass owner, ##__VA_ARGS__)

// Frame.java writes this. Item k runs from offsets[k] to offsets[k + 1] of the bytes or ids that
// follow the last offset.
typedef struct {
    werscore_counts total;
    uint64_t oracle;
    uint64_t items;
    uint64_t offsets[];
} frame;

_Static_assert(offsetof(frame, offsets) == 64, "Frame.OFFSETS");
_Static_assert(sizeof(werscore_edit) == 9 * sizeof(jint), "Alignment.INTS_PER_EDIT");
_Static_assert(sizeof(werscore_run) == 6 * sizeof(jint), "BatchAlignment.INTS_PER_RUN");

static void *pointer(jlong address) {
    return (void *)(intptr_t)address; // NOLINT(performance-no-int-to-ptr): Java has no pointers
}

static jlong address_of(const void *handle) { return (jlong)(intptr_t)handle; }

static const void *data(const frame *f) { return &f->offsets[f->items + 1]; }

static size_t length(const frame *f, size_t item) {
    return f->offsets[item + 1] - f->offsets[item];
}

static size_t whole_length(const frame *f) { return f->offsets[f->items]; }

static werscore_str text(const frame *f, size_t item) {
    return (werscore_str){(const char *)data(f) + f->offsets[item], length(f, item)};
}

static const int32_t *ids(const frame *f, size_t item) {
    return (const int32_t *)data(f) + f->offsets[item];
}

// NULL, with an exception pending, when the Java heap is full. The length must fit a jsize.
static jbyteArray new_bytes(JNIEnv *env, werscore_str bytes) {
    jbyteArray array = (*env)->NewByteArray(env, (jsize)bytes.length);
    if (array) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)bytes.length, (const jbyte *)bytes.data);
    }
    return array;
}

static werscore_str terminated(const char *bytes) { return (werscore_str){bytes, strlen(bytes)}; }

// `error` is NULL for a failure of this file's own.
static void fail(JNIEnv *env, jclass owner, werscore_status status, werscore_str message,
                 const werscore_error *error) {
    jmethodID method = (*env)->GetStaticMethodID(env, owner, "fail", "(I[B[BJIJ)V");
    jbyteArray bytes = method ? new_bytes(env, message) : NULL;
    jbyteArray detail = bytes && error ? new_bytes(env, werscore_error_detail(error)) : bytes;
    if (detail) {
        (*env)->CallStaticVoidMethod(
            env, owner, method, (jint)status, bytes, detail, (jlong)werscore_error_item(error),
            (jint)werscore_error_side(error), (jlong)werscore_error_offset(error));
    }
}

// Some JNI functions may give NULL with or without throwing, and none may be called after a throw.
static void fail_to_allocate(JNIEnv *env, jclass owner) {
    if (!(*env)->ExceptionCheck(env)) {
        fail(env, owner, WERSCORE_STATUS_OUT_OF_MEMORY, terminated("out of native memory"), NULL);
    }
}

// NULL with an exception pending, or all of the bytes.
static jbyteArray to_java(JNIEnv *env, jclass owner, werscore_str bytes) {
    if (bytes.length > INT32_MAX) {
        fail(env, owner, WERSCORE_STATUS_LIMIT_EXCEEDED,
             terminated("the result is over 2 GiB, which no Java array holds"), NULL);
        return NULL;
    }
    return new_bytes(env, bytes);
}

// Frees the text, which is NULL after a failed call.
static jbyteArray take_text(JNIEnv *env, jclass owner, werscore_text *made) {
    jbyteArray bytes = made ? to_java(env, owner, werscore_text_view(made)) : NULL;
    werscore_text_free(made);
    return bytes;
}

// Calls a fallible function, adding its last argument, and turns a failure into an exception.
#define TRY(function, ...)                                                                         \
    do {                                                                                           \
        werscore_error *error = NULL;                                                              \
        werscore_status status = function(__VA_ARGS__, &error);                                    \
        if (status) {                                                                              \
            fail(env, owner, status, werscore_error_message(error), error);                        \
            werscore_error_free(error);                                                            \
        }                                                                                          \
    } while (false)

// A view of each item, for the caller to free; or NULL with an exception pending.
static werscore_str *views(JNIEnv *env, jclass owner, const frame *f) {
    werscore_str *items = calloc(f->items + 1, sizeof *items);
    if (!items) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    for (size_t k = 0; k < f->items; k++) {
        items[k] = text(f, k);
    }
    return items;
}

NATIVE(jbyteArray, version) { return to_java(env, owner, terminated(werscore_version())); }

// The old block stays valid after any failure, which realloc could not promise: making the
// ByteBuffer can fail too.
NATIVE(jobject, reallocate, jlong old, jint used, jint capacity) {
    void *block = malloc(capacity);
    if (!block) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    jobject buffer = (*env)->NewDirectByteBuffer(env, block, capacity);
    if (!buffer) {
        free(block);
        fail_to_allocate(env, owner);
    } else if (old) {
        memcpy(block, pointer(old), used);
        free(pointer(old));
    }
    return buffer;
}

NATIVE(jlong, address, jobject buffer) {
    return address_of((*env)->GetDirectBufferAddress(env, buffer));
}

NATIVE(void, free, jlong block) { free(pointer(block)); }

NATIVE(jlong, contextNew, jbyteArray config, jint threads) {
    werscore_context *context = NULL;
    size_t size = (*env)->GetArrayLength(env, config);
    jbyte *json = (*env)->GetByteArrayElements(env, config, NULL);
    if (json) {
        TRY(werscore_context_new, ((werscore_str){(const char *)json, size}), threads, &context);
        (*env)->ReleaseByteArrayElements(env, config, json, JNI_ABORT);
    } else {
        fail_to_allocate(env, owner);
    }
    return address_of(context);
}

NATIVE(jbyteArray, contextConfig, jlong context) {
    return to_java(env, owner, werscore_context_config(pointer(context)));
}

NATIVE(jbyteArray, contextSignature, jlong context) {
    return to_java(env, owner, werscore_context_signature(pointer(context)));
}

NATIVE(void, contextFree, jlong context) { werscore_context_free(pointer(context)); }

NATIVE(void, score, jlong context, jlong job, jlong input) {
    frame *f = pointer(input);
    TRY(werscore_score, pointer(context), text(f, 0), text(f, 1), pointer(job), &f->total);
}

NATIVE(void, scoreTokens, jlong context, jlong job, jlong input, jint split) {
    frame *f = pointer(input);
    werscore_str *tokens = views(env, owner, f);
    if (tokens) {
        TRY(werscore_score_tokens, pointer(context), tokens, split, tokens + split,
            f->items - split, pointer(job), &f->total);
        free(tokens);
    }
}

NATIVE(void, scoreIds, jlong context, jlong job, jlong input) {
    frame *f = pointer(input);
    TRY(werscore_score_ids, pointer(context), ids(f, 0), length(f, 0), ids(f, 1), length(f, 1),
        pointer(job), &f->total);
}

NATIVE(void, scorePacked, jlong context, jlong job, jlong input, jlong each) {
    frame *f = pointer(input);
    werscore_str bytes = {data(f), whole_length(f)};
    TRY(werscore_score_packed, pointer(context), bytes, f->offsets, f->items / 2, pointer(job),
        pointer(each), &f->total);
}

NATIVE(void, scorePackedIds, jlong context, jlong job, jlong input, jlong each) {
    frame *f = pointer(input);
    TRY(werscore_score_packed_ids, pointer(context), data(f), whole_length(f), f->offsets,
        f->items / 2, pointer(job), pointer(each), &f->total);
}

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

NATIVE(jbyteArray, normalize, jlong context, jlong input) {
    werscore_text *normal = NULL;
    TRY(werscore_normalize, pointer(context), text(pointer(input), 0), &normal);
    return take_text(env, owner, normal);
}

NATIVE(jbyteArray, readings, jlong context, jlong input) {
    werscore_text *lines = NULL;
    TRY(werscore_readings, pointer(context), text(pointer(input), 0), &lines);
    return take_text(env, owner, lines);
}

NATIVE(jdouble, rate, jlong hits, jlong substitutions, jlong deletions, jlong insertions,
       jlong utterances, jlong wrong_utterances, jint metric) {
    werscore_counts counts = {hits,       substitutions, deletions,
                              insertions, utterances,    wrong_utterances};
    double rate = 0;
    TRY(werscore_rate, &counts, metric, &rate);
    return rate;
}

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

// A copy of the offsets, for the caller to free; or NULL with an exception pending.
static uint64_t *copy_offsets(JNIEnv *env, jclass owner, jlongArray offsets) {
    jsize count = (*env)->GetArrayLength(env, offsets);
    uint64_t *copy = calloc(count, sizeof *copy);
    if (!copy) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    (*env)->GetLongArrayRegion(env, offsets, 0, count, (jlong *)copy);
    return copy;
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

NATIVE(jlong, evaluationNew, jlong context, jlong input) {
    werscore_evaluation *evaluation = NULL;
    TRY(werscore_evaluation_new, pointer(context), text(pointer(input), 0), &evaluation);
    return address_of(evaluation);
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

NATIVE(jbyteArray, evaluationReport, jlong evaluation, jlong job) {
    werscore_text *report = NULL;
    TRY(werscore_evaluation_report, pointer(evaluation), pointer(job), &report);
    return take_text(env, owner, report);
}

NATIVE(jbyteArray, compare, jlongArray addresses, jlong job) {
    jsize count = (*env)->GetArrayLength(env, addresses);
    // A pointer may be narrower than a jlong, so the array is copied item by item.
    const werscore_evaluation **systems = calloc(count, sizeof(void *));
    if (!systems) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    for (jsize i = 0; i < count && !(*env)->ExceptionCheck(env); i++) {
        jlong address = 0;
        (*env)->GetLongArrayRegion(env, addresses, i, 1, &address);
        systems[i] = pointer(address);
    }
    werscore_text *comparison = NULL;
    if (!(*env)->ExceptionCheck(env)) {
        TRY(werscore_evaluation_compare, systems, count, pointer(job), &comparison);
    }
    free(systems);
    return take_text(env, owner, comparison);
}

NATIVE(void, evaluationFree, jlong evaluation) { werscore_evaluation_free(pointer(evaluation)); }

NATIVE(jlong, streamNew, jlong context) {
    werscore_stream *stream = NULL;
    TRY(werscore_stream_new, pointer(context), &stream);
    return address_of(stream);
}

NATIVE(void, streamPush, jlong stream, jlong input, jdouble seconds, jboolean is_final) {
    const frame *f = pointer(input);
    TRY(werscore_stream_push, pointer(stream), text(f, 0), text(f, 1), seconds, is_final);
}

NATIVE(void, streamSetReference, jlong stream, jlong input) {
    const frame *f = pointer(input);
    TRY(werscore_stream_set_reference, pointer(stream), text(f, 0), text(f, 1), text(f, 2));
}

NATIVE(jbyteArray, streamReport, jlong stream, jlong job) {
    werscore_text *report = NULL;
    TRY(werscore_stream_report, pointer(stream), pointer(job), &report);
    return take_text(env, owner, report);
}

NATIVE(void, streamFree, jlong stream) { werscore_stream_free(pointer(stream)); }

NATIVE(jbyteArray, meeting, jlong context, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_text *report = NULL;
    TRY(werscore_score_meetings, pointer(context), text(f, 0), text(f, 1), text(f, 2), pointer(job),
        &report);
    return take_text(env, owner, report);
}

NATIVE(jbyteArray, scoreFiles, jlong context, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_text *report = NULL;
    TRY(werscore_score_files, pointer(context), text(f, 0), text(f, 1), text(f, 2), text(f, 3),
        pointer(job), &report);
    return take_text(env, owner, report);
}

NATIVE(jlong, corpusRead, jlong context, jlong input) {
    const frame *f = pointer(input);
    werscore_corpus *corpus = NULL;
    TRY(werscore_corpus_read, pointer(context), text(f, 0), text(f, 1), text(f, 2), &corpus);
    return address_of(corpus);
}

NATIVE(jlong, corpusLength, jlong corpus) { return (jlong)werscore_corpus_length(pointer(corpus)); }

NATIVE(jbyteArray, corpusSummary, jlong corpus) {
    return to_java(env, owner, werscore_corpus_summary(pointer(corpus)));
}

NATIVE(jbyteArray, corpusRows, jlong corpus, jint start, jint count) {
    werscore_text *rows = NULL;
    TRY(werscore_corpus_rows, pointer(corpus), start, count, &rows);
    return take_text(env, owner, rows);
}

NATIVE(jbyteArray, evaluationAddCorpus, jlong evaluation, jlong corpus, jlong job) {
    werscore_text *summary = NULL;
    TRY(werscore_evaluation_add_corpus, pointer(evaluation), pointer(corpus), pointer(job),
        &summary);
    return take_text(env, owner, summary);
}

NATIVE(void, corpusFree, jlong corpus) { werscore_corpus_free(pointer(corpus)); }

NATIVE(jbyteArray, checkBaseline, jlong input) {
    const frame *f = pointer(input);
    werscore_text *rise = NULL;
    TRY(werscore_check_baseline, text(f, 0), text(f, 1), &rise);
    return take_text(env, owner, rise);
}

NATIVE(jlong, jobNew) { return address_of(werscore_job_new()); }

NATIVE(void, jobCancel, jlong job) { werscore_job_cancel(pointer(job)); }

NATIVE(jdouble, jobProgress, jlong job) { return werscore_job_progress(pointer(job)); }

NATIVE(void, jobFree, jlong job) { werscore_job_free(pointer(job)); }
