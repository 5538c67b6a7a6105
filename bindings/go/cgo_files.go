//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import (
	"runtime"
	"unsafe"
)

func (h contextHandle) scoreFiles(j job, reference, hypothesis, options, analysis string) (string, error) {
	var r reply
	return r.takeText(C.werscore_score_files(h.c, view(reference), view(hypothesis), view(options), view(analysis),
		j.c, &r.text, &r.handle))
}

func (h contextHandle) scoreLeaderboard(j job, results, references, options string) (string, error) {
	var r reply
	return r.takeText(C.werscore_score_leaderboard(h.c, view(results), view(references), view(options),
		j.c, &r.text, &r.handle))
}

type corpusHandle struct{ c *C.werscore_corpus }

func (h contextHandle) readCorpus(reference, hypothesis, options string) (read corpusHandle, _ error) {
	var f failure
	err := f.take(C.werscore_corpus_read(h.c, view(reference), view(hypothesis), view(options), &read.c, &f.handle))
	return read, err
}

func (h contextHandle) corpusOf(cells []string, columns, rows int, options string) (made corpusHandle, _ error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	first, _ := views(cells, &pinner)
	var f failure
	err := f.take(C.werscore_corpus_from_cells(h.c, first, nil, C.size_t(columns), C.size_t(rows), view(options),
		&made.c, &f.handle))
	return made, err
}

func (h corpusHandle) describe() (rows int, summary string) {
	return int(C.werscore_corpus_length(h.c)), goString(C.werscore_corpus_summary(h.c))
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

func (h corpusHandle) score(j job, each []Counts) error {
	var f failure
	var total Counts
	return f.take(C.werscore_corpus_score(h.c, j.c, countsArray(each), total.native(), &f.handle))
}

func (h corpusHandle) align(j job, row int) (Alignment, error) {
	var r reply
	return r.takeAlignment(C.werscore_corpus_align(h.c, C.size_t(row), j.c, &r.alignment, &r.handle))
}

func (h corpusHandle) explain(j job) (string, error) {
	var r reply
	return r.takeText(C.werscore_corpus_explain(h.c, j.c, &r.text, &r.handle))
}

func renderPage(j job, report string, corpora []corpusHandle, options string) (string, error) {
	// A handle is its pointer and nothing more.
	first := (**C.werscore_corpus)(unsafe.Pointer(unsafe.SliceData(corpora)))
	var r reply
	return r.takeText(C.werscore_render_page(view(report), first, length(corpora), view(options), j.c, &r.text, &r.handle))
}
