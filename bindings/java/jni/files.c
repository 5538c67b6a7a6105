// Files, corpora and meetings.

#include "shim.h"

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

NATIVE(void, corpusFree, jlong corpus) { werscore_corpus_free(pointer(corpus)); }
