// What the native methods of werscore.Native share. Each unpacks a frame and calls the C ABI.

#ifndef WERSCORE_JNI_SHIM_H
#define WERSCORE_JNI_SHIM_H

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

static inline void *pointer(jlong address) {
    return (void *)(intptr_t)address; // NOLINT(performance-no-int-to-ptr): Java has no pointers
}

static inline jlong address_of(const void *handle) { return (jlong)(intptr_t)handle; }

static inline const void *data(const frame *f) { return &f->offsets[f->items + 1]; }

static inline size_t length(const frame *f, size_t item) {
    return f->offsets[item + 1] - f->offsets[item];
}

static inline size_t whole_length(const frame *f) { return f->offsets[f->items]; }

static inline werscore_str text(const frame *f, size_t item) {
    return (werscore_str){(const char *)data(f) + f->offsets[item], length(f, item)};
}

static inline const int32_t *ids(const frame *f, size_t item) {
    return (const int32_t *)data(f) + f->offsets[item];
}

static inline werscore_str terminated(const char *bytes) {
    return (werscore_str){bytes, strlen(bytes)};
}

// `error` is NULL for a failure of this file's own.
void fail(JNIEnv *env, jclass owner, werscore_status status, werscore_str message,
          const werscore_error *error);

// Some JNI functions may give NULL with or without throwing, and none may be called after a throw.
void fail_to_allocate(JNIEnv *env, jclass owner);

// NULL with an exception pending, or all of the bytes.
jbyteArray to_java(JNIEnv *env, jclass owner, werscore_str bytes);

// Frees the text, which is NULL after a failed call.
jbyteArray take_text(JNIEnv *env, jclass owner, werscore_text *made);

// A view of each item, for the caller to free; or NULL with an exception pending.
werscore_str *views(JNIEnv *env, jclass owner, const frame *f);

// A copy of the offsets, for the caller to free; or NULL with an exception pending.
uint64_t *copy_offsets(JNIEnv *env, jclass owner, jlongArray offsets);

// The same for an array of handles.
void *copy_handles(JNIEnv *env, jclass owner, jlongArray addresses);

// Frees the state, which is NULL after a failed call.
jbyteArray take_state(JNIEnv *env, jclass owner, werscore_state *made);

// The bytes of an array, until return_bytes. Their data is NULL if an exception is pending.
werscore_str borrow_bytes(JNIEnv *env, jclass owner, jbyteArray array);

void return_bytes(JNIEnv *env, jbyteArray array, werscore_str bytes);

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

#endif
