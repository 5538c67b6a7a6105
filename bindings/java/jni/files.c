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

NATIVE(jbyteArray, scoreLeaderboard, jlong context, jlong job, jlong input) {
    const frame *f = pointer(input);
    werscore_text *report = NULL;
    TRY(werscore_score_leaderboard, pointer(context), text(f, 0), text(f, 1), text(f, 2),
        pointer(job), &report);
    return take_text(env, owner, report);
}

// The frame has the options, then the cells.
NATIVE(jlong, corpusFromCells, jlong context, jlong input, jint columns, jint rows) {
    werscore_corpus *corpus = NULL;
    werscore_str *items = views(env, owner, pointer(input));
    if (items) {
        TRY(werscore_corpus_from_cells, pointer(context), items + 1, NULL, columns, rows, items[0],
            &corpus);
        free(items);
    }
    return address_of(corpus);
}

NATIVE(void, corpusScore, jlong corpus, jlong job, jlong output, jlong each) {
    frame *f = pointer(output);
    TRY(werscore_corpus_score, pointer(corpus), pointer(job), pointer(each), &f->total);
}

NATIVE(jlong, corpusAlign, jlong corpus, jint row) {
    werscore_alignment *alignment = NULL;
    TRY(werscore_corpus_align, pointer(corpus), row, NULL, &alignment);
    return address_of(alignment);
}

NATIVE(jbyteArray, corpusText, jlong corpus, jint row, jint side) {
    return to_java(env, owner, werscore_corpus_text(pointer(corpus), row, side));
}

NATIVE(jbyteArray, corpusExplain, jlong corpus) {
    werscore_text *steps = NULL;
    TRY(werscore_corpus_explain, pointer(corpus), NULL, &steps);
    return take_text(env, owner, steps);
}

NATIVE(void, corpusFree, jlong corpus) { werscore_corpus_free(pointer(corpus)); }
