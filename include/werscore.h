// werscore: exact, fast word error rate scoring for speech recognition.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Make a context, score pairs with it to get counts, and turn counts into rates:
//
//     werscore_context_new   werscore_score   werscore_rate   werscore_context_free
//
// These rules hold for every function.
//
// Errors. A call that can fail returns a werscore_status. Its last argument, `error`, may be NULL.
//   Otherwise *error is set: to NULL on success, or to an error that the caller frees. After a
//   failure, an output handle is NULL, other outputs mean nothing, and the context stays usable.
//   Bad input never aborts or prints. There is no global or thread-local error state.
//
// Arrays. Text is UTF-8, given as pointer and length; a NUL byte is a character like any other.
//   An array must hold as many items as its length says, and stay unchanged during the call.
//   It is not used after the call. NULL with length 0 is empty. Outputs may not overlap inputs.
//
// NULL. `job`, `each` and `error` may be NULL, as may what a function says so of. Any other NULL
//   argument of a call that returns a status gives WERSCORE_STATUS_INVALID_ARGUMENT. Given a NULL
//   handle, the remaining functions do nothing and return an empty value.
//
// Ownership. Each handle is released once, by its own _free function. A werscore_str that the
//   library returns is borrowed: it is valid until its handle is freed. It is never NULL, and a NUL
//   follows its last byte, so printf can take its `data`.
//
// Threads. Any number of threads may use a const handle at once. Any thread may free a handle,
//   once no call is using it. A forked child may go on using a context; it then scores serially.
//
// Limits. One side of a pair may have 4,000,000 tokens and 64 MiB of text, and a batch any number
//   of pairs. Input past a limit gives WERSCORE_STATUS_LIMIT_EXCEEDED, with the limit in the
//   message. Later versions may raise limits, so none is a macro that a program could compile in.
//
// Later versions may add functions, statuses, metrics, and keys to the JSON that goes in or comes
//   out. The structs, the edit operations and the types of these functions stay as they are.

#ifndef WERSCORE_H
#define WERSCORE_H

// Generated from src/ffi by scripts/update-header. Do not edit.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WERSCORE_VERSION "0.1.0"
#define WERSCORE_VERSION_MAJOR 0
#define WERSCORE_VERSION_MINOR 1
#define WERSCORE_VERSION_PATCH 0

// How a call ended. Later versions may add failures: treat any value but 0 as one.
enum werscore_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The call succeeded.
    WERSCORE_STATUS_OK = 0,
    // A NULL pointer, an unknown enum value, bad offsets or metadata, or an empty n-best list.
    WERSCORE_STATUS_INVALID_ARGUMENT = 1,
    // Text is not UTF-8.
    WERSCORE_STATUS_INVALID_UTF8 = 2,
    // A configuration, an analysis or options are not JSON, or have an unknown key or value.
    // Also, this build of the library leaves out what the call needs.
    WERSCORE_STATUS_INVALID_CONFIG = 3,
    // The input is past a stated limit.
    WERSCORE_STATUS_LIMIT_EXCEEDED = 4,
    // A buffer could not be allocated.
    WERSCORE_STATUS_OUT_OF_MEMORY = 5,
    // The job was cancelled.
    WERSCORE_STATUS_CANCELLED = 6,
    // A bug in werscore. An evaluation or a stream that it may have left half changed gives this
    // from then on.
    WERSCORE_STATUS_INTERNAL = 7,
    // Alternatives or optional words are not closed, or not opened.
    WERSCORE_STATUS_INVALID_MARKUP = 8,
    // A file cannot be read, or its rows cannot be paired.
    WERSCORE_STATUS_INVALID_FILE = 9,
    // A saved state is cut, altered or foreign.
    WERSCORE_STATUS_INVALID_STATE = 10,
    // An utterance with this id was already added.
    WERSCORE_STATUS_REPEATED_ID = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum werscore_status werscore_status;
#else
typedef uint32_t werscore_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One step of an alignment.
enum werscore_op
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The two tokens are equal.
    WERSCORE_OP_HIT = 0,
    // The hypothesis has another token in the reference token's place.
    WERSCORE_OP_SUBSTITUTION = 1,
    // The hypothesis lacks a reference token.
    WERSCORE_OP_DELETION = 2,
    // The hypothesis has a token that the reference lacks.
    WERSCORE_OP_INSERTION = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum werscore_op werscore_op;
#else
typedef uint32_t werscore_op;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The side of a pair that an error is on.
enum werscore_side
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The error is not about one side.
    WERSCORE_SIDE_NONE = 0,
    // What was said.
    WERSCORE_SIDE_REFERENCE = 1,
    // What the recogniser wrote.
    WERSCORE_SIDE_HYPOTHESIS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum werscore_side werscore_side;
#else
typedef uint32_t werscore_side;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A rate that follows from counts. N is H + S + D.
enum werscore_metric
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // (S + D + I) / N, never capped: WER or CER, by the unit.
    WERSCORE_METRIC_ERROR_RATE = 0,
    // Word recognition rate: (H - I) / N.
    WERSCORE_METRIC_WRR = 1,
    // Sentence error rate: the share of utterances with an error.
    WERSCORE_METRIC_SER = 2,
    // Match error rate: (S + D + I) / (N + I).
    WERSCORE_METRIC_MER = 3,
    // Word information lost: 1 - WIP.
    WERSCORE_METRIC_WIL = 4,
    // Word information preserved: (H / N) (H / (H + S + I)), or 0 with no hits.
    WERSCORE_METRIC_WIP = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum werscore_metric werscore_metric;
