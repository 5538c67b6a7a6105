//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

func (h contextHandle) scoreFiles(j job, reference, hypothesis, options, analysis string) (string, error) {
	var r reply
	return r.takeText(C.werscore_score_files(h.c, view(reference), view(hypothesis), view(options), view(analysis),
		j.c, &r.text, &r.handle))
}

type corpusHandle struct{ c *C.werscore_corpus }

func (h contextHandle) readCorpus(reference, hypothesis, options string) (read corpusHandle, rows int, summary string, err error) {
	var f failure
	status := C.werscore_corpus_read(h.c, view(reference), view(hypothesis), view(options), &read.c, &f.handle)
	if err := f.take(status); err != nil {
		return read, 0, "", err
	}
	return read, int(C.werscore_corpus_length(read.c)), goString(C.werscore_corpus_summary(read.c)), nil
}

func (h corpusHandle) free() { C.werscore_corpus_free(h.c) }

func (h corpusHandle) rows(start, count int) (string, error) {
	var r reply
	return r.takeText(C.werscore_corpus_rows(h.c, C.size_t(start), C.size_t(count), &r.text, &r.handle))
}

func (h evaluationHandle) addCorpus(j job, corpus corpusHandle) (string, error) {
	var r reply
	return r.takeText(C.werscore_evaluation_add_corpus(h.c, corpus.c, j.c, &r.text, &r.handle))
}
