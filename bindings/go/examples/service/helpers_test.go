package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"werscore.invalid/werscore"
)

var long = flag.Bool("long", false, "kill the monitor 100 times, and load it for a minute")

const beTheMonitor = "WERSCORE_TEST_MONITOR"

// The tests run the monitor as a process of its own, by running their own program again.
func TestMain(m *testing.M) {
	if os.Getenv(beTheMonitor) != "" {
		main()
		return
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

type process struct {
	t       *testing.T
	command *exec.Cmd
	url     string
}

// launch returns a monitor's first line of log too, which is its address or why it did not start.
func launch(t *testing.T, folder string, flags ...string) (*process, string) {
	command := exec.Command(os.Args[0], append([]string{"-address", "127.0.0.1:0", "-state", folder}, flags...)...)
	command.Env = append(os.Environ(), beTheMonitor+"=1")
	log := bufio.NewReader(must(command.StderrPipe()))
	must(0, command.Start())
	p := &process{t: t, command: command}
	t.Cleanup(func() { p.end(syscall.SIGKILL) })
	line, _ := log.ReadString('\n')
	go io.Copy(os.Stderr, log)
	if _, address, listens := strings.Cut(line, "listening on "); listens {
		p.url = "http://" + strings.TrimSpace(address)
	}
	return p, line
}

func start(t *testing.T, folder string, flags ...string) *process {
	t.Helper()
	p, line := launch(t, folder, flags...)
	if p.url == "" {
		t.Fatal(line)
	}
	return p
}

func (p *process) end(signal syscall.Signal) error {
	p.command.Process.Signal(signal)
	return p.command.Wait()
}

var client = http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

func (p *process) send(method, path, body string) (status int, answer string, err error) {
	response, err := client.Do(must(http.NewRequest(method, p.url+path, strings.NewReader(body))))
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// expect sends a request, and checks its status and that the answer has some text.
func (p *process) expect(method, path, body string, status int, has string) string {
	p.t.Helper()
	got, answer, err := p.send(method, path, body)
	if err != nil || got != status || !strings.Contains(answer, has) {
		p.t.Fatalf("%s %s %.80q: got %d %.200q, %v; want %d %q", method, path, body, got, answer, err, status, has)
	}
	return answer
}

func (p *process) get(path string) string {
	p.t.Helper()
	return p.expect("GET", path, "", 200, "")
}

func (p *process) post(path, body string) {
	p.t.Helper()
	p.expect("POST", path, body, 204, "")
}

func (p *process) report() werscore.Report {
	return must(werscore.ParseReport[werscore.Report]([]byte(p.get("/report"))))
}

type scrape map[string]*dto.MetricFamily

func (p *process) scrape() scrape {
	parser := expfmt.NewTextParser(model.LegacyValidation)
	return must(parser.TextToMetricFamilies(bytes.NewBufferString(p.get("/metrics"))))
}

// byLabel sums a counter over the series that have each value of a label.
func (s scrape) byLabel(counter, label string) map[string]uint64 {
	sums := map[string]uint64{}
	for _, series := range s["werscore_"+counter+"_total"].GetMetric() {
		for _, pair := range series.GetLabel() {
			if pair.GetName() == label {
				sums[pair.GetValue()] += uint64(series.GetCounter().GetValue())
			}
		}
	}
	return sums
}

func (s scrape) sum(counter string) (sum uint64) {
	for _, part := range s.byLabel(counter, "lang") {
		sum += part
	}
	return sum
}

// rows returns a request whose utterances each have 3 hits and 1 substitution. Their ids start with prefix.
func rows(count int, prefix, tenant string) string {
	reference, hypothesis := "Turn the lights on.", "turn the light on"
	list := make([]utterance, count)
	for i := range list {
		list[i] = utterance{
			ID: fmt.Sprint(prefix, "-", i), Reference: &reference, Hypothesis: &hypothesis,
			Lang: "en", Fields: map[string]string{"tenant": tenant, "model": "v1"},
		}
	}
	return string(must(json.Marshal(list)))
}

func countsOfRows(count uint64) werscore.Counts {
	return werscore.Counts{Hits: 3 * count, Substitutions: count, Utterances: count, WrongUtterances: count}
}