#else
typedef uint32_t werscore_metric;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to give of a batch's alignments. Join flags with `|`; 0 gives every run, by token numbers.
enum werscore_align_flag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Leave out the runs of hits.
    WERSCORE_ALIGN_FLAG_ERRORS_ONLY = 1,
    // Place the runs of texts by the bytes of the original texts, not by token numbers.
    WERSCORE_ALIGN_FLAG_SPANS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum werscore_align_flag werscore_align_flag;
#else
typedef uint32_t werscore_align_flag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The edits that turn a reference into a hypothesis. Immutable, and independent of the context
// and the input that it came from. Release it with `werscore_alignment_free`.
typedef struct werscore_alignment werscore_alignment;

// The runs of every pair of a batch. Immutable, and independent of the context and the input
// that it came from. Release it with `werscore_batch_alignment_free`.
typedef struct werscore_batch_alignment werscore_batch_alignment;

// A configuration ready to score with, and its threads. Immutable: make one and share it.
// Release it with `werscore_context_free`.
typedef struct werscore_context werscore_context;

// Utterances that were read from files and paired. Immutable. It may outlive its context. Release
// it with `werscore_corpus_free`.
typedef struct werscore_corpus werscore_corpus;

// Why a call failed. Immutable. Release it with `werscore_error_free`.
typedef struct werscore_error werscore_error;

// Gathers utterances for a report. Threads may share it: calls that change it take turns, and
// one that fails changes nothing. Release it with `werscore_evaluation_free`.
typedef struct werscore_evaluation werscore_evaluation;

// Lets another thread cancel a call or watch its progress. Pass it to one call at a time.
// Release it with `werscore_job_free`.
typedef struct werscore_job werscore_job;

// An acyclic graph of word ids, such as a decoder makes. Immutable, and independent of any context
// and of the arrays that it came from. Release it with `werscore_lattice_free`.
typedef struct werscore_lattice werscore_lattice;

// A saved evaluation or stream. Immutable. Release it with `werscore_state_free`.
typedef struct werscore_state werscore_state;

// Gathers the timed results of a streaming recogniser. Threads may share it: no call waits
// while another scores, reports or saves. Release it with `werscore_stream_free`.
typedef struct werscore_stream werscore_stream;

// UTF-8 text that the library made. Immutable. Release it with `werscore_text_free`.
typedef struct werscore_text werscore_text;

// A view of `length` bytes. It owns nothing and needs no terminating NUL.
typedef struct {
    // The first byte. May be NULL when `length` is 0.
    const char *data;
    // The number of bytes.
    size_t length;
} werscore_str;

// The outcome of one pair or many. Counts add, so any split of a corpus merges to the same totals.
typedef struct {
    // H: reference tokens that the hypothesis has too.
    uint64_t hits;
    // S: reference tokens replaced by another.
    uint64_t substitutions;
    // D: reference tokens left out.
    uint64_t deletions;
    // I: hypothesis tokens with no reference token.
    uint64_t insertions;
    // The pairs counted.
    uint64_t utterances;
    // The pairs with at least one error.
    uint64_t wrong_utterances;
} werscore_counts;

// The half-open range `start..end`.
typedef struct {
    // The first position inside.
    uint32_t start;
    // The first position past the end.
    uint32_t end;
} werscore_span;

// One step of an alignment. A side that has no token in it has empty spans, at the end of that
// side's token before.
typedef struct {
    // What happened.
    werscore_op op;
    // The bytes of the original reference text; for the caller's tokens or ids, their indices.
    werscore_span reference;
    // The same for the hypothesis.
    werscore_span hypothesis;
    // The bytes of the token in the normalised reference; empty for the caller's tokens or ids.
    werscore_span reference_token;
    // The same for the hypothesis.
    werscore_span hypothesis_token;
} werscore_edit;

// Steps in a row with the same op. A side that has no token in them has an empty span, at the end
// of that side's token before.
typedef struct {
    // What happened.
    werscore_op op;
    // The number of steps.
    uint32_t length;
    // The indices of the caller's tokens or ids, with any ignored ids between them. For text, the
    // numbers of its tokens as scored, from 0; or, if spans were asked for, its original bytes.
    werscore_span reference;
    // The same for the hypothesis.
    werscore_span hypothesis;
} werscore_run;

// The arrays of a batch's alignments. An array with no items is NULL.
typedef struct {
    // The number of pairs.
    size_t pairs;
    // The runs of pair 0 in order, then those of pair 1, and so on.
    const werscore_run *runs;
    // The number of runs.
    size_t run_count;
    // Pair k has the runs from `row_splits[k]` up to `row_splits[k + 1]`.
    const uint64_t *row_splits;
    // The counts of every pair, hits included. They equal what scoring it gives.
    const werscore_counts *each;
    // Their sum.
    werscore_counts total;
} werscore_batch_arrays;

// One arc of a lattice. States may have any numbers.
typedef struct {
    // The state that it leaves.
    int32_t source;
    // The state that it enters.
    int32_t target;
    // The id of its word, or the lattice's epsilon.
    int32_t word;
} werscore_arc;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library in use, such as "1.2.3", in static memory.
// `WERSCORE_VERSION` is that of the header.
const char *werscore_version(void);

// The optional parts that the library in use has, in static memory: those of "files",
// "languages", "lattices", "reports", "segment", "tables" and "threads", with a space between.
const char *werscore_features(void);

