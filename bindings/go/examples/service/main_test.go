package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

func TestService(t *testing.T) {
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer scorer.Close()
	handler := newHandler(scorer)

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
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/score", strings.NewReader(c.body)))
		if recorder.Code != c.status || !strings.Contains(recorder.Body.String(), c.want) {
			t.Errorf("%s: got %d %s", c.name, recorder.Code, recorder.Body)
		}
	}
}
