package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"werscore.invalid/werscore"
)

func TestShutdownSaves(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder, "-save-every", "1h")
	p.post("/utterances", rows(7, "a", "acme"))
	equal(t, "exit", p.end(syscall.SIGTERM), nil)
	equal(t, "totals", start(t, folder).report().Totals, countsOfRows(7))
}

func TestKilledWhileSavingItHasTheLastWholeState(t *testing.T) {
	const batch = 100
	wanted := 3
	if *long {
		wanted = 100
	}
	files := store{folder: t.TempDir()}
	isSaving := func() bool { return len(files.matching(unfinishedFiles)) > 0 }
	onDisk := func() uint64 {
		saved := must(werscore.LoadEvaluation(must(os.ReadFile(files.path(ownFile))), 1))
		defer saved.Close()
		return must(saved.Totals()).Utterances
	}
	await := func(what string, holds func() bool) {
		for end := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Microsecond) {
			if time.Now().After(end) {
				t.Fatal("never saw ", what)
			}
		}
	}

	var whole uint64
	// A kill can come just after the rename. It is known to have cut a save if the new file is left.
	for kills, cut := 0, 0; ; kills++ {
		p := start(t, files.folder, "-save-every", "1ms")
		equal(t, "restored", p.report().Totals, countsOfRows(whole))
		if cut == wanted {
			t.Logf("%d kills, of which %d cut a save short", kills, cut)
			must(0, p.end(syscall.SIGTERM))
			equal(t, "unfinished files", isSaving(), false)
			return
		} else if kills == 100*wanted {
			t.Fatalf("only %d of %d kills cut a save short", cut, kills)
		}

		p.post("/utterances", rows(batch, fmt.Sprint(kills), "saved"))
		await("the timer save", func() bool { return onDisk() == whole+batch })
		p.post("/utterances", rows(batch, fmt.Sprint(kills), "at risk"))
		await("a save in progress", isSaving)
		p.end(syscall.SIGKILL)
		if isSaving() {
			cut++
		}
		left := onDisk()
		if left != whole+batch && left != whole+2*batch {
			t.Fatalf("%d rows became %d", whole, left)
		}
		whole = left
	}
}

func TestRefusalsToStart(t *testing.T) {
	files := store{folder: t.TempDir()}
	refused := func(message string, flags ...string) {
		t.Helper()
		p, line := launch(t, files.folder, flags...)
		if p.url != "" || !strings.Contains(line, message) || p.command.Wait() == nil {
			t.Errorf("got %q, want a failure with %q", line, message)
		}
	}
	p := start(t, files.folder)
	p.post("/utterances", rows(1, "a", "acme"))
	refused("another monitor")
	must(0, p.end(syscall.SIGTERM))
	refused("slices", "-fields", "device")
	refused("cannot be a label", "-fields", "a+b")

	whole := must(os.ReadFile(files.path(ownFile)))
	for _, name := range []string{replicaFile("A"), ownFile} {
		for _, damaged := range [][]byte{whole[:len(whole)/2], {}} {
			must(0, os.WriteFile(files.path(name), damaged, 0o600))
			refused("cannot restore " + files.path(name))
			equal(t, "left as it was", string(must(os.ReadFile(files.path(name)))), string(damaged))
		}
		must(0, os.Remove(files.path(name)))
	}
}