// Makes a context from a JSON object. Empty text gives the defaults; an unknown key is an error.
//
// ```text
// "preset"        "basic" (default) removes case, punctuation and what else cannot be heard;
//                 "raw" only splits on white space; "spoken" is "basic" with the numbers,
//                 abbreviations, fillers and spellings of "lang"; "whisper-en" and
//                 "whisper-basic" are the normalisers of openai-whisper 20250625;
//                 "open-asr-en" is the Open ASR Leaderboard's, and has "kaldi" and "compounds"
//                 by default
// "lang"          a BCP 47 tag, such as "en" or "pt-BR"
// "unit"          "word", "char", "grapheme", or "mixed": words, but graphemes in scripts
//                 written without spaces. The preset chooses the default. Also "segment":
//                 dictionary words, if built with that feature; "morpheme"; "punctuation": marks
//                 alone, whose MER is NeMo's punctuation error rate; "case": words that match
//                 but for case, with a substitution where it differs
// "convention"    "standard" (default): fewest errors, then most hits;
//                 "kaldi": the split of Kaldi's compute-wer;
//                 "sclite": sclite's costs and tie-break
// "count_spaces"  whether "char" and "grapheme" count the space between words (default true)
// "ignore_ids"    integers that the id functions skip, such as epsilon and silence
//
// Steps, each by default the preset's:
// "case"          "keep", "fold"
// "punctuation"   "keep", "remove", "split"
// "apostrophes"   "keep", "unify", "remove", "split"
// "hyphens"       "keep", "split", "join"
// "tags"          "keep", "remove"
// "form"          "keep", "nfc", "nfkc"
// "diacritics"    "keep", "optional", "remove"
// "script"        "keep", "unify" (with "lang"): one script for Chinese, Uzbek or Serbian
// "wording"       "keep", "unify" (with "spoken")
// "numbers"       "keep", "unify" (with "spoken")
//
// Your own rules, which match whole tokens. At most 100,000, with 256 bytes to a phrase:
// "replace"       an object of phrases and what each becomes
// "ignore_words"  a list of words or phrases to drop
// "fillers"       the same; with "spoken", it takes the place of the language's list
//
// "replace_characters"  an object of characters and what each becomes, inside words too
//
// More than one right answer, each off by default. "kaldi" allows only "compounds":
// "alternatives"         true: { a / b c / @ } is a choice of "a", "b c" or nothing
// "optional_words"       true: (uh) may be left out
// "fragments"            true: th- matches any word that starts so, and -ing any that ends so
// "reference_separator"  a text that parts several references in one; the best of them counts
// "compounds"            true: "note book" matches "notebook"
//
// "morpheme_marker"    what parts morphemes in the text, for the unit "morpheme"
// "punctuation_marks"  the marks that the unit "punctuation" counts (default ".,?")
// ```
//
// `threads` is the most that a batch uses: 0 for one per available core, 1 to do all work on the
// calling thread. They start on first need. Counts do not depend on them.
werscore_status werscore_context_new(werscore_str config_json,
                                     size_t threads,
                                     werscore_context **out,
                                     werscore_error **error);

// The configuration as JSON that `werscore_context_new` accepts. Borrowed from `context`.
werscore_str werscore_context_config(const werscore_context *context);

// A short text that covers all that can change a score. Scores of the same pairs are comparable
// when their signatures are equal. Borrowed from `context`.
werscore_str werscore_context_signature(const werscore_context *context);

// Releases a context. What it made, such as alignments, stays valid. Its threads are joined now,
// or when the last evaluation or stream that it made is freed.
void werscore_context_free(werscore_context *context);

// Normalises two texts and counts the errors of the hypothesis, on the calling thread.
// Once a thread has scored a short pair, the like of it is scored without allocating.
werscore_status werscore_score(const werscore_context *context,
                               werscore_str reference,
                               werscore_str hypothesis,
                               const werscore_job *job,
                               werscore_counts *out,
                               werscore_error **error);

// Scores the caller's own tokens. They may hold any bytes, are compared byte for byte,
// and are not normalised.
werscore_status werscore_score_tokens(const werscore_context *context,
                                      const werscore_str *reference,
                                      size_t reference_length,
                                      const werscore_str *hypothesis,
                                      size_t hypothesis_length,
                                      const werscore_job *job,
                                      werscore_counts *out,
                                      werscore_error **error);

// Scores integer ids, which may have any value. Those in "ignore_ids" are skipped on both sides.
werscore_status werscore_score_ids(const werscore_context *context,
                                   const int32_t *reference,
                                   size_t reference_length,
                                   const int32_t *hypothesis,
                                   size_t hypothesis_length,
                                   const werscore_job *job,
                                   werscore_counts *out,
                                   werscore_error **error);

// Computes a rate as a fraction: 0.25 is 25%. `metric` is a `werscore_metric`.
// An undefined rate, such as the error rate of an empty reference, is NaN and no failure.
// For a corpus, add the counts field by field and take the rate of the sum.
werscore_status werscore_rate(const werscore_counts *counts,
                              uint32_t metric,
                              double *out,
                              werscore_error **error);

// Scores `hypotheses[i]` against `references[i]` for each of `pairs` pairs, on the context's
// threads. `total` gets the sum. `each` is NULL, or has room for the counts of every pair.
// One bad pair fails the call, and `werscore_error_item` gives its index.
werscore_status werscore_score_batch(const werscore_context *context,
                                     const werscore_str *references,
                                     const werscore_str *hypotheses,
                                     size_t pairs,
                                     const werscore_job *job,
                                     werscore_counts *each,
                                     werscore_counts *total,
                                     werscore_error **error);

