//go:build !cgo || werscore_wasm

package werscore

// WebAssembly has no files, so there is never a corpus.
type corpusHandle struct{}

func noFiles() error {
	return newError(ErrInvalidConfig, "reading files needs cgo: build with CGO_ENABLED=1, "+
		"or read the texts in Go and add them to an evaluation")
}

func (contextHandle) scoreFiles(_ job, _, _, _, _ string) (string, error) { return "", noFiles() }

func (contextHandle) readCorpus(_, _, _ string) (corpusHandle, int, string, error) {
	return corpusHandle{}, 0, "", noFiles()
}

func (corpusHandle) free()                                           {}
func (corpusHandle) rows(_, _ int) (string, error)                   { return "", noFiles() }
func (evaluationHandle) addCorpus(job, corpusHandle) (string, error) { return "", noFiles() }
