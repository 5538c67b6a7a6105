#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    _Exit(1);
}

werscore_str str(const char *text) { return (werscore_str){text, strlen(text)}; }

bool equals(werscore_str view, const char *text) {
    return view.length == strlen(text) && strcmp(view.data, text) == 0;
}

bool holds(const werscore_text *report, const char *part) {
    return strstr(werscore_text_view(report).data, part) != NULL;
}

bool has_counts(werscore_counts counts, uint64_t hits, uint64_t substitutions, uint64_t deletions,
                uint64_t insertions) {
    return counts.hits == hits && counts.substitutions == substitutions &&
           counts.deletions == deletions && counts.insertions == insertions;
}

werscore_context *new_context(const char *config, size_t threads) {
    werscore_context *context;
    OK(werscore_context_new(str(config), threads, &context, NULL));
    return context;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    CHECK(memory);
    return memory;
}
