package werscore

import (
	"encoding"
	"encoding/json"
)

// UnmarshalBinary replaces all that e holds by a saved state, as [LoadEvaluation] reads it with one
// thread for each core. A failure leaves e as it was. No other call may use e meanwhile.
func (e *Evaluation) UnmarshalBinary(state []byte) error {
	loaded, err := LoadEvaluation(state, 0)
	if err != nil {
		return err
	}
	e.close()
	*e = *loaded
	return nil
}

// UnmarshalBinary is like [Evaluation.UnmarshalBinary], for a stream.
func (s *Stream) UnmarshalBinary(state []byte) error {
	loaded, err := LoadStream(state, 0)
	if err != nil {
		return err
	}
	s.close()
	*s = *loaded
	return nil
}

// MarshalJSON writes the saved state as a string in base64. For the results, see [Evaluation.Report].
func (e Evaluation) MarshalJSON() ([]byte, error) { return stateToJSON(e) }

// UnmarshalJSON reads what [Evaluation.MarshalJSON] wrote.
func (e *Evaluation) UnmarshalJSON(text []byte) error { return stateFromJSON(text, e) }

// MarshalJSON writes the saved state as a string in base64. For the results, see [Stream.Report].
func (s Stream) MarshalJSON() ([]byte, error) { return stateToJSON(s) }

// UnmarshalJSON reads what [Stream.MarshalJSON] wrote.
func (s *Stream) UnmarshalJSON(text []byte) error { return stateFromJSON(text, s) }

func stateToJSON(from encoding.BinaryMarshaler) ([]byte, error) {
	state, err := from.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(state)
}

func stateFromJSON(text []byte, into encoding.BinaryUnmarshaler) error {
	var state []byte
	if err := json.Unmarshal(text, &state); err != nil {
		return newError(ErrInvalidState, "the JSON of a state is a string in base64: %v", err)
	}
	if state == nil { // null changes nothing, by the convention of encoding/json
		return nil
	}
	return into.UnmarshalBinary(state)
}