// As `werscore_score_batch`, with all texts in one buffer: reference 0, hypothesis 0,
// reference 1 and so on. Text k is the bytes from `offsets[k]` up to `offsets[k + 1]`, so there
// are `2 * pairs + 1` offsets. They may not decrease or pass the end of `bytes`.
werscore_status werscore_score_packed(const werscore_context *context,
                                      werscore_str bytes,
                                      const uint64_t *offsets,
                                      size_t pairs,
                                      const werscore_job *job,
                                      werscore_counts *each,
                                      werscore_counts *total,
                                      werscore_error **error);

// As `werscore_score_packed`, for ids. `length` and the offsets count ids, not bytes.
werscore_status werscore_score_packed_ids(const werscore_context *context,
                                          const int32_t *ids,
                                          size_t length,
                                          const uint64_t *offsets,
                                          size_t pairs,
                                          const werscore_job *job,
                                          werscore_counts *each,
                                          werscore_counts *total,
                                          werscore_error **error);

// Scores each of `count` hypotheses against one reference. `oracle` gets the index of the one
// with the fewest errors, the first on a tie. `each` is NULL, or has room for `count` counts.
// An empty list has no oracle and is an error.
werscore_status werscore_score_nbest(const werscore_context *context,
                                     werscore_str reference,
                                     const werscore_str *hypotheses,
                                     size_t count,
                                     const werscore_job *job,
                                     werscore_counts *each,
                                     size_t *oracle,
                                     werscore_error **error);

// As `werscore_score_nbest`, for ids. Hypothesis k is `ids` from `offsets[k]` up to
// `offsets[k + 1]`, so there are `count + 1` offsets. They may not decrease or pass `length`.
werscore_status werscore_score_nbest_ids(const werscore_context *context,
                                         const int32_t *reference,
                                         size_t reference_length,
                                         const int32_t *ids,
                                         size_t length,
                                         const uint64_t *offsets,
                                         size_t count,
                                         const werscore_job *job,
                                         werscore_counts *each,
                                         size_t *oracle,
                                         werscore_error **error);

// Scores `lists` n-best lists of ids, with `count` hypotheses in all, on the context's threads.
// Row k of some splits runs from `splits[k]` up to `splits[k + 1]`. Splits start at 0, never
// decrease, and end at the length of what they cut:
//
// ```text
// reference_splits   lists + 1 numbers   cut `references` into one row for each list
// hypothesis_splits  count + 1 numbers   cut `hypotheses` into one row for each hypothesis
// list_splits        lists + 1 numbers   cut those rows into lists
// ```
//
// `each` is NULL, or has room for `count` counts. `oracles` has room for `lists` numbers. It gets
// the place in each list of its first hypothesis with the fewest errors, or -1 for an empty list.
werscore_status werscore_score_nbest_lists(const werscore_context *context,
                                           const int32_t *references,
                                           size_t references_length,
                                           const uint64_t *reference_splits,
                                           const int32_t *hypotheses,
                                           size_t hypotheses_length,
                                           const uint64_t *hypothesis_splits,
                                           size_t count,
                                           const uint64_t *list_splits,
                                           size_t lists,
                                           const werscore_job *job,
                                           werscore_counts *each,
                                           int64_t *oracles,
                                           werscore_error **error);

// Counts the errors between every two of `count` hypotheses, on the calling thread. `errors` has
// room for `count * count` numbers, and gets those of i and j at `i * count + j`. It is symmetric.
// Markup, compounds, the convention "sclite" and the units "punctuation" and "case" give
// WERSCORE_STATUS_INVALID_CONFIG.
werscore_status werscore_all_pairs(const werscore_context *context,
                                   const werscore_str *hypotheses,
                                   size_t count,
                                   const werscore_job *job,
                                   uint32_t *errors,
                                   werscore_error **error);

// As `werscore_all_pairs`, for the caller's own tokens. Hypothesis k is `tokens` from `offsets[k]`
// up to `offsets[k + 1]`, so there are `count + 1` offsets. They may not decrease or pass `length`.
werscore_status werscore_all_pairs_tokens(const werscore_context *context,
                                          const werscore_str *tokens,
                                          size_t length,
                                          const uint64_t *offsets,
                                          size_t count,
                                          const werscore_job *job,
                                          uint32_t *errors,
                                          werscore_error **error);

// As `werscore_all_pairs_tokens`, for ids.
werscore_status werscore_all_pairs_ids(const werscore_context *context,
                                       const int32_t *ids,
                                       size_t length,
                                       const uint64_t *offsets,
                                       size_t count,
                                       const werscore_job *job,
                                       uint32_t *errors,
                                       werscore_error **error);

// Scores a partial hypothesis against the best prefix of the reference: the one with the fewest
// errors, then the most hits, then the longest. It covers hits + substitutions + deletions tokens.
// Markup, compounds and the units "punctuation" and "case" give WERSCORE_STATUS_INVALID_CONFIG.
werscore_status werscore_score_partial(const werscore_context *context,
                                       werscore_str reference,
                                       werscore_str hypothesis,
                                       const werscore_job *job,
                                       werscore_counts *out,
                                       werscore_error **error);

// As `werscore_score_partial`, for the caller's own tokens.
werscore_status werscore_score_partial_tokens(const werscore_context *context,
                                              const werscore_str *reference,
                                              size_t reference_length,
                                              const werscore_str *hypothesis,
                                              size_t hypothesis_length,
                                              const werscore_job *job,
                                              werscore_counts *out,
                                              werscore_error **error);

// As `werscore_score_partial`, for ids. Those in "ignore_ids" are not counted as covered.
werscore_status werscore_score_partial_ids(const werscore_context *context,
                                           const int32_t *reference,
                                           size_t reference_length,
                                           const int32_t *hypothesis,
                                           size_t hypothesis_length,
                                           const werscore_job *job,
                                           werscore_counts *out,
                                           werscore_error **error);

