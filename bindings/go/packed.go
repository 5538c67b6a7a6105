package werscore

// #include <werscore.h>
import "C"

import (
	"sync"
	"unsafe"
)

// A sequence is one side of a pair.
type sequence interface{ string | []int32 }

// packed holds texts or ids end to end, since cgo cannot pass a slice of Go strings or slices.
type packed struct {
	bytes   []byte
	ids     []int32
	offsets []C.uint64_t
}

var packedPool = sync.Pool{New: func() any { return new(packed) }}

// Larger buffers are left to the collector, so that one huge call does not hold memory for ever.
const maxPooledBytes = 64 << 20

func newPacked() *packed {
	p := packedPool.Get().(*packed)
	p.reset()
	return p
}

func (p *packed) reset() {
	p.bytes, p.ids, p.offsets = p.bytes[:0], p.ids[:0], append(p.offsets[:0], 0)
}

func (p *packed) recycle() {
	if cap(p.bytes)+4*cap(p.ids)+8*cap(p.offsets) <= maxPooledBytes {
		packedPool.Put(p)
	}
}

func (p *packed) addText(text string) {
	p.bytes = append(p.bytes, text...)
	p.offsets = append(p.offsets, C.uint64_t(len(p.bytes)))
}

// joined returns all the texts without a copy, so it holds only until p changes.
func (p *packed) joined() string { return unsafe.String(unsafe.SliceData(p.bytes), len(p.bytes)) }

// text lends all the texts to C for one call.
func (p *packed) text() C.werscore_str { return view(p.joined()) }

func (p *packed) addIDs(ids []int32) {
	p.ids = append(p.ids, ids...)
	p.offsets = append(p.offsets, C.uint64_t(len(p.ids)))
}

// packedTokens holds lists of the caller's own tokens end to end. Its offsets count tokens.
type packedTokens struct {
	tokens  []string
	offsets []C.uint64_t
}

func newPackedTokens() *packedTokens { return &packedTokens{offsets: []C.uint64_t{0}} }

func (p *packedTokens) add(tokens []string) {
	p.tokens = append(p.tokens, tokens...)
	p.offsets = append(p.offsets, C.uint64_t(len(p.tokens)))
}

// addPairs adds reference 0, hypothesis 0, reference 1 and so on.
func addPairs[S any](references, hypotheses []S, add func(S)) error {
	if len(references) != len(hypotheses) {
		return newError(ErrInvalidArgument, "%d references but %d hypotheses", len(references), len(hypotheses))
	}
	for i, reference := range references {
		add(reference)
		add(hypotheses[i])
	}
	return nil
}
