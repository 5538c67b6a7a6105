package werscore

// ReadOptions say how files are read and paired. What is left at zero is decided from the files.
type ReadOptions struct {
	// Format is the layout of both sides.
	Format Format `json:"format,omitzero"`
	// RefFormat is the layout of the reference alone.
	RefFormat Format `json:"ref_format,omitzero"`
	// HypFormat is the layout of the hypothesis alone.
	HypFormat Format `json:"hyp_format,omitzero"`
	// Encoding is the encoding of files that have no byte order mark, in place of UTF-8.
	Encoding string `json:"encoding,omitzero"`
	// RefEncoding is the encoding of the reference alone.
	RefEncoding string `json:"ref_encoding,omitzero"`
	// HypEncoding is the encoding of the hypothesis alone.
	HypEncoding string `json:"hyp_encoding,omitzero"`
	// RowsKey is the key under which a JSON file has its rows, with dots between nested keys.
	RowsKey string `json:"rows_key,omitzero"`
	// RefColumn is the column or JSON key of the reference.
	RefColumn string `json:"ref_column,omitzero"`
	// HypColumn is the column or JSON key of the hypothesis.
	HypColumn string `json:"hyp_column,omitzero"`
	// IDColumn is the column or JSON key of the id; "none" pairs rows by position.
	IDColumn string `json:"id_column,omitzero"`
	// DurationColumn is the column or JSON key of the audio's length in seconds, or "none".
	DurationColumn string `json:"duration_column,omitzero"`
	// ProcessingColumn is the column or JSON key of the recogniser's time, or "none".
	ProcessingColumn string `json:"processing_column,omitzero"`
	// IDPattern is a regular expression whose match in a name, or first group, is the id.
	IDPattern string `json:"id_pattern,omitzero"`
	// JoinBy is the field whose rows are scored as one recording.
	JoinBy string `json:"join_by,omitzero"`
	// Missing is for an id that only one side has. The default is [MissingError].
	Missing Missing `json:"missing,omitzero"`
	// AlsoRef are the paths of further references. For each utterance, the one that fits best counts.
	AlsoRef []string `json:"also_ref,omitzero"`
	// Metadata are the paths of tables of fields, with a row for each id or each speaker.
	Metadata []string `json:"metadata,omitzero"`
	// Utt2Spk is the path of a file with an id and its speaker on each line.
	Utt2Spk string `json:"utt2spk,omitzero"`
	// SpeakerFromID, unless nil, makes the speaker the id up to this text or, if that is empty,
	// up to its first - or _.
	SpeakerFromID *string `json:"speaker_from_id,omitzero"`
	// UtteranceKeywords gives, by the name of a list, the path of a file with each id's keywords.
	UtteranceKeywords map[string]string `json:"utterance_keywords,omitzero"`
	// PlainBraces reads { a / b } as plain text. Otherwise it is an error unless the config reads it.
	PlainBraces bool `json:"plain_braces,omitzero"`
}

// Missing says what to do with an id that only one side has. The choices are those for sessions.
type Missing = MissingSessions

// A Format is the layout of a transcript.
type Format string

// The formats.
const (
	FormatKaldi    Format = "kaldi"    // an id, then its words, on each line
	FormatLines    Format = "lines"    // one utterance a line
	FormatDocument Format = "document" // the whole file is one utterance
	FormatJSONL    Format = "jsonl"    // a JSON object on each line
	FormatCSV      Format = "csv"      // a table, split at commas, semicolons or bars
	FormatTSV      Format = "tsv"      // a table, split at tabs
	FormatTRN      Format = "trn"      // NIST's transcripts
	FormatSTM      Format = "stm"      // NIST's segments
	FormatCTM      Format = "ctm"      // NIST's timed words
	FormatSegLST   Format = "seglst"   // a JSON list of segments
	FormatJSON     Format = "json"     // a recogniser's JSON, a list of rows, or texts by id
	FormatSRT      Format = "srt"      // SubRip subtitles
	FormatVTT      Format = "vtt"      // WebVTT subtitles
	FormatConsole  Format = "console"  // Whisper's console lines
	FormatNLP      Format = "nlp"      // Rev's NLP files
	FormatRecogs   Format = "recogs"   // icefall's recogs
	FormatRTTM     Format = "rttm"     // NIST's RTTM
	FormatParquet  Format = "parquet"  // a Parquet table
	FormatXLSX     Format = "xlsx"     // an Excel workbook
)
