package werscore

// MarshalBinary returns the saved state: all that was added so far, with the config and the
// analysis. Any language's binding can load it, on any platform.
func (e Evaluation) MarshalBinary() ([]byte, error) {
	return using(e.resource, func() ([]byte, error) { return e.handle.save() })
}

// MarshalBinary returns the saved state, as [Evaluation.MarshalBinary] does.
func (s Stream) MarshalBinary() ([]byte, error) {
	return using(s.resource, func() ([]byte, error) { return s.handle.save() })
}

// LoadEvaluation returns the evaluation that a state was saved from. The threads are as for [New].
// A cut, altered or foreign state gives [ErrInvalidState].
func LoadEvaluation(state []byte, threads int) (*Evaluation, error) {
	if err := checkThreads(threads); err != nil {
		return nil, err
	}
	return ownEvaluation(loadEvaluation(state, threads))
}

// LoadStream is like [LoadEvaluation], for a stream.
func LoadStream(state []byte, threads int) (*Stream, error) {
	if err := checkThreads(threads); err != nil {
		return nil, err
	}
	return ownStream(loadStream(state, threads))
}
