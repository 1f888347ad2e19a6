package soak

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"

	"github.com/pulumi/pulumi-harness/emulator"
)

const (
	faultRate = 0.1
	webPage   = "<html><body>nginx</body></html>"
	noRoute   = `{"message":"no Route matched with those values"}`
)

var (
	// passing faults must fail no operation.
	passing = []emulator.Fault{
		{AfterWrite: true, Reset: true},
		{Reset: true},
		{Lag: true},
		{Status: 429},
		{Status: 500, Body: `{"message":"oops"}`},
		{AfterWrite: true, Status: 503},
		{Status: 502, Body: webPage},
		{AfterWrite: true, Status: 200},
		{AfterWrite: true, Status: 200, Body: "{}"},
		{AfterWrite: true, Status: 200, Body: `{"data":{"na`},
		{Status: 200, Body: `{"status":"maintenance"}`},
		{Status: 404, Body: noRoute},
		{Status: 503, Body: `{"message":"no healthy upstream"}`},
	}
	// refusals may fail their operation, but must leave state right. One strikes its request however often that is sent.
	refusals = []emulator.Fault{
		{Status: 404, Body: webPage},
		{Status: 404, Body: noRoute},
		{Status: 200, Body: `{"message":"ok"}`},
		{Status: 403, Body: `{"code":"ACCESS_DENIED","message":"Missing permission"}`},
	}
)

func random(seed string) *rand.Rand { return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(seed)))) }

// injectFaults decides from the seed, the request and how often that has come, so the order in which the engine works
// does not matter. Refusals strike only the requests that refusable picks, and none if it is nil.
func injectFaults(server *emulator.Server, seed string, refusable func(emulator.Request) bool) {
	faults := passing
	if refusable != nil {
		faults = slices.Concat(refusals, passing)
	}
	server.ClearFaults()
	share := faultRate / float64(len(faults))
	for index, fault := range faults {
		var mu sync.Mutex
		seen := map[string]int{}
		isRefusal := index < len(faults)-len(passing)
		fault.Match = func(r emulator.Request) bool {
			mu.Lock()
			defer mu.Unlock()
			key := fmt.Sprint(seed, index, r.Method, r.Path, r.Query.Encode(), string(r.Body))
			if !isRefusal {
				seen[key]++
			}
			// A read that lags twice running cannot be told from a deletion.
			if isRefusal && !refusable(r) || fault.Lag && (r.Method != http.MethodGet || seen[key] > 1) {
				return false
			}
			// A fault sees only the requests that those before it let through.
			return random(fmt.Sprint(key, seen[key])).Float64() < share/(1-share*float64(index))
		}
		server.Inject(fault)
	}
}
