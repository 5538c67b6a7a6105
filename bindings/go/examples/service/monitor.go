package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"werscore.invalid/werscore"
)

// A monitor is one replica: its own rows, and the latest states of the others.
type monitor struct {
	id       string
	scorer   *werscore.Scorer
	analysis werscore.Analysis
	own      *werscore.Evaluation
	labels   *labels
	store    *store
	metrics  http.Handler
	lastSave prometheus.Gauge

	// Saves take turns, so that an older state never replaces a newer one. Adding needs no lock.
	saving sync.Mutex

	merging  sync.Mutex
	replicas map[string]*replica // by id
}

// openMonitor restores all that the folder holds, or fails and leaves it as it is.
func openMonitor(o options) (*monitor, error) {
	labels, err := newLabels(o)
	if err != nil {
		return nil, err
	}
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		return nil, err
	}
	noIntervals := 0
	m := &monitor{
		scorer: scorer,
		analysis: werscore.Analysis{
			Slices:  append(labels.names(), labels.slicing()),
			Draws:   &noIntervals,
			Top:     &o.top,
			Repeats: werscore.RepeatsFirst,
		},
		labels:   labels,
		lastSave: newLastSave(),
		replicas: map[string]*replica{},
	}
	if m.metrics, err = newMetrics(m); err != nil {
		return nil, err
	}
	if m.store, err = openStore(o.folder); err != nil {
		return nil, err
	}
	if err := m.restore(); err != nil {
		return nil, errors.Join(err, m.store.close())
	}
	return m, nil
}

func (m *monitor) restore() error {
	for _, name := range m.store.matching(replicaFile("*")) {
		other, err := m.read(name)
		if err != nil {
			return err
		}
		m.replicas[other.id] = other
	}
	switch own, err := m.read(ownFile); {
	case errors.Is(err, fs.ErrNotExist):
		m.id = rand.Text()
		if m.own, err = m.newEvaluation(map[string]string{idNote: m.id}); err != nil {
			return err
		}
	case err != nil:
		return err
	default:
		m.id, m.own = own.id, own.rows
	}
	report, err := m.own.TypedReport(context.Background())
	if err != nil {
		return err
	}
	m.labels.restore(report)
	// A folder that cannot be written should stop the start, before any row is accepted.
	_, err = m.save()
	return err
}

func (m *monitor) read(name string) (*replica, error) {
	state, err := os.ReadFile(m.store.path(name))
	if err != nil {
		return nil, err
	}
	loaded, err := m.load(context.Background(), state)
	if err != nil {
		return nil, fmt.Errorf("cannot restore %s (move it away to start without its rows): %w", m.store.path(name), err)
	}
	return loaded, nil
}

func (m *monitor) newEvaluation(notes map[string]string) (*werscore.Evaluation, error) {
	analysis := m.analysis
	analysis.Notes = notes
	return m.scorer.NewEvaluation(analysis)
}

// save returns the state that is now on disk.
func (m *monitor) save() ([]byte, error) {
	m.saving.Lock()
	defer m.saving.Unlock()
	state, err := m.own.MarshalBinary()
	if err != nil {
		return nil, err
	}
	if err := m.store.write(ownFile, state); err != nil {
		return nil, err
	}
	m.lastSave.SetToCurrentTime()
	return state, nil
}

func (m *monitor) close() error {
	m.merging.Lock()
	defer m.merging.Unlock()
	for _, other := range m.replicas {
		other.rows.Close()
	}
	return errors.Join(m.own.Close(), m.scorer.Close(), m.store.close())
}
