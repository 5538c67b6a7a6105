/* The functions as compiled programs call them. Lines may be added here, never changed. */

const char *werscore_version(void);
werscore_status werscore_context_new(werscore_str config_json, size_t threads,
                                     werscore_context **out, werscore_error **error);
werscore_str werscore_context_config(const werscore_context *context);
werscore_str werscore_context_signature(const werscore_context *context);
void werscore_context_free(werscore_context *context);
werscore_status werscore_score(const werscore_context *context, werscore_str reference,
                               werscore_str hypothesis, const werscore_job *job,
                               werscore_counts *out, werscore_error **error);
werscore_status werscore_score_tokens(const werscore_context *context,
                                      const werscore_str *reference, size_t reference_length,
                                      const werscore_str *hypothesis, size_t hypothesis_length,
                                      const werscore_job *job, werscore_counts *out,
                                      werscore_error **error);
werscore_status werscore_score_ids(const werscore_context *context, const int32_t *reference,
                                   size_t reference_length, const int32_t *hypothesis,
                                   size_t hypothesis_length, const werscore_job *job,
                                   werscore_counts *out, werscore_error **error);
werscore_status werscore_rate(const werscore_counts *counts, uint32_t metric, double *out,
                              werscore_error **error);
werscore_status werscore_score_batch(const werscore_context *context,
                                     const werscore_str *references, const werscore_str *hypotheses,
                                     size_t pairs, const werscore_job *job, werscore_counts *each,
                                     werscore_counts *total, werscore_error **error);
werscore_status werscore_score_packed(const werscore_context *context, werscore_str bytes,
                                      const uint64_t *offsets, size_t pairs,
                                      const werscore_job *job, werscore_counts *each,
                                      werscore_counts *total, werscore_error **error);
werscore_status werscore_score_packed_ids(const werscore_context *context, const int32_t *ids,
                                          size_t length, const uint64_t *offsets, size_t pairs,
                                          const werscore_job *job, werscore_counts *each,
                                          werscore_counts *total, werscore_error **error);
werscore_status werscore_score_nbest(const werscore_context *context, werscore_str reference,
                                     const werscore_str *hypotheses, size_t count,
                                     const werscore_job *job, werscore_counts *each, size_t *oracle,
                                     werscore_error **error);
werscore_status werscore_score_nbest_ids(const werscore_context *context, const int32_t *reference,
                                         size_t reference_length, const int32_t *ids, size_t length,
                                         const uint64_t *offsets, size_t count,
                                         const werscore_job *job, werscore_counts *each,
                                         size_t *oracle, werscore_error **error);
werscore_status werscore_align(const werscore_context *context, werscore_str reference,
                               werscore_str hypothesis, const werscore_job *job,
                               werscore_alignment **out, werscore_error **error);
werscore_status werscore_align_tokens(const werscore_context *context,
                                      const werscore_str *reference, size_t reference_length,
                                      const werscore_str *hypothesis, size_t hypothesis_length,
                                      const werscore_job *job, werscore_alignment **out,
                                      werscore_error **error);
werscore_status werscore_align_ids(const werscore_context *context, const int32_t *reference,
                                   size_t reference_length, const int32_t *hypothesis,
                                   size_t hypothesis_length, const werscore_job *job,
                                   werscore_alignment **out, werscore_error **error);
const werscore_edit *werscore_alignment_edits(const werscore_alignment *alignment, size_t *count);
werscore_counts werscore_alignment_counts(const werscore_alignment *alignment);
werscore_str werscore_alignment_reference(const werscore_alignment *alignment);
werscore_str werscore_alignment_hypothesis(const werscore_alignment *alignment);
werscore_status werscore_alignment_json(const werscore_alignment *alignment, werscore_str reference,
                                        werscore_str hypothesis, werscore_text **out,
                                        werscore_error **error);
void werscore_alignment_free(werscore_alignment *alignment);
werscore_status werscore_score_nbest_lists(
    const werscore_context *context, const int32_t *references, size_t references_length,
    const uint64_t *reference_splits, const int32_t *hypotheses, size_t hypotheses_length,
    const uint64_t *hypothesis_splits, size_t count, const uint64_t *list_splits, size_t lists,
    const werscore_job *job, werscore_counts *each, int64_t *oracles, werscore_error **error);
