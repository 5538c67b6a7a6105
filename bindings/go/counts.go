package werscore

// #cgo noescape werscore_rate
// #cgo nocallback werscore_rate

// Counts is the outcome of one pair or many. For a corpus, add the counts and take the rate of
// the sum. Rates are fractions, so 0.25 is 25%. One that is undefined, such as the error rate of
// an empty reference, is NaN.
type Counts struct {
	Hits            uint64 `json:"hits"`             // H: reference tokens that the hypothesis has too
	Substitutions   uint64 `json:"substitutions"`    // S: reference tokens replaced by another
	Deletions       uint64 `json:"deletions"`        // D: reference tokens left out
	Insertions      uint64 `json:"insertions"`       // I: hypothesis tokens with no reference token
	Utterances      uint64 `json:"utterances"`       // the pairs counted
	WrongUtterances uint64 `json:"wrong_utterances"` // the pairs with at least one error
}

// The values of werscore_metric.
const (
	metricErrorRate = iota
	metricWRR
	metricSER
	metricMER
	metricWIL
	metricWIP
)

// Add returns the sum of c and other.
func (c Counts) Add(other Counts) Counts {
	return Counts{
		Hits:            c.Hits + other.Hits,
		Substitutions:   c.Substitutions + other.Substitutions,
		Deletions:       c.Deletions + other.Deletions,
		Insertions:      c.Insertions + other.Insertions,
		Utterances:      c.Utterances + other.Utterances,
		WrongUtterances: c.WrongUtterances + other.WrongUtterances,
	}
}

// Errors returns S + D + I.
func (c Counts) Errors() uint64 { return c.Substitutions + c.Deletions + c.Insertions }

// ReferenceLength returns N, which is H + S + D.
func (c Counts) ReferenceLength() uint64 { return c.Hits + c.Substitutions + c.Deletions }

// ErrorRate returns (S + D + I) / N, never capped: WER or CER, by the unit.
func (c Counts) ErrorRate() float64 { return c.rate(metricErrorRate) }

// WRR returns the word recognition rate, (H - I) / N.
func (c Counts) WRR() float64 { return c.rate(metricWRR) }

// SER returns the sentence error rate: the share of utterances with an error.
func (c Counts) SER() float64 { return c.rate(metricSER) }

// MER returns the match error rate, (S + D + I) / (N + I).
func (c Counts) MER() float64 { return c.rate(metricMER) }

// WIL returns the word information lost, 1 - WIP.
func (c Counts) WIL() float64 { return c.rate(metricWIL) }

// WIP returns the word information preserved, (H / N) (H / (H + S + I)).
func (c Counts) WIP() float64 { return c.rate(metricWIP) }
