// The yardstick for the bindings: the C calls on views that are ready. See rows/bindings.py.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <werscore.h>

enum { PASSES = 40 };

static void require(int holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "driver: %s\n", otherwise);
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double least(double a, double b) { return a < b ? a : b; }

// Each line has an allocation of its own, as the strings of other languages do.
static werscore_str read_line(FILE *file) {
    static char *line;
    static size_t capacity;
    ssize_t length = getline(&line, &capacity, file);
    if (length <= 0) {
        return (werscore_str){NULL, 0};
    }
    char *copy = strdup(line);
    require(copy != NULL, "out of memory");
    return (werscore_str){copy, (size_t)length - 1};
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    require(file != NULL, "give a file of pairs");
    size_t lines = 0;
    for (int byte; (byte = getc(file)) != EOF;) {
        lines += byte == '\n';
    }
    size_t pairs = lines / 2;
    require(pairs > 0 && fseek(file, 0, SEEK_SET) == 0, "cannot read the pairs");
    werscore_str *references = calloc(2 * pairs, sizeof *references);
    require(references != NULL, "out of memory");
    werscore_str *hypotheses = references + pairs;
    for (size_t i = 0; i < pairs; i++) {
        references[i] = read_line(file);
        hypotheses[i] = read_line(file);
    }

    static const char config[] = "{\"preset\": \"raw\"}";
    werscore_context *context;
    require(!werscore_context_new((werscore_str){config, sizeof config - 1}, 1, &context, NULL),
            "no context");
    double batch = INFINITY, single = INFINITY;
    werscore_counts total;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = now();
        require(
            !werscore_score_batch(context, references, hypotheses, pairs, NULL, NULL, &total, NULL),
            "the batch failed");
        double middle = now();
        uint64_t errors = 0;
        for (size_t i = 0; i < pairs; i++) {
            werscore_counts counts;
            require(!werscore_score(context, references[i], hypotheses[i], NULL, &counts, NULL),
                    "a pair failed");
            errors += counts.substitutions + counts.deletions + counts.insertions;
        }
        single = least(single, now() - middle);
        batch = least(batch, middle - start);
        require(errors == total.substitutions + total.deletions + total.insertions,
                "the batch and the single calls disagree");
    }
    printf("%.9f %.9f %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", batch, single, total.substitutions,
           total.deletions, total.insertions);
    werscore_context_free(context);
}
