package werscore

import (
	"context"
	"encoding/json"
	"slices"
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

// ScoreLeaderboard returns the JSON of the [Leaderboard] of results, a path such as
// "results/{system}/{set}.jsonl". references has "{set}" too, or is empty if each result is a table
// with both texts.
func (s *Scorer) ScoreLeaderboard(ctx context.Context, results, references string, options ReadOptions) (json.RawMessage, error) {
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	return obtain(ctx, &s.resource, unknownSize, func(j job) (json.RawMessage, error) {
		return rawJSON(s.handle.scoreLeaderboard(j, results, references, optionsJSON))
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
	return s.newCorpus(options, func(options string) (corpusHandle, error) {
		return s.handle.readCorpus(reference, hypothesis, options)
	})
}

// CorpusOf is like [Scorer.ReadCorpus], for a table in memory that has both texts. Each column is
// its name, then its cells.
func (s *Scorer) CorpusOf(columns [][]string, options ReadOptions) (*Corpus, error) {
	rows := 0
	for _, column := range columns {
		if rows = len(column) - 1; rows < 0 || len(column) != len(columns[0]) {
			return nil, newError(ErrInvalidArgument, "each column takes a name, and as many cells as the others")
		}
	}
	return s.newCorpus(options, func(options string) (corpusHandle, error) {
		return s.handle.corpusOf(slices.Concat(columns...), len(columns), rows, options)
	})
}

func (s *Scorer) newCorpus(options ReadOptions, read func(options string) (corpusHandle, error)) (*Corpus, error) {
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	if err := s.acquire(); err != nil {
		return nil, err
	}
	defer s.release()
	handle, err := read(optionsJSON)
	if err != nil {
		return nil, err
	}
	length, summary := handle.describe()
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

// Score returns the counts of each row.
func (c *Corpus) Score(ctx context.Context) ([]Counts, error) {
	return obtain(ctx, &c.resource, unknownSize, func(j job) ([]Counts, error) {
		each := make([]Counts, c.length)
		return each, c.handle.score(j, each)
	})
}

// Align aligns the row at an index.
func (c *Corpus) Align(ctx context.Context, index int) (Alignment, error) {
	rows, err := c.Rows(index, 1)
	if err != nil {
		return Alignment{}, err
	}
	return obtain(ctx, &c.resource, unknownSize, func(j job) (Alignment, error) {
		a, err := c.handle.align(j, index)
		if err == nil {
			a.ReferenceText = rows[0].Reference
			if rows[0].Hypothesis != nil {
				a.HypothesisText = *rows[0].Hypothesis
			}
		}
		return a, err
	})
}

// Explain returns how many errors each step of the normaliser forgave, from raw text on.
func (c *Corpus) Explain(ctx context.Context) ([]Forgiven, error) {
	return obtain(ctx, &c.resource, unknownSize, func(j job) ([]Forgiven, error) {
		return decode[[]Forgiven](c.handle.explain(j))
	})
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
