package main

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestUnderLoadNoRowIsLostAndMemoryStaysFlat(t *testing.T) {
	const clients, batch = 32, 10
	seconds := 4
	if *long {
		seconds = 60
	}
	folder := t.TempDir()
	p := start(t, folder, "-save-every", "1s")

	var accepted atomic.Uint64
	var over atomic.Bool
	var sending sync.WaitGroup
	stopClients := func() {
		over.Store(true)
		sending.Wait()
	}
	defer stopClients()
	sending.Add(clients)
	for client := range clients {
		go func() {
			defer sending.Done()
			for request := 0; !over.Load(); request++ {
				body := rows(batch, fmt.Sprint(client, "-", request), fmt.Sprint("tenant ", request%50))
				if status, answer, err := p.send("POST", "/utterances", body); status != 204 {
					t.Error(status, answer, err)
					return
				}
				accepted.Add(batch)
			}
		}()
	}

	var megabytes []float64
	for range seconds {
		time.Sleep(time.Second)
		before := accepted.Load()
		scraped := p.scrape()
		if got := scraped.sum("utterances"); got < before {
			t.Errorf("a scrape has %d rows of the %d accepted before it", got, before)
		}
		if resident := scraped["process_resident_memory_bytes"]; resident != nil {
			megabytes = append(megabytes, resident.GetMetric()[0].GetGauge().GetValue()/1e6)
		}
	}
	stopClients()
	equal(t, "scraped", p.scrape().sum("errors"), accepted.Load())
	must(0, p.end(syscall.SIGTERM))
	equal(t, "restored", start(t, folder).report().Totals, countsOfRows(accepted.Load()))

	// Rows that were kept would be in the state, which shows them sooner than memory does.
	size := must(os.Stat((&store{folder: folder}).path(ownFile))).Size()
	if size > 20_000 {
		t.Errorf("the state of 50 slices has %d bytes", size)
	}
	t.Logf("%d rows in %d s, and a state of %d bytes", accepted.Load(), seconds, size)
	if len(megabytes) == seconds { // not every system tells
		early, late := slices.Max(megabytes[:seconds/2]), slices.Max(megabytes[seconds/2:])
		t.Logf("at most %.1f MB in the first half, and %.1f MB in the second", early, late)
		if late > early+10 {
			t.Error("memory grew")
		}
	}
}
