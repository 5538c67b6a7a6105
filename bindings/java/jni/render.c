// Results as text and HTML.

#include "shim.h"

NATIVE(jbyteArray, render, jlong input) {
    const frame *f = pointer(input);
    werscore_text *rendered = NULL;
    TRY(werscore_render, text(f, 0), text(f, 1), &rendered);
    return take_text(env, owner, rendered);
}

NATIVE(jbyteArray, renderPage, jlong input, jlongArray addresses) {
    const frame *f = pointer(input);
    werscore_text *page = NULL;
    void *corpora = copy_handles(env, owner, addresses);
    if (corpora) {
        TRY(werscore_render_page, text(f, 0), corpora, (*env)->GetArrayLength(env, addresses),
            text(f, 1), NULL, &page);
        free(corpora);
    }
    return take_text(env, owner, page);
}
