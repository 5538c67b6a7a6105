package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"werscore.invalid/werscore"
)

// Counts, not rates: rates cannot be added up over slices, replicas or time.
var counters = []struct {
	name, help string
	value      func(werscore.Counts) uint64
}{
	{"utterances", "Utterances scored.", func(c werscore.Counts) uint64 { return c.Utterances }},
	{"reference_tokens", "Words, or other tokens, in their references.", werscore.Counts.ReferenceLength},
	{"errors", "Substitutions, deletions and insertions.", werscore.Counts.Errors},
	{"substitutions", "Reference tokens replaced by another.", func(c werscore.Counts) uint64 { return c.Substitutions }},
	{"deletions", "Reference tokens left out.", func(c werscore.Counts) uint64 { return c.Deletions }},
	{"insertions", "Tokens with no reference token.", func(c werscore.Counts) uint64 { return c.Insertions }},
}

// A collector gives this replica's own counts. Prometheus scrapes every replica, so it would
// count merged ones twice.
type collector struct {
	monitor      *monitor
	descriptions []*prometheus.Desc // one for each counter
}

func newMetrics(m *monitor) (http.Handler, error) {
	c := collector{monitor: m}
	for _, counter := range counters {
		name := prometheus.BuildFQName("werscore", counter.name, "total")
		c.descriptions = append(c.descriptions, prometheus.NewDesc(name, counter.help, m.labels.names(), nil))
	}
	registry := prometheus.NewRegistry()
	if err := registry.Register(c); err != nil {
		return nil, fmt.Errorf("-fields: %w", err)
	}
	registry.MustRegister(m.lastSave, collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), nil
}

func newLastSave() prometheus.Gauge {
	return prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "werscore_last_save_timestamp_seconds",
		Help: "When the state was last saved.",
	})
}

func (c collector) Describe(out chan<- *prometheus.Desc) {
	for _, description := range c.descriptions {
		out <- description
	}
}

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	report, err := c.monitor.own.TypedReport(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(c.descriptions[0], err)
		return
	}
	labels := c.monitor.labels
	for _, slice := range report.Slices[labels.slicing()] {
		for i, counter := range counters {
			value := float64(counter.value(slice.Counts))
			out <- prometheus.MustNewConstMetric(c.descriptions[i], prometheus.CounterValue, value, labels.values(slice)...)
		}
	}
}