werscore_status werscore_all_pairs(const werscore_context *context, const werscore_str *hypotheses,
                                   size_t count, const werscore_job *job, uint32_t *errors,
                                   werscore_error **error);
werscore_status werscore_all_pairs_tokens(const werscore_context *context,
                                          const werscore_str *tokens, size_t length,
                                          const uint64_t *offsets, size_t count,
                                          const werscore_job *job, uint32_t *errors,
                                          werscore_error **error);
werscore_status werscore_all_pairs_ids(const werscore_context *context, const int32_t *ids,
                                       size_t length, const uint64_t *offsets, size_t count,
                                       const werscore_job *job, uint32_t *errors,
                                       werscore_error **error);
werscore_status werscore_score_partial(const werscore_context *context, werscore_str reference,
                                       werscore_str hypothesis, const werscore_job *job,
                                       werscore_counts *out, werscore_error **error);
werscore_status werscore_score_partial_tokens(const werscore_context *context,
                                              const werscore_str *reference,
                                              size_t reference_length,
                                              const werscore_str *hypothesis,
                                              size_t hypothesis_length, const werscore_job *job,
                                              werscore_counts *out, werscore_error **error);
werscore_status werscore_score_partial_ids(const werscore_context *context,
                                           const int32_t *reference, size_t reference_length,
                                           const int32_t *hypothesis, size_t hypothesis_length,
                                           const werscore_job *job, werscore_counts *out,
                                           werscore_error **error);
werscore_status werscore_align_batch(const werscore_context *context,
                                     const werscore_str *references, const werscore_str *hypotheses,
                                     size_t pairs, uint32_t flags, const werscore_job *job,
                                     werscore_batch_alignment **out, werscore_error **error);
werscore_status werscore_align_packed(const werscore_context *context, werscore_str bytes,
                                      const uint64_t *offsets, size_t pairs, uint32_t flags,
                                      const werscore_job *job, werscore_batch_alignment **out,
                                      werscore_error **error);
werscore_status werscore_align_packed_tokens(const werscore_context *context,
                                             const werscore_str *tokens, size_t length,
                                             const uint64_t *offsets, size_t pairs, uint32_t flags,
                                             const werscore_job *job,
                                             werscore_batch_alignment **out,
                                             werscore_error **error);
werscore_status werscore_align_packed_ids(const werscore_context *context, const int32_t *ids,
                                          size_t length, const uint64_t *offsets, size_t pairs,
                                          uint32_t flags, const werscore_job *job,
                                          werscore_batch_alignment **out, werscore_error **error);
werscore_batch_arrays werscore_batch_alignment_arrays(const werscore_batch_alignment *batch);
void werscore_batch_alignment_free(werscore_batch_alignment *batch);
werscore_status werscore_evaluation_add_tokens(
    const werscore_evaluation *evaluation, const werscore_str *reference, size_t reference_length,
    const werscore_str *hypothesis, size_t hypothesis_length, werscore_str metadata_json,
    const werscore_job *job, werscore_counts *each, werscore_error **error);
werscore_status werscore_evaluation_add_ids(const werscore_evaluation *evaluation,
                                            const int32_t *reference, size_t reference_length,
                                            const int32_t *hypothesis, size_t hypothesis_length,
                                            werscore_str metadata_json, const werscore_job *job,
                                            werscore_counts *each, werscore_error **error);
werscore_status werscore_evaluation_add_packed_tokens(
    const werscore_evaluation *evaluation, const werscore_str *tokens, size_t length,
    const uint64_t *offsets, const werscore_str *metadata_json, size_t rows,
    const werscore_job *job, werscore_counts *each, werscore_error **error);
werscore_status werscore_evaluation_add_packed_ids(const werscore_evaluation *evaluation,
                                                   const int32_t *ids, size_t length,
                                                   const uint64_t *offsets,
                                                   const werscore_str *metadata_json, size_t rows,
                                                   const werscore_job *job, werscore_counts *each,
                                                   werscore_error **error);
werscore_status werscore_normalize(const werscore_context *context, werscore_str text,
                                   werscore_text **out, werscore_error **error);
werscore_status werscore_readings(const werscore_context *context, werscore_str text,
                                  werscore_text **out, werscore_error **error);
