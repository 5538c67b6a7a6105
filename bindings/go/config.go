package werscore

// Config holds all that can change a score. Its zero value gives the defaults.
type Config struct {
	// Preset is the normaliser. The default is [PresetBasic].
	Preset Preset `json:"preset,omitzero"`
	// Unit is what is counted. The preset chooses the default.
	Unit Unit `json:"unit,omitzero"`
	// Convention splits the errors by kind. The default is [ConventionStandard].
	Convention Convention `json:"convention,omitzero"`
	// CountSpaces says whether [UnitChar] and [UnitGrapheme] count the space between two words.
	// Nil means that they do.
	CountSpaces *bool `json:"count_spaces,omitzero"`
	// IgnoreIDs are skipped on both sides when ids are scored, such as epsilon and silence.
	IgnoreIDs []int32 `json:"ignore_ids,omitzero"`
}

// A Preset names a normaliser and a unit.
type Preset string

// The presets.
const (
	PresetRaw   Preset = "raw"   // only splits on white space
	PresetBasic Preset = "basic" // removes case, punctuation and what else cannot be heard
)

// A Unit is what counts as one token.
type Unit string

// The units.
const (
	UnitWord     Unit = "word"     // words between spaces
	UnitMixed    Unit = "mixed"    // words, but graphemes in scripts written without spaces
	UnitChar     Unit = "char"     // code points
	UnitGrapheme Unit = "grapheme" // characters as a reader sees them
)

// A Convention decides how errors split into substitutions, deletions and insertions.
type Convention string

// The conventions.
const (
	ConventionStandard Convention = "standard" // fewest errors, then most hits
	ConventionKaldi    Convention = "kaldi"    // the split of Kaldi's compute-wer
)
