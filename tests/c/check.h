// What the C tests share. The first failed check ends the program.
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <werscore.h>

_Noreturn void fail(const char *file, int line, const char *what);

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == WERSCORE_STATUS_OK)
#define REFUSED(call) CHECK((call) == WERSCORE_STATUS_INVALID_ARGUMENT)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

werscore_str str(const char *text);
// Whether a view from the library holds `text` and then a NUL.
bool equals(werscore_str view, const char *text);
bool holds(const werscore_text *report, const char *part);
bool has_counts(werscore_counts counts, uint64_t hits, uint64_t substitutions, uint64_t deletions,
                uint64_t insertions);
werscore_context *new_context(const char *config, size_t threads);
// Zeroed memory, for `free`.
void *allocate(size_t count, size_t size);

void test_context(void);
void test_score(void);
void test_batch(void);
void test_decoders(void);
void test_align(void);
void test_batch_alignment(void);
void test_evaluation_of_ids(void);
void test_lattice(void);
void test_bad_input(void);
void test_pages(void);
void test_threads(void);
void test_golden(void);
void test_evaluation(void);
void test_saved_state(void);
void test_stream(void);
void test_meeting(void);
void test_files(void);
void test_render(void);

// The arguments are ROWS.tsv ANALYSIS.json K N OUT: it saves the rows whose index % N is K.
void save_shard(char **arguments);

#endif