// Aligns two texts. The `reference` and `hypothesis` spans of an edit are bytes of these texts.
werscore_status werscore_align(const werscore_context *context,
                               werscore_str reference,
                               werscore_str hypothesis,
                               const werscore_job *job,
                               werscore_alignment **out,
                               werscore_error **error);

// Aligns the caller's own tokens, as `werscore_score_tokens` scores them.
// The `reference` and `hypothesis` spans of an edit are indices of these arrays.
werscore_status werscore_align_tokens(const werscore_context *context,
                                      const werscore_str *reference,
                                      size_t reference_length,
                                      const werscore_str *hypothesis,
                                      size_t hypothesis_length,
                                      const werscore_job *job,
                                      werscore_alignment **out,
                                      werscore_error **error);

// Aligns ids, as `werscore_score_ids` scores them. The `reference` and `hypothesis` spans of an
// edit are indices of these arrays. Ignored ids keep their indices and are in no edit.
werscore_status werscore_align_ids(const werscore_context *context,
                                   const int32_t *reference,
                                   size_t reference_length,
                                   const int32_t *hypothesis,
                                   size_t hypothesis_length,
                                   const werscore_job *job,
                                   werscore_alignment **out,
                                   werscore_error **error);

// The edits in order, hits included; NULL when there are none. `count`, unless it is NULL, gets
// their number. Borrowed from `alignment`.
const werscore_edit *werscore_alignment_edits(const werscore_alignment *alignment, size_t *count);

// The counts of the edits. They equal what scoring the same pair gives.
werscore_counts werscore_alignment_counts(const werscore_alignment *alignment);

// The normalised reference, which `reference_token` spans index. Empty for tokens and ids.
// Borrowed from `alignment`.
werscore_str werscore_alignment_reference(const werscore_alignment *alignment);

// The normalised hypothesis, which `hypothesis_token` spans index. Empty for tokens and ids.
// Borrowed from `alignment`.
werscore_str werscore_alignment_hypothesis(const werscore_alignment *alignment);

// Releases an alignment.
void werscore_alignment_free(werscore_alignment *alignment);

// Aligns `hypotheses[i]` with `references[i]` for each of `pairs` pairs, on the context's threads.
// Each takes the path that `werscore_align` gives. `flags` holds `werscore_align_flag` values.
// One bad pair fails the call, and `werscore_error_item` gives its index.
werscore_status werscore_align_batch(const werscore_context *context,
                                     const werscore_str *references,
                                     const werscore_str *hypotheses,
                                     size_t pairs,
                                     uint32_t flags,
                                     const werscore_job *job,
                                     werscore_batch_alignment **out,
                                     werscore_error **error);

// As `werscore_align_batch`, with all texts in one buffer, cut as in `werscore_score_packed`.
werscore_status werscore_align_packed(const werscore_context *context,
                                      werscore_str bytes,
                                      const uint64_t *offsets,
                                      size_t pairs,
                                      uint32_t flags,
                                      const werscore_job *job,
                                      werscore_batch_alignment **out,
                                      werscore_error **error);

// As `werscore_align_packed`, for the caller's own tokens. `length` and the offsets count tokens.
werscore_status werscore_align_packed_tokens(const werscore_context *context,
                                             const werscore_str *tokens,
                                             size_t length,
                                             const uint64_t *offsets,
                                             size_t pairs,
                                             uint32_t flags,
                                             const werscore_job *job,
                                             werscore_batch_alignment **out,
                                             werscore_error **error);

// As `werscore_align_packed`, for ids. `length` and the offsets count ids.
werscore_status werscore_align_packed_ids(const werscore_context *context,
                                          const int32_t *ids,
                                          size_t length,
                                          const uint64_t *offsets,
                                          size_t pairs,
                                          uint32_t flags,
                                          const werscore_job *job,
                                          werscore_batch_alignment **out,
                                          werscore_error **error);

// The runs, row splits and counts. Borrowed from `batch`.
werscore_batch_arrays werscore_batch_alignment_arrays(const werscore_batch_alignment *batch);

// Releases a batch's alignments.
void werscore_batch_alignment_free(werscore_batch_alignment *batch);

// Gives `text` as the context's preset leaves it for scoring.
werscore_status werscore_normalize(const werscore_context *context,
                                   werscore_str text,
                                   werscore_text **out,
                                   werscore_error **error);

// Gives each way to say `text` under `spoken`: a line for each of its parts, with a tab after each
// reading of that part. The commonest comes first, and one with no word is empty. Under another
// preset the only reading is the normalised text.
werscore_status werscore_readings(const werscore_context *context,
                                  werscore_str text,
                                  werscore_text **out,
                                  werscore_error **error);

// The bytes of a text. Borrowed from `text`.
werscore_str werscore_text_view(const werscore_text *text);

// Releases a text.
void werscore_text_free(werscore_text *text);

// Makes the lattice of the paths along `arcs` from the state `start` to any of `finals`. Arcs and
// states may come in any order, and a state need not be on a path. An arc whose word is `epsilon`,
// which is 0 in Kaldi and OpenFst, has no word. There may be 10,000,000 arcs.
//
// Having no path gives `WERSCORE_STATUS_INVALID_ARGUMENT`. So does a cycle anywhere, and the
// error's item is then the index of an arc on it.
werscore_status werscore_lattice_new(const werscore_arc *arcs,
                                     size_t arc_count,
                                     int32_t start,
                                     const int32_t *finals,
                                     size_t final_count,
                                     int32_t epsilon,
                                     werscore_lattice **out,
                                     werscore_error **error);

