package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"encoding/json"
)

// ScoreFiles reads and pairs two files or folders, and returns the JSON of a [FileReport].
// With an empty hypothesis, the reference is a table that has both texts.
// The end of ctx takes effect once the files are read.
func (s *Scorer) ScoreFiles(ctx context.Context, reference, hypothesis string, options ReadOptions, analysis Analysis) (report json.RawMessage, err error) {
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	analysisJSON, err := marshal("analysis", ErrInvalidConfig, analysis)
	if err != nil {
		return nil, err
	}
	err = s.run(ctx, unknownSize, func(job *C.werscore_job) (err error) {
		var r reply
		report, err = r.json(C.werscore_score_files(s.handle, view(reference), view(hypothesis),
			view(optionsJSON), view(analysisJSON), job, &r.text, &r.handle))
		return err
	})
	return report, err
}

// A Corpus holds utterances that were read from files and paired. Any number of goroutines may use
// it at once, and it may outlive its scorer.
type Corpus struct {
	resource[*C.werscore_corpus]

	length  int
	summary CorpusSummary
}

// A Row is one utterance of a [Corpus].
type Row struct {
	ID        string `json:"id"`
	Reference string `json:"reference"`
	// Hypothesis is nil where it is missing.
	Hypothesis *string           `json:"hypothesis"`
	Fields     map[string]string `json:"fields"`
}

// ReadCorpus reads what [Scorer.ScoreFiles] would.
func (s *Scorer) ReadCorpus(reference, hypothesis string, options ReadOptions) (*Corpus, error) {
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	var handle *C.werscore_corpus
	err = s.use(func() error {
		var f failure
		return f.take(C.werscore_corpus_read(s.handle, view(reference), view(hypothesis), view(optionsJSON), &handle, &f.handle))
	})
	if err != nil {
		return nil, err
	}
	c := &Corpus{length: int(C.werscore_corpus_length(handle))}
	summary := goString(C.werscore_corpus_summary(handle))
	c.own(handle, func(handle *C.werscore_corpus) { C.werscore_corpus_free(handle) })
	if err := json.Unmarshal([]byte(summary), &c.summary); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// Close frees the corpus, under the rules of [Scorer.Close].
func (c *Corpus) Close() error { return c.close() }

// Len returns the number of utterances.
func (c *Corpus) Len() int { return c.length }

// Summary says how the files were read.
func (c *Corpus) Summary() CorpusSummary { return c.summary }

// Rows returns count rows from the index start, or as many as there are.
func (c *Corpus) Rows(start, count int) (rows []Row, err error) {
	if start < 0 || count < 0 {
		return nil, newError(ErrInvalidArgument, "start %d or count %d is negative", start, count)
	}
	err = c.use(func() error {
		var r reply
		return r.decode(C.werscore_corpus_rows(c.handle, C.size_t(start), C.size_t(count), &r.text, &r.handle), &rows)
	})
	return rows, err
}

// AddCorpus adds every row of a corpus that was read with the same config. It returns the corpus's
// summary, with notes on the fields that the analysis uses.
func (e *Evaluation) AddCorpus(ctx context.Context, corpus *Corpus) (summary CorpusSummary, err error) {
	if err := corpus.acquire(); err != nil {
		return summary, err
	}
	defer corpus.release()
	err = e.run(ctx, unknownSize, func(job *C.werscore_job) error {
		var r reply
		return r.decode(C.werscore_evaluation_add_corpus(e.handle, corpus.handle, job, &r.text, &r.handle), &summary)
	})
	return summary, err
}
