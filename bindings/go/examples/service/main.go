// Service monitors the live accuracy of a recogniser. It survives restarts, and merges replicas.
//
//	POST /utterances  [{"reference": "turn it on", "hypothesis": "turn it off", "fields": {"tenant": "acme"}}]
//	GET  /metrics     this replica's counts, for Prometheus
//	GET  /state       this replica's saved state
//	POST /merge       another replica's saved state
//	GET  /report      the report on this replica and those merged
//	POST /score       {"references": ["turn it on"], "hypotheses": ["turn it off"]}, which is not recorded
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

type options struct {
	address, folder   string
	saveEvery         time.Duration
	fields, languages []string
	maxSeries, top    int
}

func parseOptions(arguments []string) (o options) {
	flags := flag.NewFlagSet("service", flag.ExitOnError)
	flags.StringVar(&o.address, "address", "localhost:8080", "where to listen")
	flags.StringVar(&o.folder, "state", "werscore-state", "the folder of saved states, for this replica alone")
	flags.DurationVar(&o.saveEvery, "save-every", 10*time.Second, "how often to save, and so how much a crash can lose")
	fields := flags.String("fields", "tenant,model", "the fields to slice and label by")
	languages := flags.String("languages", "en", "the languages that an utterance may name")
	flags.IntVar(&o.maxSeries, "max-series", 1000, "the combinations of field values to keep apart; later ones count as "+overflow)
	flags.IntVar(&o.top, "top", 0, "the length of the error lists; over 0 keeps every utterance, and counts a retried id once")
	flags.Parse(arguments)
	isComma := func(r rune) bool { return r == ',' }
	o.fields, o.languages = strings.FieldsFunc(*fields, isComma), strings.FieldsFunc(*languages, isComma)
	return o
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := serve(ctx, parseOptions(os.Args[1:])); err != nil {
		log.Fatal(err)
	}
}

// serve runs until ctx ends.
func serve(ctx context.Context, o options) error {
	if o.saveEvery <= 0 {
		return errors.New("-save-every must be over 0")
	}
	m, err := openMonitor(o)
	if err != nil {
		return err
	}
	defer m.close()
	listener, err := net.Listen("tcp", o.address)
	if err != nil {
		return err
	}
	log.Print("listening on ", listener.Addr())
	server := http.Server{Handler: newHandler(m), ReadTimeout: requestTimeout}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	saves := time.Tick(o.saveEvery)
	for err == nil && ctx.Err() == nil {
		select {
		case <-saves:
			if _, err := m.save(); err != nil {
				log.Print(err)
			}
		case err = <-failed:
		case <-ctx.Done():
		}
	}

	// Requests end before the last save, so that it has every row that was accepted.
	draining, cancel := context.WithTimeout(context.Background(), 2*requestTimeout)
	defer cancel()
	drainErr := server.Shutdown(draining)
	_, saveErr := m.save()
	return errors.Join(err, drainErr, saveErr)
}
