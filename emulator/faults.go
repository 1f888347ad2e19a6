package emulator

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// Fault makes chosen requests fail. It fails them by the first of Hang, Reset and Lag that is set, or else
// answers with Status, Header and Body.
type Fault struct {
	Match      func(Request) bool // nil matches all; it may be called concurrently, and may call the Server
	Skip       int                // matching requests to let through first
	Times      int                // how often to fire; 0 for always
	AfterWrite bool               // apply the request first, then fail

	Hang  bool // until the client leaves or the server closes
	Reset bool // drop the connection
	Lag   bool // answer with the route's own not-found reply

	Status int // if 0, then 200 with a Body and 500 without
	Header http.Header
	Body   string
}

type injected struct {
	Fault
	matched int
}

// Inject adds a fault. A request meets faults in the order of their injection, until one fires.
func (s *Server) Inject(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &injected{Fault: fault})
}

// ClearFaults removes every fault.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

// FaultsFired is the number of requests that faults have failed since the server was made.
func (s *Server) FaultsFired() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fired
}

func (s *Server) fire(request Request) (Fault, bool) {
	s.mu.Lock()
	faults := slices.Clone(s.faults)
	s.mu.Unlock()
	for _, fault := range faults {
		if (fault.Match == nil || fault.Match(request)) && s.due(fault) {
			return fault.Fault, true
		}
	}
	return Fault{}, false
}

func (s *Server) due(fault *injected) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	fault.matched++
	if fault.matched <= fault.Skip || fault.Times > 0 && fault.matched > fault.Skip+fault.Times {
		return false
	}
	s.fired++
	return true
}

func (f Fault) response(exchange *kit.Exchange) kit.Response {
	switch {
	case f.Hang || f.Reset:
		return kit.Response{}
	case f.Lag:
		return exchange.NotFound()
	}
	response := kit.Response{Status: cmp.Or(f.Status, http.StatusOK), Header: http.Header{}, Body: []byte(f.Body)}
	if f.Status == 0 && f.Body == "" {
		response.Status = http.StatusInternalServerError
	}
	if json.Valid(response.Body) {
		response.Header.Set("Content-Type", "application/json")
	}
	for name, values := range f.Header {
		response.Header[http.CanonicalHeaderKey(name)] = values
	}
	return response
}
