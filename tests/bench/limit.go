package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"github.com/felixge/httpsnoop"
	"golang.org/x/sync/errgroup"

	"github.com/pulumi/pulumi-harness/emulator"
)

const (
	requestsPerMinute = 400
	leastSeconds      = 60 * ((resources - 1) / requestsPerMinute)
)

// refusals counts the 429s that a client could have avoided: not those in flight when a window's first one was answered.
type refusals struct {
	http.Handler
	mu      sync.Mutex
	began   time.Time
	firsts  map[time.Duration]time.Time // by window
	counted float64
}

func (r *refusals) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	arrived := time.Now()
	status := httpsnoop.CaptureMetrics(r.Handler, w, request).Code
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.began.IsZero() {
		r.began = arrived
	}
	if status != http.StatusTooManyRequests {
		return
	}
	window := arrived.Sub(r.began).Truncate(time.Minute)
	if first, seen := r.firsts[window]; !seen {
		r.firsts[window] = time.Now()
		r.counted++
	} else if arrived.After(first) {
		r.counted++
	}
}

// createLimited shares the creates among some stacks that have one key.
func createLimited(path string, stacks int) (seconds, refused float64) {
	server := must(emulator.New(emulator.Options{Latency: latency, RequestsPerMinute: requestsPerMinute}))
	counter := &refusals{Handler: server, firsts: map[time.Duration]time.Time{}}
	front := httptest.NewServer(counter)
	defer front.Close()
	var group errgroup.Group
	began := time.Now()
	for stack := range stacks {
		p := launch(path, append(server.Env(), "HARNESS_ENDPOINT="+front.URL+"/gateway"))
		defer p.stop()
		group.Go(func() error { return p.configure().create(fmt.Sprint("s", stack, "p"), resources/stacks, parallel) })
	}
	check(group.Wait())
	requireProjects(server, resources)
	return time.Since(began).Seconds(), counter.counted
}

// measureLimit makes its runs side by side, a few seconds apart, because each spends most of its time waiting.
func measureLimit() []row {
	seconds, refused, shared := figures{floor: leastSeconds}, figures{}, figures{}
	var (
		runs sync.WaitGroup
		mu   sync.Mutex
	)
	start := func(subject string, stacks int, seconds, refused figures) {
		runs.Go(func() {
			took, count := createLimited(plugins[subject], stacks)
			mu.Lock()
			defer mu.Unlock()
			seconds[subject], refused[subject] = took, count
		})
		time.Sleep(10 * time.Second)
	}
	start(ours, 1, seconds, refused)
	start(ours, 2, shared, figures{})
	if plugins[peer] != "" {
		start(peer, 1, seconds, refused)
	}
	runs.Wait()
	return []row{
		{what: "1,000 creates under 400 requests a minute", unit: "s", figures: seconds, timesFloor: 1.1},
		{what: "Requests refused meanwhile", figures: refused, atMost: 25},
		{what: "The same creates by two stacks that share the key", unit: "s", figures: shared},
	}
}
