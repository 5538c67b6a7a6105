package main

import (
	"strings"
	"testing"
)

func TestScore(t *testing.T) {
	p := start(t, t.TempDir())
	const pair = `{"references": ["Turn the lights on."], "hypotheses": ["turn the light on now"]}`
	atLimit := pair + strings.Repeat(" ", maxRequestBytes-len(pair))
	for _, c := range []struct {
		name, body string
		status     int
		want       string
	}{
		{"pair", pair, 200, `"hits":3,"substitutions":1,"deletions":0,"insertions":1,`},
		{"at the limit", atLimit, 200, `"error_rate":0.5}`},
		{"past the limit", atLimit + " ", 413, "too large"},
		{"empty reference", `{"references": [""], "hypotheses": ["a"]}`, 200, `"error_rate":null`},
		{"unequal lengths", `{"references": ["a"], "hypotheses": []}`, 400, "1 references but 0"},
		{"missing list", `{"references": []}`, 400, "arrays of strings"},
		{"null text", `{"references": ["a"], "hypotheses": [null]}`, 400, "arrays of strings"},
		{"unknown key", `{"preset": "raw"}`, 400, "preset"},
		{"two objects", pair + pair, 400, "goes on"},
		{"Latin-1", strings.Replace(pair, "now", "n\xf6w", 1), 400, "UTF-8"},
	} {
		if status, answer, err := p.send("POST", "/score", c.body); status != c.status || !strings.Contains(answer, c.want) {
			t.Errorf("%s: got %d %s, %v", c.name, status, answer, err)
		}
	}
	equal(t, "recorded", p.report().Totals, countsOfRows(0))
}
