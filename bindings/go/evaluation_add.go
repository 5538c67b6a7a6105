package werscore

import "context"

// Add scores one utterance and adds it. Where ids are kept, one that was added before gives
// [ErrRepeatedID], unless [Analysis.Repeats] says otherwise.
// It allocates nothing for a short pair whose metadata has no keywords or segments.
func (e *Evaluation) Add(ctx context.Context, reference, hypothesis string, metadata Metadata) (Counts, error) {
	if len(metadata.Keywords) > 0 || len(metadata.Segments) > 0 {
		var each [1]Counts
		err := e.AddBatch(ctx, []Utterance{{reference, hypothesis, metadata}}, each[:])
		return result(each[0], err)
	}
	labels := newPacked()
	defer labels.recycle()
	labels.addText(metadata.ID)
	labels.addText(metadata.Lang)
	for name, value := range metadata.Fields {
		labels.addText(name)
		labels.addText(value)
	}
	var counts Counts
	err := e.run(ctx, len(reference)+len(hypothesis), func(j job) error {
		return e.handle.addFields(j, reference, hypothesis, labels, metadata.AudioSeconds, metadata.ProcessingSeconds, &counts)
	})
	return result(counts, err)
}

// AddAligned is like [Evaluation.Add], and returns the utterance's alignment.
func (e *Evaluation) AddAligned(ctx context.Context, reference, hypothesis string, metadata Metadata) (Alignment, error) {
	metadataJSON, err := marshal("metadata", ErrInvalidArgument, metadata)
	if err != nil {
		return Alignment{}, err
	}
	return obtain(ctx, e.resource, len(reference)+len(hypothesis), func(j job) (Alignment, error) {
		a, err := e.handle.addAligned(j, reference, hypothesis, metadataJSON)
		a.ReferenceText, a.HypothesisText = reference, hypothesis
		return a, err
	})
}

// An Utterance is one row of [Evaluation.AddBatch].
type Utterance struct {
	Reference, Hypothesis string
	Metadata              Metadata
}

// AddBatch adds utterances on the scorer's threads. Unless each is nil, it must be as long as they
// are, and receives their counts. One bad utterance fails the call, and [Error.Item] gives its index.
func (e *Evaluation) AddBatch(ctx context.Context, utterances []Utterance, each []Counts) error {
	if each != nil && len(each) != len(utterances) {
		return newError(ErrInvalidArgument, "%d utterances but each has length %d", len(utterances), len(each))
	}
	// Not in chunks, since a failure must add nothing.
	p := newPacked()
	defer p.recycle()
	for i, utterance := range utterances {
		metadata, err := marshal("metadata", ErrInvalidArgument, utterance.Metadata)
		if err != nil {
			return inItem(err, i)
		}
		p.addText(utterance.Reference)
		p.addText(utterance.Hypothesis)
		p.addText(metadata)
	}
	return e.run(ctx, len(p.bytes), func(j job) error { return e.handle.addPacked(j, p, each) })
}
