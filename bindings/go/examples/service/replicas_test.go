package main

import (
	"syscall"
	"testing"
)

func TestEachReplicaCountsOnce(t *testing.T) {
	folder := t.TempDir()
	a, b := start(t, folder), start(t, t.TempDir())
	a.post("/utterances", rows(1, "a", "acme"))
	b.post("/utterances", rows(10, "b", "acme"))
	older := b.get("/state")
	b.post("/utterances", rows(100, "c", "zeta"))
	newer := b.get("/state")

	a.post("/merge", older)
	equal(t, "merged", a.report().Totals, countsOfRows(11))
	for _, state := range []string{newer, newer, older} {
		a.post("/merge", state)
		equal(t, "merged again", a.report().Totals, countsOfRows(111))
	}
	b.post("/merge", a.get("/state"))
	a.post("/merge", b.get("/state"))
	equal(t, "the other way", b.report().Totals, countsOfRows(111))
	equal(t, "metrics", a.scrape().sum("utterances"), 1)

	a.end(syscall.SIGKILL)
	equal(t, "restarted", start(t, folder).report().Totals, countsOfRows(111))
}

func TestMergeRefuses(t *testing.T) {
	p := start(t, t.TempDir())
	p.post("/utterances", rows(1, "a", "acme"))
	own := p.get("/state")
	p.expect("POST", "/merge", own, 409, "own")
	p.expect("POST", "/merge", own[:len(own)-1], 400, "state")
	p.expect("POST", "/merge", start(t, t.TempDir(), "-fields", "device").get("/state"), 400, "slices")

	m := must(openMonitor(parseOptions([]string{"-state", t.TempDir()})))
	defer m.close()
	misnamed := must(m.newEvaluation(map[string]string{idNote: "../a"}))
	defer misnamed.Close()
	p.expect("POST", "/merge", string(must(misnamed.MarshalBinary())), 400, "not that of one monitor")
	equal(t, "totals", p.report().Totals, countsOfRows(1))
}
