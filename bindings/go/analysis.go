package werscore

import "encoding/json"

// Analysis says what an [Evaluation] reports beyond the totals. Its zero value gives the defaults.
type Analysis struct {
	// Slices are the metadata fields to slice by. "length" is the length of the reference.
	Slices []string `json:"slices,omitzero"`
	// Block is the field whose values are resampled whole, or "utterance". The default is
	// "speaker" if every utterance has one, else "utterance".
	Block string `json:"block,omitzero"`
	// Draws is the number of bootstrap draws. Nil means 2000, and 0 gives no intervals.
	Draws *int `json:"draws,omitzero"`
	// Seed is the bootstrap's seed.
	Seed uint64 `json:"seed,omitzero"`
	// Confidence is the share that an interval covers. The default is 0.95.
	Confidence float64 `json:"confidence,omitzero"`
	// Top is the length of each error list. Nil means 20, and 0 gives no lists.
	Top *int `json:"top,omitzero"`
	// LongRun is how many insertions or deletions in a row are a long run. The default is 5.
	LongRun int `json:"long_run,omitzero"`
	// Keywords are scored list by list.
	Keywords Keywords `json:"keywords,omitzero"`
	// Classes are ready-made lists, reported under their own names.
	Classes []Class `json:"classes,omitzero"`
	// Weights say what an error on a word costs; "@name" stands for the words of a list.
	// Other words cost 1.
	Weights map[string]float64 `json:"weights,omitzero"`
	// Notes are repeated in the report, such as the version of the test set.
	Notes map[string]string `json:"notes,omitzero"`
}

// Keywords are named lists of words and phrases.
type Keywords map[string][]string

// MarshalJSON writes a nil list as an empty one.
func (k Keywords) MarshalJSON() ([]byte, error) {
	lists := make(map[string][]string, len(k))
	for name, words := range k {
		lists[name] = append([]string{}, words...)
	}
	return json.Marshal(lists)
}

// A Class is a ready-made list of words, in the config's language.
type Class string

// The classes.
const (
	ClassNumbers   Class = "numbers"   // digits and number words
	ClassNegations Class = "negations" // no, not, never and their like
)

// Metadata is what is known of an utterance besides its texts. All of it is optional.
type Metadata struct {
	// ID names the utterance in reports, and pairs it in comparisons.
	ID string `json:"id,omitzero"`
	// Fields hold the speaker, accent, device or anything else.
	Fields map[string]string `json:"fields,omitzero"`
	// Keywords join the named lists for this utterance alone.
	Keywords Keywords `json:"keywords,omitzero"`
	// AudioSeconds is the length of the audio.
	AudioSeconds *float64 `json:"audio_seconds,omitzero"`
	// ProcessingSeconds is the time that recognising it took.
	ProcessingSeconds *float64 `json:"processing_seconds,omitzero"`
	// Segments are the parts of the reference, in order, for slices by their own fields.
	Segments []ReferenceSegment `json:"segments,omitzero"`
}

// A ReferenceSegment is a part of a reference with fields of its own, such as one speaker's turn.
type ReferenceSegment struct {
	// End is the offset in the reference's bytes at which it ends and the next one starts.
	End int `json:"end"`
	// Fields take the place of the utterance's.
	Fields map[string]string `json:"fields,omitzero"`
}
