// Carries bytes, arrays and failures between C and Java.

#include "shim.h"

// NULL, with an exception pending, when the Java heap is full. The length must fit a jsize.
static jbyteArray new_bytes(JNIEnv *env, werscore_str bytes) {
    jbyteArray array = (*env)->NewByteArray(env, (jsize)bytes.length);
    if (array) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)bytes.length, (const jbyte *)bytes.data);
    }
    return array;
}

void fail(JNIEnv *env, jclass owner, werscore_status status, werscore_str message,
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

void fail_to_allocate(JNIEnv *env, jclass owner) {
    if (!(*env)->ExceptionCheck(env)) {
        fail(env, owner, WERSCORE_STATUS_OUT_OF_MEMORY, terminated("out of native memory"), NULL);
    }
}

jbyteArray to_java(JNIEnv *env, jclass owner, werscore_str bytes) {
    if (bytes.length > INT32_MAX) {
        fail(env, owner, WERSCORE_STATUS_LIMIT_EXCEEDED,
             terminated("the result is over 2 GiB, which no Java array holds"), NULL);
        return NULL;
    }
    return new_bytes(env, bytes);
}

jbyteArray take_text(JNIEnv *env, jclass owner, werscore_text *made) {
    jbyteArray bytes = made ? to_java(env, owner, werscore_text_view(made)) : NULL;
    werscore_text_free(made);
    return bytes;
}

werscore_str *views(JNIEnv *env, jclass owner, const frame *f) {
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

uint64_t *copy_offsets(JNIEnv *env, jclass owner, jlongArray offsets) {
    jsize count = (*env)->GetArrayLength(env, offsets);
    uint64_t *copy = calloc(count, sizeof *copy);
    if (!copy) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    (*env)->GetLongArrayRegion(env, offsets, 0, count, (jlong *)copy);
    return copy;
}

jbyteArray take_state(JNIEnv *env, jclass owner, werscore_state *made) {
    jbyteArray bytes = made ? to_java(env, owner, werscore_state_bytes(made)) : NULL;
    werscore_state_free(made);
    return bytes;
}

werscore_str borrow_bytes(JNIEnv *env, jclass owner, jbyteArray array) {
    size_t size = (*env)->GetArrayLength(env, array);
    const jbyte *bytes = (*env)->GetByteArrayElements(env, array, NULL);
    if (!bytes) {
        fail_to_allocate(env, owner);
    }
    return (werscore_str){(const char *)bytes, size};
}

void return_bytes(JNIEnv *env, jbyteArray array, werscore_str bytes) {
    (*env)->ReleaseByteArrayElements(env, array, (jbyte *)bytes.data, JNI_ABORT);
}

void *copy_handles(JNIEnv *env, jclass owner, jlongArray addresses) {
    jsize count = (*env)->GetArrayLength(env, addresses);
    void **handles = calloc((size_t)count + 1, sizeof(void *));
    if (!handles) {
        fail_to_allocate(env, owner);
        return NULL;
    }
    // A pointer may be narrower than a jlong, so the array is copied item by item.
    for (jsize i = 0; i < count; i++) {
        jlong address = 0;
        (*env)->GetLongArrayRegion(env, addresses, i, 1, &address);
        if ((*env)->ExceptionCheck(env)) {
            free(handles);
            return NULL;
        }
        handles[i] = pointer(address);
    }
    return handles;
}
