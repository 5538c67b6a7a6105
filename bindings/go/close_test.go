package werscore_test

import (
	"sync"
	"testing"

	"werscore.invalid/werscore"
)

func TestUseAfterClose(t *testing.T) {
	closed := newScorer(t, werscore.Config{}, 0)
	signature := closed.Signature()
	equal(t, "close", closed.Close(), nil)
	equal(t, "signature", closed.Signature(), signature)
	for _, s := range []*werscore.Scorer{closed, {}} {
		for name, call := range everyCall(s, 3) {
			equal(t, name, call(background), werscore.ErrClosed)
		}
		equal(t, "Normalize", second(s.Normalize("a")), werscore.ErrClosed)
		equal(t, "close again", s.Close(), nil)
	}
}

func TestCloseRacesWithCalls(t *testing.T) {
	references, hypotheses := corpus(3500)
	for range 20 {
		s := newScorer(t, werscore.Config{}, 4)
		calls := everyCall(s, 20)
		var started, finished sync.WaitGroup
		started.Add(16)
		finished.Add(16)
		for range 16 {
			go func() {
				defer finished.Done()
				started.Done()
				for {
					for name, call := range calls {
						if err := call(background); err != nil && err != werscore.ErrClosed {
							t.Error(name, err)
						}
					}
					total, err := s.ScoreBatch(background, references, hypotheses, nil)
					if err != nil {
						equal(t, "error", err, werscore.ErrClosed)
						return
					}
					equal(t, "insertions", total.Insertions, 10_500)
				}
			}()
		}
		started.Wait()
		go s.Close()
		s.Close()
		finished.Wait()
	}
}
