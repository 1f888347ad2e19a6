package emulator

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// Request is a request that the server received.
type Request struct {
	Method string
	Path   string // decoded, without /gateway
	Query  url.Values
	Header http.Header // without the API key
	Body   []byte
	Status int  // of the reply; 0 if there was none, and in Fault.Match
	Write  bool // it changed the stored objects; false in Fault.Match
}

// Requests returns the requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// UnknownRoutes returns "METHOD /path" for each request that got 501 because the emulator lacks its route.
func (s *Server) UnknownRoutes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.unknown)
}

// UnknownFields returns "METHOD /path: dotted.key" for each key that was dropped from a JSON body because Harness's model lacks it.
func (s *Server) UnknownFields() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.dropped)
}

func (s *Server) record(request Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = appendCapped(s.requests, request, s.options.MaxRequests)
	if s.options.Log == nil {
		return
	}
	status := "---"
	if request.Status != 0 {
		status = strconv.Itoa(request.Status)
	}
	path := url.URL{Path: request.Path}
	_, _ = fmt.Fprintln(s.options.Log, s.options.Now().Format("15:04:05.000"), status, request.Method, path.EscapedPath())
}

// appendCapped appends an item, and drops the oldest when there are more than limit.
func appendCapped[T any](items []T, item T, limit int) []T {
	if limit > 0 && len(items) == limit {
		items = slices.Delete(items, 0, 1)
	}
	return append(items, item)
}
