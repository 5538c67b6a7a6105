//go:build !cgo || werscore_wasm

package werscore

var evaluationKind = residentKind{
	load:   "werscore_evaluation_load",
	save:   "werscore_evaluation_save",
	merge:  "werscore_evaluation_merge",
	take:   "werscore_evaluation_take",
	totals: "werscore_evaluation_totals",
	report: "werscore_evaluation_report",
	free:   "werscore_evaluation_free",
}

type evaluationHandle struct{ *resident }

func loadEvaluation(state []byte, _ int) (evaluationHandle, error) {
	r, err := evaluationKind.settleState(state)
	return evaluationHandle{r}, err
}

func (h evaluationHandle) merge(other evaluationHandle) error { return h.mergeFrom(other.resident) }

func (h evaluationHandle) take() (evaluationHandle, error) {
	r, err := h.takeAll()
	return evaluationHandle{r}, err
}

func (h contextHandle) newEvaluation(analysis string) (evaluationHandle, error) {
	r, err := evaluationKind.settleWith(h.pool, "werscore_evaluation_new", self, str(analysis), newObject)
	return evaluationHandle{r}, err
}

func (h evaluationHandle) addFields(j job, reference, hypothesis string, labels *packed, audio, processing *float64, counts *Counts) error {
	return send(h, j, "werscore_evaluation_add_fields", self, str(reference), str(hypothesis),
		str(labels.joined()), array(labels.offsets), number(labels.fields()),
		optional(audio), optional(processing), theJob, out(counts))
}

func (h evaluationHandle) addAligned(j job, reference, hypothesis, metadata string) (Alignment, error) {
	return fetch(h, j, takeAlignment, "werscore_evaluation_add_aligned", self, str(reference), str(hypothesis),
		str(metadata), theJob, newObject)
}

func (h evaluationHandle) addPacked(j job, p *packed, each []Counts) error {
	return send(h, j, "werscore_evaluation_add_packed", self, str(p.joined()), array(p.offsets),
		number(p.utterances()), theJob, outArray(each))
}

func (h evaluationHandle) addPackedTokens(j job, p *packedTokens, metadata []string, each []Counts) error {
	return send(h, j, "werscore_evaluation_add_packed_tokens", self, strs(p.tokens), length(p.tokens),
		array(p.offsets), strs(metadata), length(metadata), theJob, outArray(each))
}

func (h evaluationHandle) addPackedIDs(j job, p *packed, metadata []string, each []Counts) error {
	return send(h, j, "werscore_evaluation_add_packed_ids", self, array(p.ids), length(p.ids),
		array(p.offsets), strs(metadata), length(metadata), theJob, outArray(each))
}

func (h evaluationHandle) skip(rows uint64) error {
	return send(h, unwatched, "werscore_evaluation_skip", self, number(rows))
}

func compareEvaluations(j job, systems []evaluationHandle) (string, error) {
	residents := make([]*resident, len(systems))
	for i, system := range systems {
		residents[i] = system.resident
	}
	return describeTwins(j, residents, func(in *instance, twins []uint32) (uint32, error) {
		return in.make("werscore_evaluation_compare", array(twins), length(twins), theJob, newObject)
	})
}

func checkBaseline(report, baseline string) (string, error) {
	return fetch(anywhere{}, unwatched, takeText, "werscore_check_baseline", str(report), str(baseline), newObject)
}

func render(result, options string) (string, error) {
	return fetch(anywhere{}, unwatched, takeText, "werscore_render", str(result), str(options), newObject)
}
