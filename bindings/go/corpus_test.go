package werscore_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"werscore.invalid/werscore"
)

type fileReport struct {
	Totals werscore.Counts
	werscore.CorpusSummary
}

func folder(t *testing.T, texts ...string) string {
	files := fstest.MapFS{}
	for i, text := range texts {
		files[[]string{"a.txt", "b.txt", "é.txt"}[i]] = &fstest.MapFile{Data: []byte(text)}
	}
	path := filepath.Join(t.TempDir(), "语音")
	if err := os.CopyFS(path, files); err != nil {
		t.Fatal(err)
	}
	return path
}

func parseFileReport(text json.RawMessage) (report fileReport) {
	if err := json.Unmarshal(text, &report); err != nil {
		panic(err)
	}
	return report
}

func TestFolders(t *testing.T) {
	needs(t, "files")
	s := newScorer(t, werscore.Config{}, 0)
	said := folder(t, "Turn the lights on.", "Stop", "Play jazz")
	other := folder(t, "Turn the light on.", "Stop", "Play jazz")
	heard := folder(t, "turn the light on", "stop now")
	score := func(reference, hypothesis string, options werscore.ReadOptions) (json.RawMessage, error) {
		return s.ScoreFiles(background, reference, hypothesis, options, werscore.Analysis{})
	}
	lenient := werscore.ReadOptions{Missing: werscore.MissingEmpty}
	totals := werscore.Counts{Hits: 4, Substitutions: 1, Deletions: 2, Insertions: 1, Utterances: 3, WrongUtterances: 3}
	unpaired := werscore.Unpaired{ScoredAsEmpty: 1}

	equal(t, "unpaired by default", errors.Is(second(score(said, heard, werscore.ReadOptions{})), werscore.ErrInvalidFile), true)
	worse := must(score(said, heard, lenient))
	equal(t, "totals", parseFileReport(worse).Totals, totals)
	equal(t, "unpaired", parseFileReport(worse).Unpaired, unpaired)
	either := werscore.ReadOptions{Missing: werscore.MissingEmpty, AlsoRef: []string{other}}
	equal(t, "two references", parseFileReport(must(score(said, heard, either))).Totals.Errors(), 3)

	c := must(s.ReadCorpus(said, heard, lenient))
	equal(t, "length", c.Len(), 3)
	equal(t, "summary", c.Summary().Unpaired, unpaired)
	equal(t, "rows", must(c.Rows(2, 5)), []werscore.Row{{ID: "é", Reference: "Play jazz", Fields: map[string]string{}}})
	evaluation := must(s.NewEvaluation(werscore.Analysis{}))
	defer evaluation.Close()
	equal(t, "added", must(evaluation.AddCorpus(background, c)).Unpaired, unpaired)
	equal(t, "evaluation", parseFileReport(must(evaluation.Report(background))).Totals, totals)
	c.Close()
	equal(t, "closed", second(evaluation.AddCorpus(background, c)), werscore.ErrClosed)

	perfect := must(score(said, said, lenient))
	equal(t, "fell", must(werscore.CheckBaseline(perfect, worse)), "")
	equal(t, "rose", must(werscore.CheckBaseline(worse, perfect)), "WER 57.14% (4 errors) is above the 0.00% (0) of the baseline")
	err := second(werscore.CheckBaseline(worse, must(score(other, other, lenient))))
	equal(t, "another test set", errors.Is(err, werscore.ErrInvalidArgument), true)
}

// The library refuses a key or a format that it does not know before it looks for the files.
func TestEveryReadOptionIsKnown(t *testing.T) {
	needs(t, "files")
	s := newScorer(t, werscore.Config{}, 0)
	for _, format := range []werscore.Format{
		werscore.FormatKaldi, werscore.FormatLines, werscore.FormatDocument, werscore.FormatJSONL,
		werscore.FormatCSV, werscore.FormatTSV, werscore.FormatTRN, werscore.FormatSTM,
		werscore.FormatCTM, werscore.FormatSegLST, werscore.FormatJSON, werscore.FormatSRT,
		werscore.FormatVTT, werscore.FormatConsole, werscore.FormatNLP, werscore.FormatRecogs,
		werscore.FormatRTTM, werscore.FormatParquet, werscore.FormatXLSX,
	} {
		err := second(s.ReadCorpus("absent", "absent too", werscore.ReadOptions{
			Format: format, RefFormat: format, HypFormat: format,
			Encoding: "gbk", RefEncoding: "gbk", HypEncoding: "gbk", RowsKey: "k", IDPattern: "a", JoinBy: "j",
			RefColumn: "r", HypColumn: "h", IDColumn: "i", DurationColumn: "d", ProcessingColumn: "p",
			Metadata: []string{"m"}, Utt2Spk: "u", SpeakerFromID: new(string),
			UtteranceKeywords: map[string]string{"names": "n"}, PlainBraces: true,
		}))
		if !errors.Is(err, werscore.ErrInvalidFile) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
