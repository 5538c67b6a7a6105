// The race detector's own memory would hide a leak.
//go:build linux && !race

package werscore_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"werscore.invalid/werscore"
)

func residentBytes() int {
	debug.FreeOSMemory()
	var size, resident int
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &size, &resident))
	return resident * os.Getpagesize()
}

func staysFlat(t *testing.T, rounds int, round func()) {
	for range rounds / 10 {
		round()
	}
	before := residentBytes()
	for range rounds {
		round()
	}
	if grown := residentBytes() - before; grown > 3<<20 {
		t.Errorf("memory grew by %d bytes", grown)
	}
}

// Each kind of handle is made 200,000 times, so leaking even the smallest passes the bound.
func TestMemoryOverAMillionCalls(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	watched := werscore.WithProgress(background, new(werscore.Progress))
	texts := []string{"a b"}
	staysFlat(t, 200_000, func() {
		must(s.Score(watched, "a b", "a c"))
		must(s.ScoreBatch(background, texts, texts, nil))
		must(s.Align(background, "a b", "a c"))
		must(s.Normalize("A b"))
		equal(t, "failed", second(s.Score(background, "\xff", "")) != nil, true)
	})
}

func TestMemoryOverTenThousandScorers(t *testing.T) {
	// The ids make a leaked context large enough to see.
	config := werscore.Config{IgnoreIDs: make([]int32, 200)}
	for i := range config.IgnoreIDs {
		config.IgnoreIDs[i] = int32(i)
	}
	staysFlat(t, 10_000, func() {
		s := must(werscore.New(config, 2))
		must(s.Score(background, "a", "b"))
		s.Close()
	})
}

func TestShortPairAllocatesNothing(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	equal(t, "allocations", testing.AllocsPerRun(100, func() {
		must(s.Score(ctx, "Turn the lights on.", "turn the light on now")).ErrorRate()
		must(s.ScoreIDs(ctx, []int32{1, 2}, []int32{2}))
	}), 0)
}

// The race detector would also empty the pool of buffers at random.
func TestAddAllocatesNothing(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{Slices: []string{"tenant"}})
	metadata := werscore.Metadata{Lang: "en", Fields: map[string]string{"tenant": "acme"}, AudioSeconds: pointer(2.0)}
	equal(t, "allocations", testing.AllocsPerRun(100, func() {
		must(evaluation.Add(background, "Turn the lights on.", "turn the light on now", metadata))
	}), 0)
}

func TestMemoryOverManySavesAndLoads(t *testing.T) {
	// The note makes a leaked state or evaluation large enough to see.
	evaluation := newEvaluation(t, werscore.Analysis{Notes: map[string]string{"long": strings.Repeat("a", 10_000)}})
	var loaded werscore.Evaluation
	defer loaded.Close()
	staysFlat(t, 1000, func() {
		must(0, loaded.UnmarshalBinary(must(evaluation.MarshalBinary())))
		must(loaded.Take()).Close()
	})
}

// Each evaluation holds a megabyte of notes, so that 64 which stayed would pass the bound.
func TestMemoryComesBack(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	analysis := werscore.Analysis{Notes: map[string]string{}}
	for i := range 16 {
		analysis.Notes[fmt.Sprint(i)] = strings.Repeat("a", 1<<16)
	}
	for _, closed := range []bool{true, false} {
		before := residentBytes()
		for range 64 {
			evaluation := must(s.NewEvaluation(analysis))
			if closed {
				evaluation.Close()
			}
			// Otherwise C's allocator would rightly keep the peak for later.
			runtime.GC()
		}
		for tries := 0; residentBytes() > before+24<<20; tries++ {
			if tries == 100 {
				t.Fatalf("closed: %v: memory grew by %d bytes", closed, residentBytes()-before)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func libraryThreads() (count int) {
	for _, path := range must(filepath.Glob("/proc/self/task/*/comm")) {
		if name, _ := os.ReadFile(path); string(name) == "werscore\n" {
			count++
		}
	}
	return count
}

// awaitThreads polls, since /proc shows a thread's name late and its end late.
func awaitThreads(t *testing.T, want int) {
	t.Helper()
	for tries := 0; libraryThreads() != want; tries++ {
		if tries == 3000 {
			t.Fatalf("the library has %d threads, want %d", libraryThreads(), want)
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond)
	}
}

func TestThreadsEndWithTheScorer(t *testing.T) {
	needs(t, "threads")
	references, hypotheses := corpus(20_000)
	for _, closed := range []bool{true, false} {
		s := must(werscore.New(werscore.Config{}, 4))
		must(s.ScoreBatch(background, references, hypotheses, nil))
		awaitThreads(t, 3)
		if closed {
			s.Close()
			awaitThreads(t, 0)
		}
		runtime.KeepAlive(s)
		awaitThreads(t, 0)
	}
}
