#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <werscore.h>

static werscore_str str(const char *text) { return (werscore_str){text, strlen(text)}; }

int main(void) {
    werscore_str reference = str("Turn the kitchen lights off.");
    werscore_str hypothesis = str("turn the chicken lights off now");
    werscore_context *context = NULL;
    werscore_error *error = NULL;
    werscore_counts counts;
    double wer;

    int failed = werscore_context_new(str("{\"preset\": \"basic\"}"), 0, &context, &error) ||
                 werscore_score(context, reference, hypothesis, NULL, &counts, &error) ||
                 werscore_rate(&counts, WERSCORE_METRIC_ERROR_RATE, &wer, &error);
    if (failed) {
        fprintf(stderr, "%s\n", werscore_error_message(error).data);
    } else {
        printf("WER %.1f%%: S=%" PRIu64 " D=%" PRIu64 " I=%" PRIu64 "\n", 100 * wer,
               counts.substitutions, counts.deletions, counts.insertions);
    }

    werscore_error_free(error);
    werscore_context_free(context);
    return failed;
}
