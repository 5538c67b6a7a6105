/* What compiled programs rely on. Lines may be added here, never changed. */

#include <stddef.h>

#include "werscore.h"

/* Declaring a function again with another type is an error. */
#include "prototypes.h"

#define HOLDS(condition) _Static_assert(condition, #condition)
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define FIELD(type, name, field_type, offset)                                                      \
    HOLDS(offsetof(type, name) == (offset) &&                                                      \
          _Generic(((type *)0)->name, field_type : 1, default : 0))
/* NOLINTEND(bugprone-macro-parentheses) */

HOLDS(sizeof(werscore_str) == 2 * sizeof(void *));
FIELD(werscore_str, data, const char *, 0);
FIELD(werscore_str, length, size_t, sizeof(void *));

HOLDS(sizeof(werscore_counts) == 48);
FIELD(werscore_counts, hits, uint64_t, 0);
FIELD(werscore_counts, substitutions, uint64_t, 8);
FIELD(werscore_counts, deletions, uint64_t, 16);
FIELD(werscore_counts, insertions, uint64_t, 24);
FIELD(werscore_counts, utterances, uint64_t, 32);
FIELD(werscore_counts, wrong_utterances, uint64_t, 40);

HOLDS(sizeof(werscore_arc) == 12);
FIELD(werscore_arc, source, int32_t, 0);
FIELD(werscore_arc, target, int32_t, 4);
FIELD(werscore_arc, word, int32_t, 8);

HOLDS(sizeof(werscore_span) == 8);
FIELD(werscore_span, start, uint32_t, 0);
FIELD(werscore_span, end, uint32_t, 4);

HOLDS(sizeof(werscore_edit) == 36);
FIELD(werscore_edit, op, werscore_op, 0);
FIELD(werscore_edit, reference, werscore_span, 4);
FIELD(werscore_edit, hypothesis, werscore_span, 12);
FIELD(werscore_edit, reference_token, werscore_span, 20);
FIELD(werscore_edit, hypothesis_token, werscore_span, 28);

HOLDS(sizeof(werscore_run) == 24);
FIELD(werscore_run, op, werscore_op, 0);
FIELD(werscore_run, length, uint32_t, 4);
FIELD(werscore_run, reference, werscore_span, 8);
FIELD(werscore_run, hypothesis, werscore_span, 16);
HOLDS(WERSCORE_ALIGN_FLAG_ERRORS_ONLY == 1 && WERSCORE_ALIGN_FLAG_SPANS == 2);

FIELD(werscore_batch_arrays, pairs, size_t, 0);
FIELD(werscore_batch_arrays, runs, const werscore_run *, sizeof(void *));
FIELD(werscore_batch_arrays, run_count, size_t, 2 * sizeof(void *));
FIELD(werscore_batch_arrays, row_splits, const uint64_t *, 3 * sizeof(void *));
FIELD(werscore_batch_arrays, each, const werscore_counts *, 4 * sizeof(void *));
FIELD(werscore_batch_arrays, total, werscore_counts, sizeof(werscore_batch_arrays) - 48);

HOLDS(sizeof(werscore_status) == 4 && sizeof(werscore_op) == 4 && sizeof(werscore_metric) == 4);
HOLDS(WERSCORE_STATUS_OK == 0);
HOLDS(WERSCORE_STATUS_INVALID_ARGUMENT == 1);
HOLDS(WERSCORE_STATUS_INVALID_UTF8 == 2);
HOLDS(WERSCORE_STATUS_INVALID_CONFIG == 3);
HOLDS(WERSCORE_STATUS_LIMIT_EXCEEDED == 4);
HOLDS(WERSCORE_STATUS_OUT_OF_MEMORY == 5);
HOLDS(WERSCORE_STATUS_CANCELLED == 6);
HOLDS(WERSCORE_STATUS_INTERNAL == 7);
HOLDS(WERSCORE_STATUS_INVALID_MARKUP == 8);
HOLDS(WERSCORE_STATUS_INVALID_FILE == 9);
HOLDS(WERSCORE_OP_HIT == 0);
HOLDS(WERSCORE_OP_SUBSTITUTION == 1);
HOLDS(WERSCORE_OP_DELETION == 2);
HOLDS(WERSCORE_OP_INSERTION == 3);
HOLDS(WERSCORE_METRIC_ERROR_RATE == 0);
HOLDS(WERSCORE_METRIC_WRR == 1);
HOLDS(WERSCORE_METRIC_SER == 2);
HOLDS(WERSCORE_METRIC_MER == 3);
HOLDS(WERSCORE_METRIC_WIL == 4);
HOLDS(WERSCORE_METRIC_WIP == 5);
HOLDS(sizeof(werscore_side) == 4);
HOLDS(WERSCORE_SIDE_NONE == 0);
HOLDS(WERSCORE_SIDE_REFERENCE == 1);
HOLDS(WERSCORE_SIDE_HYPOTHESIS == 2);