// The number of arcs that it was made from.
size_t werscore_lattice_arc_count(const werscore_lattice *lattice);

// The counts of the lattice's oracle: its path with the fewest errors against `reference`, then the
// most hits, then the fewest deletions. The convention `kaldi` splits the errors of that path in its
// own way, and `sclite` is refused. Ignored ids are dropped from the reference, and are epsilons in
// the lattice. The epsilon is an error in the reference, unless it is ignored.
//
// The reference may have 1,000,000 words, and words times arcs may come to 100,000,000,000.
werscore_status werscore_score_lattice(const werscore_context *context,
                                       const int32_t *reference,
                                       size_t reference_length,
                                       const werscore_lattice *lattice,
                                       const werscore_job *job,
                                       werscore_counts *out,
                                       werscore_error **error);

// As `werscore_score_lattice`, with the path, which takes up to four times as long. `path` has room
// for `werscore_lattice_arc_count` items. It gets the indices of the path's arcs from the start to
// a final state, epsilons too, and `path_length` their number.
werscore_status werscore_oracle_path(const werscore_context *context,
                                     const int32_t *reference,
                                     size_t reference_length,
                                     const werscore_lattice *lattice,
                                     const werscore_job *job,
                                     uint32_t *path,
                                     size_t *path_length,
                                     werscore_counts *out,
                                     werscore_error **error);

// Releases a lattice.
void werscore_lattice_free(werscore_lattice *lattice);

// Makes an empty evaluation that scores with `context`, which may be freed first.
// `analysis_json` is a JSON object. Empty text gives the defaults; an unknown key is an error.
//
// ```text
// "slices"      a list of metadata fields to slice by; "length" is the reference's length
// "block"       the field whose values are resampled whole, or "utterance". By default
//               "speaker" if every utterance has one, else "utterance"
// "draws"       bootstrap draws (default 2000); 0 for no intervals or verdicts
// "seed"        the bootstrap's seed (default 0)
// "confidence"  the share that an interval covers (default 0.95)
// "top"         the length of each error list (default 20); 0 for none
// "long_run"    so many insertions or deletions in a row are a long run (default 5)
// "keywords"    an object of named lists of words and phrases
// "classes"     a list of ready-made lists: "numbers", "negations"
// "weights"     an object of words and what an error on each costs; "@name" stands for the
//               words of a list. Other words cost 1
// "notes"       an object of texts, which the report repeats
// ```
werscore_status werscore_evaluation_new(const werscore_context *context,
                                        werscore_str analysis_json,
                                        werscore_evaluation **out,
                                        werscore_error **error);

// Scores one utterance and adds it. `each` is NULL, or gets its counts.
// `metadata_json` is empty, or a JSON object with any of:
//
// ```text
// "id"                  names the utterance in reports, and pairs it in comparisons
// "fields"              an object of texts, such as {"speaker": "ann", "device": "phone"}
// "keywords"            an object of lists, which join the named lists for this utterance alone
// "audio_seconds"       the length of the audio
// "processing_seconds"  the time that recognising it took
// "segments"            the parts of the reference, in order, for slices by their own fields: a
//                       list such as [{"end": 12, "fields": {"speaker": "ann"}}, ...], where
//                       "end" is an offset in the reference's bytes
// ```
werscore_status werscore_evaluation_add(const werscore_evaluation *evaluation,
                                        werscore_str reference,
                                        werscore_str hypothesis,
                                        werscore_str metadata_json,
                                        const werscore_job *job,
                                        werscore_counts *each,
                                        werscore_error **error);

// Adds `rows` utterances, on the context's threads. `bytes` holds the reference, the hypothesis
// and the metadata of each in turn, cut as in `werscore_score_packed` by `3 * rows + 1` offsets.
// `each` is NULL, or has room for the counts of every row. One bad row fails the call, so that
// none is added, and `werscore_error_item` gives its index.
werscore_status werscore_evaluation_add_packed(const werscore_evaluation *evaluation,
                                               werscore_str bytes,
                                               const uint64_t *offsets,
                                               size_t rows,
                                               const werscore_job *job,
                                               werscore_counts *each,
                                               werscore_error **error);

// Records that the caller left out `rows` more rows, which the report then says.
werscore_status werscore_evaluation_skip(const werscore_evaluation *evaluation,
                                         uint64_t rows,
                                         werscore_error **error);

// Adds all that `from` holds to `into`, leaving `from` as it is. They must be two evaluations
// with the same signature and analysis. The order of merging changes no report.
werscore_status werscore_evaluation_merge(const werscore_evaluation *into,
                                          const werscore_evaluation *from,
                                          werscore_error **error);

// Gives the report on all that was added so far, as JSON. More may be added afterwards.
werscore_status werscore_evaluation_report(const werscore_evaluation *evaluation,
                                           const werscore_job *job,
                                           werscore_text **out,
                                           werscore_error **error);

// Compares each of `count` systems, two or more, with the first. Gives their reports and the
// paired differences as JSON. They must have the same signature and test set.
werscore_status werscore_evaluation_compare(const werscore_evaluation *const *evaluations,
                                            size_t count,
                                            const werscore_job *job,
                                            werscore_text **out,
                                            werscore_error **error);

// Releases an evaluation.
void werscore_evaluation_free(werscore_evaluation *evaluation);

// As `werscore_evaluation_add`, for the caller's own tokens, which are not normalised.
werscore_status werscore_evaluation_add_tokens(const werscore_evaluation *evaluation,
                                               const werscore_str *reference,
                                               size_t reference_length,
                                               const werscore_str *hypothesis,
                                               size_t hypothesis_length,
                                               werscore_str metadata_json,
                                               const werscore_job *job,
                                               werscore_counts *each,
                                               werscore_error **error);

