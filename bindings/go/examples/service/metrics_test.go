package main

import (
	"fmt"
	"maps"
	"strings"
	"syscall"
	"testing"
)

func TestMetricsAndSlices(t *testing.T) {
	p := start(t, t.TempDir(), "-languages", "en,zh")
	p.post("/utterances", rows(2, "a", "acme"))
	p.post("/utterances", `[{"reference": "打开灯", "hypothesis": "打开", "lang": "zh", "fields": {"tenant": "acme", "model": "v2"}}]`)
	for _, series := range []string{
		`werscore_reference_tokens_total{lang="en",model="v1",tenant="acme"} 8`,
		`werscore_substitutions_total{lang="en",model="v1",tenant="acme"} 2`,
		`werscore_deletions_total{lang="zh",model="v2",tenant="acme"} 1`,
		`werscore_insertions_total{lang="zh",model="v2",tenant="acme"} 0`,
	} {
		p.expect("GET", "/metrics", "", 200, series+"\n")
	}
	equal(t, "acme", *p.report().Slices["tenant"][0].Rate, 3.0/11)
}

func TestLabelValuesStayText(t *testing.T) {
	const tenant = "a\"} 1\nup{b=\"\\"
	p := start(t, t.TempDir())
	p.post("/utterances", rows(1, "a", tenant))
	p.post("/utterances", `[{"reference": "", "hypothesis": ""}, {"reference": "", "hypothesis": "", "fields": {"tenant": ""}}]`)
	if got := p.scrape().byLabel("utterances", "tenant"); !maps.Equal(got, map[string]uint64{tenant: 1, "": 2}) {
		t.Error(got)
	}
}

func TestUtterancesNeedNoLanguageOrField(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder)
	p.post("/utterances", `[{"reference": "a", "hypothesis": "b"}]`)
	must(0, p.end(syscall.SIGTERM))
	start(t, folder).expect("GET", "/metrics", "", 200, `werscore_errors_total{lang="",model="",tenant=""} 1`)
}

func TestSeriesStayBoundedOverARestart(t *testing.T) {
	folder := t.TempDir()
	for _, tenants := range []string{"abc", "dea"} {
		p := start(t, folder, "-max-series", "2")
		for _, tenant := range tenants {
			p.post("/utterances", rows(1, "", string(tenant)))
		}
		must(0, p.end(syscall.SIGTERM))
	}
	got := start(t, folder).scrape().byLabel("utterances", "tenant")
	if !maps.Equal(got, map[string]uint64{"a": 2, "b": 1, overflow: 3}) {
		t.Error(got)
	}
}

func TestABadRequestRecordsNothing(t *testing.T) {
	p := start(t, t.TempDir())
	const texts = `"reference": "a", "hypothesis": "a"`
	for bad, message := range map[string]string{
		`"reference": "a"`:                   "must be strings",
		texts + `, "lang": "en-x-mine"`:      "item 1: the language",
		texts + `, "fields": {"user": "u1"}`: "item 1: the field",
		texts + `, "fields": {"tenant": "` + strings.Repeat("a", maxValueBytes+1) + `"}`: "over 200 bytes",
	} {
		p.expect("POST", "/utterances", fmt.Sprintf("[{%s}, {%s}]", texts, bad), 400, message)
	}
	equal(t, "totals", p.report().Totals, countsOfRows(0))
}

func TestARetryCountsOnceWhereIDsAreKept(t *testing.T) {
	p := start(t, t.TempDir(), "-top", "5")
	p.post("/utterances", rows(3, "a", "acme"))
	p.post("/utterances", rows(3, "a", "acme"))
	report := p.report()
	equal(t, "totals", report.Totals, countsOfRows(3))
	equal(t, "commonest error", report.Errors.Substitutions[0].Reference, "lights")
}
