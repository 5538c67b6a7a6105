package werscore

import "context"

// AddTokens is like [Evaluation.Add], for the caller's own tokens, which are not normalised.
func (e *Evaluation) AddTokens(ctx context.Context, reference, hypothesis []string, metadata Metadata) (Counts, error) {
	var each [1]Counts
	err := e.AddBatchTokens(ctx, [][]string{reference}, [][]string{hypothesis}, []Metadata{metadata}, each[:])
	return result(each[0], err)
}

// AddIDs is like [Evaluation.Add], for ids. It skips those in [Config.IgnoreIDs].
func (e *Evaluation) AddIDs(ctx context.Context, reference, hypothesis []int32, metadata Metadata) (Counts, error) {
	var each [1]Counts
	err := e.AddBatchIDs(ctx, [][]int32{reference}, [][]int32{hypothesis}, []Metadata{metadata}, each[:])
	return result(each[0], err)
}

// AddBatchTokens is like [Evaluation.AddBatch], for the caller's own tokens. Unless metadata or
// each is nil, it must be as long as the references.
func (e *Evaluation) AddBatchTokens(ctx context.Context, references, hypotheses [][]string, metadata []Metadata, each []Counts) error {
	described, err := describeRows(len(references), metadata, each)
	if err != nil {
		return err
	}
	p := newPackedTokens()
	if err := addPairs(references, hypotheses, p.add); err != nil {
		return err
	}
	return e.run(ctx, len(p.tokens)+len(references), func(j job) error {
		return e.handle.addPackedTokens(j, p, described, each)
	})
}

// AddBatchIDs is like [Evaluation.AddBatchTokens], for ids.
func (e *Evaluation) AddBatchIDs(ctx context.Context, references, hypotheses [][]int32, metadata []Metadata, each []Counts) error {
	described, err := describeRows(len(references), metadata, each)
	if err != nil {
		return err
	}
	p := newPacked()
	defer p.recycle()
	if err := addPairs(references, hypotheses, p.addIDs); err != nil {
		return err
	}
	return e.run(ctx, len(p.ids)+len(references), func(j job) error {
		return e.handle.addPackedIDs(j, p, described, each)
	})
}

// describeRows returns the JSON of every row's metadata, once the optional slices fit the rows.
func describeRows(rows int, metadata []Metadata, each []Counts) ([]string, error) {
	if metadata != nil && len(metadata) != rows {
		return nil, newError(ErrInvalidArgument, "%d utterances but metadata has length %d", rows, len(metadata))
	}
	if each != nil && len(each) != rows {
		return nil, newError(ErrInvalidArgument, "%d utterances but each has length %d", rows, len(each))
	}
	described := make([]string, rows)
	for i, known := range metadata {
		var err error
		if described[i], err = marshal("metadata", ErrInvalidArgument, known); err != nil {
			return nil, inItem(err, i)
		}
	}
	return described, nil
}