// As `werscore_evaluation_add`, for ids. Those in "ignore_ids" are skipped on both sides.
werscore_status werscore_evaluation_add_ids(const werscore_evaluation *evaluation,
                                            const int32_t *reference,
                                            size_t reference_length,
                                            const int32_t *hypothesis,
                                            size_t hypothesis_length,
                                            werscore_str metadata_json,
                                            const werscore_job *job,
                                            werscore_counts *each,
                                            werscore_error **error);

// As `werscore_evaluation_add_packed`, for the caller's own tokens. `tokens` holds the reference
// and the hypothesis of each row in turn, cut by `2 * rows + 1` offsets that count tokens.
// `metadata_json` is NULL, or has a text for every row.
werscore_status werscore_evaluation_add_packed_tokens(const werscore_evaluation *evaluation,
                                                      const werscore_str *tokens,
                                                      size_t length,
                                                      const uint64_t *offsets,
                                                      const werscore_str *metadata_json,
                                                      size_t rows,
                                                      const werscore_job *job,
                                                      werscore_counts *each,
                                                      werscore_error **error);

// As `werscore_evaluation_add_packed_tokens`, for ids.
werscore_status werscore_evaluation_add_packed_ids(const werscore_evaluation *evaluation,
                                                   const int32_t *ids,
                                                   size_t length,
                                                   const uint64_t *offsets,
                                                   const werscore_str *metadata_json,
                                                   size_t rows,
                                                   const werscore_job *job,
                                                   werscore_counts *each,
                                                   werscore_error **error);

// Makes an empty stream that scores with `context`, which may be freed first.
werscore_status werscore_stream_new(const werscore_context *context,
                                    werscore_stream **out,
                                    werscore_error **error);

// Adds a result for the utterance `id`. `text` is the whole text so far, and `seconds` is when
// it came, counted from the start of the utterance's audio.
werscore_status werscore_stream_push(const werscore_stream *stream,
                                     werscore_str id,
                                     werscore_str text,
                                     double seconds,
                                     bool is_final,
                                     werscore_error **error);

// Gives the utterance `id` its reference. `times_json` is empty, or a JSON object with any of:
//
// ```text
// "word_ends"           a list of the seconds at which each word of the reference ends
// "audio_seconds"       the length of the audio
// "processing_seconds"  the time that recognising it took
// ```
werscore_status werscore_stream_set_reference(const werscore_stream *stream,
                                              werscore_str id,
                                              werscore_str text,
                                              werscore_str times_json,
                                              werscore_error **error);

// Gives the final error rate, the stability and the delays, as JSON.
werscore_status werscore_stream_report(const werscore_stream *stream,
                                       const werscore_job *job,
                                       werscore_text **out,
                                       werscore_error **error);

// Adds the utterance `id`, as it stands, to the sums and frees its texts. No report changes. Any
// later call with that id gives `WERSCORE_STATUS_REPEATED_ID`.
werscore_status werscore_stream_finish(const werscore_stream *stream,
                                       werscore_str id,
                                       const werscore_job *job,
                                       werscore_error **error);

// Gives the `totals` of a report. Only the utterances that are not finished need scoring.
werscore_status werscore_stream_totals(const werscore_stream *stream,
                                       werscore_counts *out,
                                       werscore_error **error);

// Moves every utterance, finished or not, into a new stream, and starts afresh, in one step.
werscore_status werscore_stream_take(const werscore_stream *stream,
                                     werscore_stream **out,
                                     werscore_error **error);

// Adds all that `from` holds to `into`, leaving `from` as it is. They must be two streams with the
// same signature. An id that both have gives `WERSCORE_STATUS_REPEATED_ID`.
werscore_status werscore_stream_merge(const werscore_stream *into,
                                      const werscore_stream *from,
                                      werscore_error **error);

// Gives the stream and its config as bytes, which are the same on every platform.
werscore_status werscore_stream_save(const werscore_stream *stream,
                                     werscore_state **out,
                                     werscore_error **error);

// Makes the stream that `werscore_stream_save` gave. `threads` is as for `werscore_context_new`.
// A cut, altered or foreign state gives `WERSCORE_STATUS_INVALID_STATE`.
werscore_status werscore_stream_load(werscore_str bytes,
                                     size_t threads,
                                     werscore_stream **out,
                                     werscore_error **error);

// Releases a stream.
void werscore_stream_free(werscore_stream *stream);

// The bytes of a state, which are not text. Borrowed from `state`.
werscore_str werscore_state_bytes(const werscore_state *state);

// Releases a state.
void werscore_state_free(werscore_state *state);

// Gives the cpWER or tcpWER of meetings, with each session's pairing of speakers, as JSON.
//
// Each side is SegLST: a JSON list of objects with "session_id", "speaker", "words" and, if known,
// "start_time" and "end_time" in seconds. One side of a session may have 1,000 speakers and
// 4,000,000 tokens. An error's item is the index of the segment at fault. A context with markup,
// compounds, or the unit "case" or "punctuation" is refused. `options_json` is empty, or a JSON
// object with any of:
//
// ```text
// "metric"   "cp" (default), or "tcp": only words that overlap in time can pair
// "collar"   for "tcp", the seconds added to both ends of each hypothesis word (default 5)
// "missing"  for a session that only one side has: "error" (default); "empty" scores a missing
//            hypothesis as empty; "skip" leaves the session out. The report names them.
// ```
werscore_status werscore_score_meetings(const werscore_context *context,
                                        werscore_str reference_json,
                                        werscore_str hypothesis_json,
                                        werscore_str options_json,
                                        const werscore_job *job,
                                        werscore_text **out,
                                        werscore_error **error);

