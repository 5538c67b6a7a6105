// Streams of timed results.

#include "shim.h"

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

NATIVE(void, streamFinish, jlong stream, jlong job, jlong input) {
    TRY(werscore_stream_finish, pointer(stream), text(pointer(input), 0), pointer(job));
}

NATIVE(void, streamMerge, jlong into, jlong from) {
    TRY(werscore_stream_merge, pointer(into), pointer(from));
}

NATIVE(void, streamTotals, jlong stream, jlong output) {
    frame *f = pointer(output);
    TRY(werscore_stream_totals, pointer(stream), &f->total);
}

NATIVE(jlong, streamTake, jlong stream) {
    werscore_stream *taken = NULL;
    TRY(werscore_stream_take, pointer(stream), &taken);
    return address_of(taken);
}

NATIVE(jbyteArray, streamSave, jlong stream) {
    werscore_state *state = NULL;
    TRY(werscore_stream_save, pointer(stream), &state);
    return take_state(env, owner, state);
}

NATIVE(jlong, streamLoad, jbyteArray state, jint threads) {
    werscore_stream *stream = NULL;
    werscore_str bytes = borrow_bytes(env, owner, state);
    if (bytes.data) {
        TRY(werscore_stream_load, bytes, threads, &stream);
        return_bytes(env, state, bytes);
    }
    return address_of(stream);
}

NATIVE(jbyteArray, streamReport, jlong stream, jlong job) {
    werscore_text *report = NULL;
    TRY(werscore_stream_report, pointer(stream), pointer(job), &report);
    return take_text(env, owner, report);
}

NATIVE(void, streamFree, jlong stream) { werscore_stream_free(pointer(stream)); }
