package werscore

import (
	"context"
	"encoding/json"
)

// ScoreFiles reads and pairs two files or folders, and returns the JSON of a [FileReport].
// With an empty hypothesis, the reference is a table that has both texts.
// The end of ctx takes effect once the files are read.
func (s *Scorer) ScoreFiles(ctx context.Context, reference, hypothesis string, options ReadOptions, analysis Analysis) (json.RawMessage, error) {
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	analysisJSON, err := marshal("analysis", ErrInvalidConfig, analysis)
	if err != nil {
		return nil, err
	}
	return obtain(ctx, &s.resource, unknownSize, func(j job) (json.RawMessage, error) {
		return rawJSON(s.handle.scoreFiles(j, reference, hypothesis, optionsJSON, analysisJSON))
	})
}

// A Corpus holds utterances that were read from files and paired. Any number of goroutines may use
// it at once, and it may outlive its scorer.
type Corpus struct {
	resource[corpusHandle]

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
	if err := s.acquire(); err != nil {
		return nil, err
	}
	defer s.release()
	handle, length, summary, err := s.handle.readCorpus(reference, hypothesis, optionsJSON)
	if err != nil {
		return nil, err
	}
	c := &Corpus{length: length}
	c.own(handle)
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
func (c *Corpus) Rows(start, count int) ([]Row, error) {
	if start < 0 || count < 0 {
		return nil, newError(ErrInvalidArgument, "start %d or count %d is negative", start, count)
	}
	return using(&c.resource, func() ([]Row, error) { return decode[[]Row](c.handle.rows(start, count)) })
}

// AddCorpus adds every row of a corpus that was read with the same config. It returns the corpus's
// summary, with notes on the fields that the analysis uses.
func (e *Evaluation) AddCorpus(ctx context.Context, corpus *Corpus) (CorpusSummary, error) {
	return using(&corpus.resource, func() (CorpusSummary, error) {
		return obtain(ctx, e.resource, unknownSize, func(j job) (CorpusSummary, error) {
			return decode[CorpusSummary](e.handle.addCorpus(j, corpus.handle))
		})
	})
}
