// Aligns each pair of a batch and frees the alignment. Takes werscore_score_batch's arguments.

#include <werscore.h>

extern "C" int align_each(const werscore_context *context, const werscore_str *references,
                          const werscore_str *hypotheses, size_t pairs, werscore_job *job,
                          werscore_counts *each, werscore_counts *total, werscore_error **error) {
    *total = {};
    for (size_t i = 0; i < pairs; ++i) {
        werscore_alignment *alignment = nullptr;
        if (int status =
                werscore_align(context, references[i], hypotheses[i], job, &alignment, error)) {
            return status;
        }
        each[i] = werscore_alignment_counts(alignment);
        werscore_alignment_free(alignment);
        total->hits += each[i].hits;
        total->substitutions += each[i].substitutions;
        total->deletions += each[i].deletions;
        total->insertions += each[i].insertions;
        total->utterances += each[i].utterances;
        total->wrong_utterances += each[i].wrong_utterances;
    }
    return 0;
}
