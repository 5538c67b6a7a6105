// Package werscore scores speech recognition: exact word and character error rates, and the
// alignments behind them.
//
// Make one [Scorer] and share it between goroutines. It turns a reference and a hypothesis into
// [Counts], which add up over a corpus and give the rates. It also makes an [Evaluation], which
// reports slices, intervals and error lists, and a [Stream], for timed results. Both can be saved,
// loaded and merged.
//
// Scoring and aligning stop when their [context.Context] ends, and then return its Err. Any other
// failure is [ErrClosed] or an [*Error]. Text must be UTF-8; a NUL is a character like any other.
//
// The package uses cgo, and finds the werscore C library through pkg-config.
package werscore
