//go:build !cgo || werscore_wasm

package werscore

// WebAssembly has no files, so there is never a corpus.
type corpusHandle struct{}

func noFiles() error {
	return newError(ErrInvalidConfig, "reading files needs cgo: build with CGO_ENABLED=1, "+
		"or read the texts in Go and add them to an evaluation")
}

func (contextHandle) scoreFiles(_ job, _, _, _, _ string) (string, error) { return "", noFiles() }

func (contextHandle) scoreLeaderboard(_ job, _, _, _ string) (string, error) { return "", noFiles() }

func (contextHandle) readCorpus(_, _, _ string) (corpusHandle, error) {
	return corpusHandle{}, noFiles()
}

func (contextHandle) corpusOf(_ []string, _, _ int, _ string) (corpusHandle, error) {
	return corpusHandle{}, noFiles()
}

func renderPage(job, string, []corpusHandle, string) (string, error) { return "", noFiles() }

func (corpusHandle) describe() (int, string)                         { return 0, "" }
func (corpusHandle) score(job, []Counts) error                       { return noFiles() }
func (corpusHandle) align(job, int) (Alignment, error)               { return Alignment{}, noFiles() }
func (corpusHandle) explain(job) (string, error)                     { return "", noFiles() }
func (corpusHandle) free()                                           {}
func (corpusHandle) rows(_, _ int) (string, error)                   { return "", noFiles() }
func (evaluationHandle) addCorpus(job, corpusHandle) (string, error) { return "", noFiles() }