werscore_str werscore_text_view(const werscore_text *text);
void werscore_text_free(werscore_text *text);
werscore_status werscore_lattice_new(const werscore_arc *arcs, size_t arc_count, int32_t start,
                                     const int32_t *finals, size_t final_count, int32_t epsilon,
                                     werscore_lattice **out, werscore_error **error);
size_t werscore_lattice_arc_count(const werscore_lattice *lattice);
werscore_status werscore_score_lattice(const werscore_context *context, const int32_t *reference,
                                       size_t reference_length, const werscore_lattice *lattice,
                                       const werscore_job *job, werscore_counts *out,
                                       werscore_error **error);
werscore_status werscore_oracle_path(const werscore_context *context, const int32_t *reference,
                                     size_t reference_length, const werscore_lattice *lattice,
                                     const werscore_job *job, uint32_t *path, size_t *path_length,
                                     werscore_counts *out, werscore_error **error);
void werscore_lattice_free(werscore_lattice *lattice);
werscore_status werscore_evaluation_new(const werscore_context *context, werscore_str analysis_json,
                                        werscore_evaluation **out, werscore_error **error);
werscore_status werscore_evaluation_add(const werscore_evaluation *evaluation,
                                        werscore_str reference, werscore_str hypothesis,
                                        werscore_str metadata_json, const werscore_job *job,
                                        werscore_counts *each, werscore_error **error);
werscore_status werscore_evaluation_add_packed(const werscore_evaluation *evaluation,
                                               werscore_str bytes, const uint64_t *offsets,
                                               size_t rows, const werscore_job *job,
                                               werscore_counts *each, werscore_error **error);
werscore_status werscore_evaluation_skip(const werscore_evaluation *evaluation, uint64_t rows,
                                         werscore_error **error);
werscore_status werscore_evaluation_merge(const werscore_evaluation *into,
                                          const werscore_evaluation *from, werscore_error **error);
werscore_status werscore_evaluation_report(const werscore_evaluation *evaluation,
                                           const werscore_job *job, werscore_text **out,
                                           werscore_error **error);
werscore_status werscore_evaluation_compare(const werscore_evaluation *const *evaluations,
                                            size_t count, const werscore_job *job,
                                            werscore_text **out, werscore_error **error);
void werscore_evaluation_free(werscore_evaluation *evaluation);
werscore_status werscore_stream_new(const werscore_context *context, werscore_stream **out,
                                    werscore_error **error);
werscore_status werscore_stream_push(const werscore_stream *stream, werscore_str id,
                                     werscore_str text, double seconds, bool is_final,
                                     werscore_error **error);
werscore_status werscore_stream_set_reference(const werscore_stream *stream, werscore_str id,
                                              werscore_str text, werscore_str times_json,
                                              werscore_error **error);
werscore_status werscore_stream_report(const werscore_stream *stream, const werscore_job *job,
                                       werscore_text **out, werscore_error **error);
werscore_status werscore_stream_finish(const werscore_stream *stream, werscore_str id,
                                       const werscore_job *job, werscore_error **error);
werscore_status werscore_stream_totals(const werscore_stream *stream, werscore_counts *out,
                                       werscore_error **error);
werscore_status werscore_stream_take(const werscore_stream *stream, werscore_stream **out,
                                     werscore_error **error);
werscore_status werscore_stream_merge(const werscore_stream *into, const werscore_stream *from,
                                      werscore_error **error);
werscore_status werscore_stream_save(const werscore_stream *stream, werscore_state **out,
                                     werscore_error **error);
werscore_status werscore_stream_load(werscore_str bytes, size_t threads, werscore_stream **out,
                                     werscore_error **error);
void werscore_stream_free(werscore_stream *stream);
werscore_status werscore_score_meetings(const werscore_context *context,
                                        werscore_str reference_json, werscore_str hypothesis_json,
                                        werscore_str options_json, const werscore_job *job,
                                        werscore_text **out, werscore_error **error);
werscore_status werscore_score_files(const werscore_context *context, werscore_str reference_path,
                                     werscore_str hypothesis_path, werscore_str options_json,
                                     werscore_str analysis_json, const werscore_job *job,
                                     werscore_text **out, werscore_error **error);
