/* Calls werscore and another Rust static library from one program. */

#include "werscore.h"

int neighbour_answer(void);

int main(void) {
    werscore_context *context = NULL;
    werscore_counts counts = {0};
    werscore_context_new((werscore_str){NULL, 0}, 1, &context, NULL);
    werscore_score(context, (werscore_str){"a b", 3}, (werscore_str){"a", 1}, NULL, &counts, NULL);
    werscore_context_free(context);
    return counts.deletions == 1 && neighbour_answer() == 42 ? 0 : 1;
}
