package werscore

import "context"

// Score normalises two texts and counts the errors of the hypothesis.
// It allocates nothing for a short pair.
func (s *Scorer) Score(ctx context.Context, reference, hypothesis string) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(j job) error {
		return s.handle.score(j, reference, hypothesis, &counts)
	})
	return result(counts, err)
}

// ScoreTokens scores the caller's own tokens. They may hold any bytes, are compared byte for
// byte, and are not normalised.
func (s *Scorer) ScoreTokens(ctx context.Context, reference, hypothesis []string) (Counts, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Counts, error) {
		return s.handle.scoreTokens(j, reference, hypothesis)
	})
}

// ScoreIDs scores integer ids, which may have any value. It skips those in [Config.IgnoreIDs].
func (s *Scorer) ScoreIDs(ctx context.Context, reference, hypothesis []int32) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(j job) error {
		return s.handle.scoreIDs(j, reference, hypothesis, &counts)
	})
	return result(counts, err)
}