werscore_status werscore_corpus_read(const werscore_context *context, werscore_str reference_path,
                                     werscore_str hypothesis_path, werscore_str options_json,
                                     werscore_corpus **out, werscore_error **error);
size_t werscore_corpus_length(const werscore_corpus *corpus);
werscore_str werscore_corpus_summary(const werscore_corpus *corpus);
werscore_status werscore_corpus_rows(const werscore_corpus *corpus, size_t start, size_t count,
                                     werscore_text **out, werscore_error **error);
werscore_status werscore_evaluation_add_corpus(const werscore_evaluation *evaluation,
                                               const werscore_corpus *corpus,
                                               const werscore_job *job, werscore_text **out,
                                               werscore_error **error);
void werscore_corpus_free(werscore_corpus *corpus);
werscore_status werscore_check_baseline(werscore_str report_json, werscore_str baseline_json,
                                        werscore_text **out, werscore_error **error);
const char *werscore_features(void);
werscore_str werscore_state_bytes(const werscore_state *state);
void werscore_state_free(werscore_state *state);
werscore_status werscore_evaluation_add_fields(const werscore_evaluation *evaluation,
                                               werscore_str reference, werscore_str hypothesis,
                                               werscore_str labels, const uint64_t *offsets,
                                               size_t fields, const double *audio_seconds,
                                               const double *processing_seconds,
                                               const werscore_job *job, werscore_counts *each,
                                               werscore_error **error);
werscore_status werscore_evaluation_add_aligned(const werscore_evaluation *evaluation,
                                                werscore_str reference, werscore_str hypothesis,
                                                werscore_str metadata_json, const werscore_job *job,
                                                werscore_alignment **out, werscore_error **error);
werscore_status werscore_evaluation_take(const werscore_evaluation *evaluation,
                                         werscore_evaluation **out, werscore_error **error);
werscore_status werscore_evaluation_totals(const werscore_evaluation *evaluation,
                                           werscore_counts *out, werscore_error **error);
werscore_status werscore_evaluation_save(const werscore_evaluation *evaluation,
                                         werscore_state **out, werscore_error **error);
werscore_status werscore_evaluation_load(werscore_str bytes, size_t threads,
                                         werscore_evaluation **out, werscore_error **error);
werscore_job *werscore_job_new(void);
void werscore_job_cancel(const werscore_job *job);
double werscore_job_progress(const werscore_job *job);
void werscore_job_free(werscore_job *job);
werscore_str werscore_error_message(const werscore_error *error);
werscore_str werscore_error_detail(const werscore_error *error);
int64_t werscore_error_item(const werscore_error *error);
werscore_side werscore_error_side(const werscore_error *error);
int64_t werscore_error_offset(const werscore_error *error);
void werscore_error_free(werscore_error *error);
werscore_status werscore_corpus_from_cells(const werscore_context *context,
                                           const werscore_str *cells, const uint8_t *is_null,
                                           size_t columns, size_t rows, werscore_str options_json,
                                           werscore_corpus **out, werscore_error **error);
werscore_str werscore_corpus_text(const werscore_corpus *corpus, size_t row, uint32_t side);
werscore_status werscore_corpus_score(const werscore_corpus *corpus, const werscore_job *job,
                                      werscore_counts *each, werscore_counts *total,
                                      werscore_error **error);
werscore_status werscore_corpus_align(const werscore_corpus *corpus, size_t row,
                                      const werscore_job *job, werscore_alignment **out,
                                      werscore_error **error);
werscore_status werscore_corpus_explain(const werscore_corpus *corpus, const werscore_job *job,
                                        werscore_text **out, werscore_error **error);
werscore_status werscore_score_leaderboard(const werscore_context *context, werscore_str results,
                                           werscore_str references, werscore_str options_json,
                                           const werscore_job *job, werscore_text **out,
                                           werscore_error **error);
werscore_status werscore_render(werscore_str result_json, werscore_str options_json,
                                werscore_text **out, werscore_error **error);
werscore_status werscore_render_page(werscore_str report_json,
                                     const werscore_corpus *const *corpora, size_t count,
                                     werscore_str options_json, const werscore_job *job,
                                     werscore_text **out, werscore_error **error);
