// Counts, rates and normalised text.

#include "shim.h"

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
