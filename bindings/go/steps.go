package werscore

// Case is the step for capital letters.
type Case string

// The choices of [Case].
const (
	CaseKeep Case = "keep" // leaves them
	CaseFold Case = "fold" // folds them to one case
)

// Punctuation is the step for punctuation and symbols.
type Punctuation string

// The choices of [Punctuation].
const (
	PunctuationKeep   Punctuation = "keep"   // leaves them in their words
	PunctuationRemove Punctuation = "remove" // makes punctuation a word boundary
	PunctuationSplit  Punctuation = "split"  // makes each mark a token
)

// Apostrophes is the step for an apostrophe inside a word.
type Apostrophes string

// The choices of [Apostrophes].
const (
	ApostrophesKeep   Apostrophes = "keep"   // leaves it as written
	ApostrophesUnify  Apostrophes = "unify"  // gives it one shape
	ApostrophesRemove Apostrophes = "remove" // drops it and joins the parts
	ApostrophesSplit  Apostrophes = "split"  // makes it a word boundary
)

// Hyphens is the step for a hyphen inside a word.
type Hyphens string

// The choices of [Hyphens].
const (
	HyphensKeep  Hyphens = "keep"  // leaves it
	HyphensSplit Hyphens = "split" // makes it a word boundary
	HyphensJoin  Hyphens = "join"  // drops it and joins the parts, unless both are digits
)

// Tags is the step for tags in angle or square brackets.
type Tags string

// The choices of [Tags].
const (
	TagsKeep   Tags = "keep"   // counts them as words
	TagsRemove Tags = "remove" // drops all but the unknown word
)

// Form is the step for the Unicode form.
type Form string

// The choices of [Form].
const (
	FormKeep Form = "keep" // leaves the code points as they are
	FormNFC  Form = "nfc"  // composes, and drops invisible characters
	FormNFKC Form = "nfkc" // also unifies full-width letters, ligatures and the like
)

// Diacritics is the step for accents and optional marks.
type Diacritics string

// The choices of [Diacritics].
const (
	DiacriticsKeep     Diacritics = "keep"     // leaves them
	DiacriticsOptional Diacritics = "optional" // drops those that the language treats as optional
	DiacriticsRemove   Diacritics = "remove"   // drops them all
)

// Script is the step for a language that is written in two scripts. It needs the language.
type Script string

// The choices of [Script].
const (
	ScriptKeep  Script = "keep"  // leaves each as written
	ScriptUnify Script = "unify" // makes Chinese simplified, and Uzbek and Serbian Latin
)

// Wording is the step for abbreviations, contractions and spellings, under the spoken preset.
type Wording string

// The choices of [Wording].
const (
	WordingKeep  Wording = "keep"  // leaves them as written
	WordingUnify Wording = "unify" // matches each with the ways of saying it
)

// Numbers is the step for numbers, under the spoken preset.
type Numbers string

// The choices of [Numbers].
const (
	NumbersKeep  Numbers = "keep"  // leaves them as written
	NumbersUnify Numbers = "unify" // matches digits with the ways of saying them
)
