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
// With cgo, the package calls the werscore C library. Without cgo, or with the build tag
// werscore_wasm, it runs the same library as WebAssembly, which is slower and reads no files.
package werscore
