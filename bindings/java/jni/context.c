// The library, its contexts and their jobs.

#include "shim.h"

NATIVE(jbyteArray, version) { return to_java(env, owner, terminated(werscore_version())); }

NATIVE(jbyteArray, features) { return to_java(env, owner, terminated(werscore_features())); }

NATIVE(jlong, contextNew, jbyteArray config, jint threads) {
    werscore_context *context = NULL;
    werscore_str json = borrow_bytes(env, owner, config);
    if (json.data) {
        TRY(werscore_context_new, json, threads, &context);
        return_bytes(env, config, json);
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

NATIVE(jlong, jobNew) { return address_of(werscore_job_new()); }

NATIVE(void, jobCancel, jlong job) { werscore_job_cancel(pointer(job)); }

NATIVE(jdouble, jobProgress, jlong job) { return werscore_job_progress(pointer(job)); }

NATIVE(void, jobFree, jlong job) { werscore_job_free(pointer(job)); }
