package werscore

import (
	"context"
	"errors"
)

// A batch goes to the library in chunks, so that its copy stays small and in cache.
const (
	// The bytes or ids in a chunk, for each thread.
	chunkSize = 256 << 10
	// The fewest pairs in a chunk for each further thread, so that long pairs keep all busy.
	chunkPairs = 16
	// What a pair weighs beside its content, so that a chunk of empty pairs ends too.
	pairSize = 16
)

// ScoreBatch scores hypotheses[i] against references[i] on the scorer's threads, and returns the
// sum. Unless each is nil, it must be as long as they are, and receives the counts of every pair.
// One bad pair fails the call, and [Error.Item] gives its index.
func (s *Scorer) ScoreBatch(ctx context.Context, references, hypotheses []string, each []Counts) (Counts, error) {
	return scoreChunks(ctx, s, references, hypotheses, each, scoreTextChunk)
}

// ScoreBatchIDs is like [Scorer.ScoreBatch], for ids.
func (s *Scorer) ScoreBatchIDs(ctx context.Context, references, hypotheses [][]int32, each []Counts) (Counts, error) {
	return scoreChunks(ctx, s, references, hypotheses, each, scoreIDChunk)
}

type chunk[S sequence] struct {
	references, hypotheses []S
	each                   []Counts
}

func scoreTextChunk(s *Scorer, c chunk[string], j job) (Counts, error) {
	p := newPacked()
	defer p.recycle()
	for i, reference := range c.references {
		p.addText(reference)
		p.addText(c.hypotheses[i])
	}
	return s.handle.scorePacked(j, p, c.each)
}

func scoreIDChunk(s *Scorer, c chunk[[]int32], j job) (Counts, error) {
	p := newPacked()
	defer p.recycle()
	for i, reference := range c.references {
		p.addIDs(reference)
		p.addIDs(c.hypotheses[i])
	}
	return s.handle.scorePackedIDs(j, p, c.each)
}

func scoreChunks[S sequence](ctx context.Context, s *Scorer, references, hypotheses []S, each []Counts,
	score func(*Scorer, chunk[S], job) (Counts, error),
) (Counts, error) {
	pairs := len(references)
	if len(hypotheses) != pairs {
		return Counts{}, newError(ErrInvalidArgument, "%d references but %d hypotheses", pairs, len(hypotheses))
	}
	if each != nil && len(each) != pairs {
		return Counts{}, newError(ErrInvalidArgument, "%d pairs but each has length %d", pairs, len(each))
	}
	if err := s.acquire(); err != nil {
		return Counts{}, err
	}
	defer s.release()

	var total Counts
	for start, end := 0, 0; ; start = end {
		size := 0
		for ; end < pairs && (size < chunkSize*s.threads || end-start < chunkPairs*(s.threads-1)); end++ {
			size += len(references[end]) + len(hypotheses[end]) + pairSize
		}
		c := chunk[S]{references: references[start:end], hypotheses: hypotheses[start:end]}
		if each != nil {
			c.each = each[start:end]
		}
		part := stretch{0, 1}
		if pairs > 0 {
			part = stretch{float64(start) / float64(pairs), float64(end) / float64(pairs)}
		}
		err := watch(ctx, size, part, func(j job) error {
			counts, err := score(s, c, j)
			total = total.Add(counts)
			return err
		})
		if err != nil {
			return Counts{}, renumber(err, start)
		}
		if end == pairs {
			return total, nil
		}
	}
}

// renumber makes the error of a chunk name its item by the index in the whole batch.
func renumber(err error, start int) error {
	var inChunk *Error
	if errors.As(err, &inChunk) && inChunk.Item >= 0 {
		return inItem(err, start+inChunk.Item)
	}
	return err
}
