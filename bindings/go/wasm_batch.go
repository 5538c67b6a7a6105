//go:build !cgo || werscore_wasm

package werscore

import (
	"slices"
	"sync"
)

func (h contextHandle) scorePacked(j job, p *packed, each []Counts) (Counts, error) {
	return h.spread(j, p.offsets, each, func(j job, b batchPart) (total Counts, err error) {
		err = send(h, j, "werscore_score_packed", self, strOfBytes(p.bytes[b.start:b.end]), array(b.offsets),
			number(b.pairs()), theJob, outArray(b.each), out(&total))
		return total, err
	})
}

func (h contextHandle) scorePackedIDs(j job, p *packed, each []Counts) (Counts, error) {
	return h.spread(j, p.offsets, each, func(j job, b batchPart) (total Counts, err error) {
		ids := p.ids[b.start:b.end]
		err = send(h, j, "werscore_score_packed_ids", self, array(ids), length(ids), array(b.offsets),
			number(b.pairs()), theJob, outArray(b.each), out(&total))
		return total, err
	})
}

// A batchPart is some pairs in a row. They have the bytes or ids from start up to end, and the
// offsets count from start.
type batchPart struct {
	offsets
	start, end uint64
	each       []Counts
}

// cutPart returns the pairs from first up to last.
func cutPart(all offsets, each []Counts, first, last int) batchPart {
	b := batchPart{offsets: slices.Clone(all[2*first : 2*last+1]), start: all[2*first], end: all[2*last]}
	for i := range b.offsets {
		b.offsets[i] -= b.start
	}
	if each != nil {
		b.each = each[first:last]
	}
	return b
}

// The fewest bytes or ids that are worth a goroutine.
const minPartSize = 16 << 10

// spread does the work of the library's threads: it scores parts of like size in several instances.
func (h contextHandle) spread(j job, all offsets, each []Counts, score func(job, batchPart) (Counts, error)) (Counts, error) {
	size := all[all.rows()]
	count := min(h.threads, all.pairs(), int(size/minPartSize))
	if count <= 1 || j.watcher == nil {
		return score(j, batchPart{all, 0, size, each})
	}
	firsts := make([]int, count+1)
	for i := 1; i < count; i++ {
		row, _ := slices.BinarySearch(all, size*uint64(i)/uint64(count))
		firsts[i] = row / 2
	}
	firsts[count] = all.pairs()

	totals, failures := make([]Counts, count), make([]error, count)
	var scoring sync.WaitGroup
	scoring.Add(count)
	for i, j := range j.split(count) {
		go func() {
			defer scoring.Done()
			totals[i], failures[i] = score(j, cutPart(all, each, firsts[i], firsts[i+1]))
		}()
	}
	scoring.Wait()

	var total Counts
	for i, err := range failures {
		if err != nil {
			return Counts{}, renumber(err, firsts[i])
		}
		total = total.Add(totals[i])
	}
	return total, nil
}
