package main

// A state holds every row that its replica ever accepted, and no other replica's. So a newer state
// replaces the older one and is never added to it, and replicas may send theirs to each other as
// often as they like, in any order and in both directions.

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"

	"werscore.invalid/werscore"
)

const (
	// idNote is the note that names a state's replica. It is inside the state, under the checksum.
	idNote      = "replica"
	maxReplicas = 1000
)

// An id becomes part of a file's name.
var validID = regexp.MustCompile(`^[A-Z0-9]{1,64}$`)

func replicaFile(id string) string { return "replica-" + id + ".state" }

type replica struct {
	id   string
	rows *werscore.Evaluation
	// utterances only grows, so it tells the newer of two states.
	utterances uint64
}

// load reads the state of a monitor that scores and slices as this one does.
func (m *monitor) load(ctx context.Context, state []byte) (*replica, error) {
	saved, err := werscore.LoadEvaluation(state, 1)
	if err != nil {
		return nil, err
	}
	defer saved.Close()
	// Merging into an evaluation of our own refuses another config or analysis, and names the key.
	rows, err := m.newEvaluation(nil)
	if err != nil {
		return nil, err
	}
	var report werscore.Report
	if err = rows.Merge(saved); err == nil {
		report, err = rows.TypedReport(ctx)
	}
	id := report.Analysis.Notes[idNote]
	if err == nil && !validID.MatchString(id) {
		err = fmt.Errorf("%w: the state is not that of one monitor", errBadRequest)
	}
	if err != nil {
		rows.Close()
		return nil, err
	}
	return &replica{id, rows, report.Totals.Utterances}, nil
}

// getState saves first, so that no other replica has rows of ours that a crash would take from us.
func (m *monitor) getState(w http.ResponseWriter, _ *http.Request) error {
	state, err := m.save()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, err = w.Write(state)
	return err
}

func (m *monitor) postMerge(w http.ResponseWriter, r *http.Request) error {
	state, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	sent, err := m.load(r.Context(), state)
	if err != nil {
		return err
	}
	spare, err := m.keepNewer(sent, state)
	if spare != nil {
		spare.rows.Close()
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// keepNewer keeps the state sent or the one held of that replica, and returns the other, if any.
func (m *monitor) keepNewer(sent *replica, state []byte) (spare *replica, err error) {
	m.merging.Lock()
	defer m.merging.Unlock()
	held := m.replicas[sent.id]
	switch {
	case sent.id == m.id:
		return sent, fmt.Errorf("%w: the state is this replica's own, or from a copy of its folder", errConflict)
	case held == nil && len(m.replicas) >= maxReplicas:
		return sent, fmt.Errorf("%w: %d replicas are merged already", errConflict, maxReplicas)
	case held != nil && held.utterances >= sent.utterances:
		return sent, nil
	}
	if err := m.store.write(replicaFile(sent.id), state); err != nil {
		return sent, err
	}
	m.replicas[sent.id] = sent
	return held, nil
}

func (m *monitor) getReport(w http.ResponseWriter, r *http.Request) error {
	fleet, err := m.newEvaluation(nil)
	if err != nil {
		return err
	}
	defer fleet.Close()
	if err := m.mergeInto(fleet); err != nil {
		return err
	}
	report, err := fleet.Report(r.Context())
	if err != nil {
		return err
	}
	return writeJSON(w, report)
}

func (m *monitor) mergeInto(fleet *werscore.Evaluation) error {
	m.merging.Lock()
	defer m.merging.Unlock()
	for _, other := range m.replicas {
		if err := fleet.Merge(other.rows); err != nil {
			return err
		}
	}
	return fleet.Merge(m.own)
}
