package werscore

import (
	"context"
	"encoding/json"
)

// Render returns a result as people read it: the summary of a report, the ranking of a comparison,
// the table of a leaderboard, or an [Alignment] in columns. result is its JSON, as a
// [json.RawMessage], or the typed value.
func Render(result any, options RenderOptions) (string, error) {
	resultJSON, optionsJSON, err := renderArguments(result, options)
	if err != nil {
		return "", err
	}
	return render(resultJSON, optionsJSON)
}

// RenderPage returns one HTML page with charts and every alignment. report is that of an evaluation
// or a comparison, as in [Render], and corpora has the corpus that each system was scored on.
func RenderPage(ctx context.Context, report any, options RenderOptions, corpora ...*Corpus) (page string, err error) {
	reportJSON, optionsJSON, err := renderArguments(report, options)
	if err != nil {
		return "", err
	}
	handles := make([]corpusHandle, len(corpora))
	for i, corpus := range corpora {
		if corpus == nil {
			return "", ErrClosed
		}
		if err := corpus.acquire(); err != nil {
			return "", err
		}
		defer corpus.release()
		handles[i] = corpus.handle
	}
	err = watch(ctx, unknownSize, stretch{0, 1}, func(j job) (err error) {
		page, err = renderPage(j, reportJSON, handles, optionsJSON)
		return err
	})
	return page, err
}

func renderArguments(result any, options RenderOptions) (resultJSON, optionsJSON string, err error) {
	text, err := json.Marshal(result)
	if err != nil {
		return "", "", newError(ErrInvalidArgument, "result: %v", err)
	}
	optionsJSON, err = marshal("options", ErrInvalidConfig, options)
	return string(text), optionsJSON, err
}
