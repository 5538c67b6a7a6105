package werscore_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in %s", part, text)
	}
}

func TestRender(t *testing.T) {
	alignment := must(newScorer(t, werscore.Config{}, 1).Align(background, "Go on", "go in"))
	equal(t, "columns", must(werscore.Render(alignment, werscore.RenderOptions{})), "REF: go on\nHYP: go in\n        S\n\n")

	old, better := newEvaluation(t, werscore.Analysis{}), newEvaluation(t, werscore.Analysis{})
	must(old.Add(background, "go on", "go in", werscore.Metadata{}))
	must(better.Add(background, "go on", "go on", werscore.Metadata{}))
	contains(t, must(werscore.Render(must(old.TypedReport(background)), werscore.RenderOptions{})), "WER 50.00%")
	options := werscore.RenderOptions{Style: werscore.StyleMarkdown, Names: []string{"old", "new"}}
	contains(t, must(werscore.Render(must(werscore.Compare(background, old, better)), options)), "| 1 | 1 | new | 0.00% |")
	isError(t, "no result", second(werscore.Render(struct{}{}, options)), werscore.ErrInvalidArgument)
}

func TestATableInMemory(t *testing.T) {
	needs(t, "files")
	s := newScorer(t, werscore.Config{}, 1)
	isError(t, "ragged", second(s.CorpusOf([][]string{{"text", "a"}, {"hyp"}}, werscore.ReadOptions{})), werscore.ErrInvalidArgument)
	table := must(s.CorpusOf([][]string{{"text", "Go on", "Stop"}, {"hyp", "go in", "stop"}}, werscore.ReadOptions{}))
	defer table.Close()
	equal(t, "counts", must(table.Score(background))[0].Substitutions, 1)
	equal(t, "alignment", must(table.Align(background, 0)), must(s.Align(background, "Go on", "go in")))
	isError(t, "no such row", second(table.Align(background, 2)), werscore.ErrInvalidArgument)
	equal(t, "raw errors", must(table.Explain(background))[0].Errors, 3)

	evaluation := must(s.NewEvaluation(werscore.Analysis{}))
	defer evaluation.Close()
	must(evaluation.AddCorpus(background, table))
	page := must(werscore.RenderPage(background, must(evaluation.Report(background)), werscore.RenderOptions{Title: "Signals"}, table))
	contains(t, page, "<title>Signals")
}

func TestLeaderboard(t *testing.T) {
	needs(t, "files")
	root := t.TempDir()
	for name, heard := range map[string]string{"old-dev.csv": "go in", "new-dev.csv": "go on"} {
		must(0, os.WriteFile(filepath.Join(root, name), []byte("text,hyp\ngo on,"+heard), 0o600))
	}
	s := newScorer(t, werscore.Config{}, 1)
	text := must(s.ScoreLeaderboard(background, filepath.Join(root, "{system}-{set}.csv"), "", werscore.ReadOptions{}))
	last := must(werscore.ParseReport[werscore.Leaderboard](text)).Systems[1]
	equal(t, "name", last.Name, "old")
	equal(t, "rate", *last.Rates["dev"], 0.5)
}
