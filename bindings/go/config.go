package werscore

// Config holds all that can change a score. Its zero value gives the defaults.
type Config struct {
	// Preset is the normaliser. The default is [PresetBasic].
	Preset Preset `json:"preset,omitzero"`
	// Lang is the language, as a BCP 47 tag such as "en" or "pt-BR".
	Lang string `json:"lang,omitzero"`
	// Unit is what is counted. The preset chooses the default.
	Unit Unit `json:"unit,omitzero"`
	// Convention splits the errors by kind. The default is [ConventionStandard], or
	// [ConventionKaldi] under [PresetOpenASREn].
	Convention Convention `json:"convention,omitzero"`
	// CountSpaces says whether [UnitChar] and [UnitGrapheme] count the space between two words.
	// Nil means that they do.
	CountSpaces *bool `json:"count_spaces,omitzero"`
	// IgnoreIDs are skipped on both sides when ids are scored, such as epsilon and silence.
	IgnoreIDs []int32 `json:"ignore_ids,omitzero"`

	// The steps of the normaliser. Each is by default the preset's.
	Case        Case        `json:"case,omitzero"`
	Punctuation Punctuation `json:"punctuation,omitzero"`
	Apostrophes Apostrophes `json:"apostrophes,omitzero"`
	Hyphens     Hyphens     `json:"hyphens,omitzero"`
	Tags        Tags        `json:"tags,omitzero"`
	Form        Form        `json:"form,omitzero"`
	Diacritics  Diacritics  `json:"diacritics,omitzero"`
	Script      Script      `json:"script,omitzero"`
	Wording     Wording     `json:"wording,omitzero"`
	Numbers     Numbers     `json:"numbers,omitzero"`

	// Replace maps phrases to what each becomes.
	Replace map[string]string `json:"replace,omitzero"`
	// ReplaceCharacters maps characters to what each becomes wherever it stands, inside words too.
	ReplaceCharacters map[string]string `json:"replace_characters,omitzero"`
	// IgnoreWords are words or phrases to drop from both sides.
	IgnoreWords []string `json:"ignore_words,omitzero"`
	// Fillers are dropped too. Unless nil, they take the place of the language's under [PresetSpoken].
	Fillers []string `json:"fillers,omitzero"`
	// MorphemeMarker parts morphemes in the text, for [UnitMorpheme].
	MorphemeMarker string `json:"morpheme_marker,omitzero"`
	// PunctuationMarks are those that [UnitPunctuation] counts. The default is ".,?".
	PunctuationMarks string `json:"punctuation_marks,omitzero"`

	// Alternatives reads { a / b c / @ } as a choice of "a", "b c" or nothing.
	Alternatives bool `json:"alternatives,omitzero"`
	// OptionalWords lets a word in parentheses be left out.
	OptionalWords bool `json:"optional_words,omitzero"`
	// Fragments lets th- match any word that starts so, and -ing any that ends so.
	Fragments bool `json:"fragments,omitzero"`
	// ReferenceSeparator parts several references in one text. The one that fits best counts.
	ReferenceSeparator string `json:"reference_separator,omitzero"`
	// Compounds lets "note book" match "notebook". Under [PresetOpenASREn] it is always on.
	Compounds bool `json:"compounds,omitzero"`
}

// A Preset names a normaliser and a unit.
type Preset string

// The presets.
const (
	PresetRaw          Preset = "raw"           // only splits on white space
	PresetBasic        Preset = "basic"         // removes case, punctuation and what else cannot be heard
	PresetSpoken       Preset = "spoken"        // also unifies the language's numbers, abbreviations, fillers and spellings
	PresetWhisperEn    Preset = "whisper-en"    // is the English normaliser of openai-whisper 20250625
	PresetWhisperBasic Preset = "whisper-basic" // is the basic normaliser of openai-whisper 20250625
	PresetOpenASREn    Preset = "open-asr-en"   // gives the Open ASR Leaderboard's English counts
)

// A Unit is what counts as one token.
type Unit string

// The units.
const (
	UnitWord        Unit = "word"        // words between spaces
	UnitMixed       Unit = "mixed"       // words, but graphemes in scripts written without spaces
	UnitChar        Unit = "char"        // code points
	UnitGrapheme    Unit = "grapheme"    // characters as a reader sees them
	UnitSegment     Unit = "segment"     // dictionary words, in a library built with the segment feature
	UnitMorpheme    Unit = "morpheme"    // words, cut at the morpheme marker
	UnitPunctuation Unit = "punctuation" // punctuation marks, whose MER is NeMo's punctuation error rate
	UnitCase        Unit = "case"        // words that match but for case, for the case error rate
)

// A Convention decides how errors split into substitutions, deletions and insertions.
type Convention string

// The conventions.
const (
	ConventionStandard Convention = "standard" // fewest errors, then most hits
	ConventionKaldi    Convention = "kaldi"    // the split of Kaldi's compute-wer
	ConventionSclite   Convention = "sclite"   // sclite's costs and tie-break
)
