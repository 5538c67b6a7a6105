package werscore

import (
	"sync"
	"unsafe"
)

// offsets cut what is packed into rows: row k runs from offsets[k] up to offsets[k+1].
type offsets []uint64

func (o offsets) rows() int { return len(o) - 1 }

// pairs counts rows that are a reference and a hypothesis in turn.
func (o offsets) pairs() int { return o.rows() / 2 }

// utterances counts rows that are a reference, a hypothesis and metadata in turn.
func (o offsets) utterances() int { return o.rows() / 3 }

// fields counts the names and values that follow an id and a language.
func (o offsets) fields() int { return o.pairs() - 1 }

// A sequence is one side of a pair.
type sequence interface{ string | []int32 }

// packed holds texts or ids end to end, since the library cannot read a slice of Go strings or slices.
type packed struct {
	bytes []byte
	ids   []int32
	offsets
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
	p.offsets = append(p.offsets, uint64(len(p.bytes)))
}

// joined returns all the texts without a copy, so it holds only until p changes.
func (p *packed) joined() string { return unsafe.String(unsafe.SliceData(p.bytes), len(p.bytes)) }

func (p *packed) addIDs(ids []int32) {
	p.ids = append(p.ids, ids...)
	p.offsets = append(p.offsets, uint64(len(p.ids)))
}

// packedTokens holds lists of the caller's own tokens end to end. Its offsets count tokens.
type packedTokens struct {
	tokens []string
	offsets
}

func newPackedTokens() *packedTokens { return &packedTokens{offsets: offsets{0}} }

func (p *packedTokens) add(tokens []string) {
	p.tokens = append(p.tokens, tokens...)
	p.offsets = append(p.offsets, uint64(len(p.tokens)))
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