// Reads and pairs two files or folders, and gives the report on them as JSON: that of an evaluation
// with `analysis_json`, and the keys of `werscore_corpus_summary` beside its own.
//
// With an empty `hypothesis_path`, the reference is a table that has both texts. A path is UTF-8
// or, on Unix, any bytes; "-" is standard input. A file that cannot be read or paired gives
// `WERSCORE_STATUS_INVALID_FILE`. Its message names an option by its key, in backticks. The job
// takes effect once the files are read. `options_json` is empty, or a JSON object with any of:
//
// ```text
// "format", "ref_format", "hyp_format"        the layout of both sides, or of one, such as
//                                             "kaldi" or "csv"; by default decided from the files
// "encoding", "ref_encoding", "hyp_encoding"  of files with no byte order mark (default "utf-8")
// "ref_column", "hyp_column"                  the column or JSON key of each text
// "id_column", "duration_column", "processing_column"  the same for these, or "none"
// "rows_key"            the key under which a JSON file has its rows, with dots between nested keys
// "id_pattern"          a regular expression; its match in a name, or its first group, is the id
// "join_by"             a field; the rows that share a value are scored as one recording
// "missing"             for an id that only one side has: "error" (default); "empty" scores a
//                       missing hypothesis as empty; "skip" leaves it out
// "also_ref"            a list of paths of further references; for each utterance the best counts
// "metadata"            a list of paths of tables of fields, with a row for each id or speaker
// "utt2spk"             the path of a file with an id and its speaker on each line
// "speaker_from_id"     the speaker is the id up to this text or, if it is empty, its first - or _
// "utterance_keywords"  an object of list names and paths of files with each id's keywords
// "plain_braces"        true: { a / b } is plain text, not markup that the config must read
// ```
werscore_status werscore_score_files(const werscore_context *context,
                                     werscore_str reference_path,
                                     werscore_str hypothesis_path,
                                     werscore_str options_json,
                                     werscore_str analysis_json,
                                     const werscore_job *job,
                                     werscore_text **out,
                                     werscore_error **error);

// Reads and pairs files as `werscore_score_files` does, to look at them or to add them to an
// evaluation.
werscore_status werscore_corpus_read(const werscore_context *context,
                                     werscore_str reference_path,
                                     werscore_str hypothesis_path,
                                     werscore_str options_json,
                                     werscore_corpus **out,
                                     werscore_error **error);

// How many utterances a corpus has.
size_t werscore_corpus_length(const werscore_corpus *corpus);

// How the files were read, as a JSON object. Borrowed from `corpus`.
//
// ```text
// "format"       that of the reference
// "description"  the layout of both sides, for people
// "unpaired"     what became of the ids that only one side has: the counts "scored_as_empty",
//                "skipped_references" and "skipped_hypotheses"
// "notes"        a list of what the user should be told, though it does not stop the scoring
// ```
werscore_str werscore_corpus_summary(const werscore_corpus *corpus);

// Gives `count` rows from the index `start`, or as many as there are, as a JSON list. Each has an
// "id", a "reference", a "hypothesis" that is null where it is missing, and an object of "fields".
werscore_status werscore_corpus_rows(const werscore_corpus *corpus,
                                     size_t start,
                                     size_t count,
                                     werscore_text **out,
                                     werscore_error **error);

// Adds every row of a corpus, with its metadata, or none. The evaluation must have the signature
// of the context that read it. Gives the corpus's summary, whose notes then also cover the fields
// that the analysis uses.
werscore_status werscore_evaluation_add_corpus(const werscore_evaluation *evaluation,
                                               const werscore_corpus *corpus,
                                               const werscore_job *job,
                                               werscore_text **out,
                                               werscore_error **error);

// Releases a corpus.
void werscore_corpus_free(werscore_corpus *corpus);

// Checks the report of one system against a stored one, which an earlier version may have made.
// Gives empty text if the headline rate did not rise, and otherwise a sentence with both rates.
// A baseline with another signature or test set gives `WERSCORE_STATUS_INVALID_ARGUMENT`, and the
// message says what differs.
werscore_status werscore_check_baseline(werscore_str report_json,
                                        werscore_str baseline_json,
                                        werscore_text **out,
                                        werscore_error **error);

// Makes a job. Never NULL.
werscore_job *werscore_job_new(void);

// Makes the call that has this job return `WERSCORE_STATUS_CANCELLED` soon, without waiting for
// it. A job stays cancelled, so it is safe to cancel before the call has begun.
void werscore_job_cancel(const werscore_job *job);

// How far the latest call with this job has come, from 0 to 1.
double werscore_job_progress(const werscore_job *job);

// Releases a job.
void werscore_job_free(werscore_job *job);

// One sentence that names the cause and where it lies. It is for people: its wording may change.
// Borrowed from `error`.
werscore_str werscore_error_message(const werscore_error *error);

// The message without the index of its item, for a caller that numbers or names items in its own
// way. Borrowed from `error`.
werscore_str werscore_error_detail(const werscore_error *error);

// The index of the pair, row, n-best hypothesis, token or segment at fault, or -1 for none.
int64_t werscore_error_item(const werscore_error *error);

// The side at fault.
werscore_side werscore_error_side(const werscore_error *error);

// The offset of the byte at fault, from the start of its own text, or -1 for none.
int64_t werscore_error_offset(const werscore_error *error);

// Releases an error.
void werscore_error_free(werscore_error *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WERSCORE_H */
