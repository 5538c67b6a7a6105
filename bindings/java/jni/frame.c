// The native memory of Frame.java.

#include "shim.h"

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
