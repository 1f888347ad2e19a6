package main

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
)

// exchange is a request and its reply.
type exchange struct {
	step, method, path string
	query              url.Values
	request, reply     leaves
	status             int
	refused            bool // by the guard, so it was not sent
}

// relay is a loopback proxy, the provider's only way to a server. It applies the guard, and records each exchange.
type relay struct {
	*httptest.Server
	mu        sync.Mutex
	guard     guard
	exchanges []exchange
}

func startRelay(server *url.URL, org string) *relay {
	r := &relay{guard: guard{org: org, owned: map[string]bool{}}}
	proxy := &httputil.ReverseProxy{
		Rewrite: func(request *httputil.ProxyRequest) {
			request.SetURL(&url.URL{Scheme: server.Scheme, Host: server.Host})
			request.Out.Header.Del("Accept-Encoding") // the transport then unpacks the reply
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			fail(w, http.StatusBadGateway, "no reply: "+err.Error())
		},
	}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		request.Body = io.NopCloser(bytes.NewReader(body))
		e := exchange{method: request.Method, path: request.URL.Path, query: request.URL.Query(), request: flatten(body)}

		r.mu.Lock()
		defer r.mu.Unlock()
		defer func() { r.exchanges = append(r.exchanges, e) }() // the proxy panics on a reply that breaks off
		reply := httptest.NewRecorder()
		if e.refused = !r.guard.allows(e); e.refused {
			fail(reply, http.StatusBadRequest, "the live check refuses a write outside its scratch organization")
		} else {
			proxy.ServeHTTP(reply, request)
		}
		e.status, e.reply = reply.Code, flatten(reply.Body.Bytes())
		r.guard.learn(e)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes())
	}))
	return r
}

func fail(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"message": message})
}

// take returns the exchanges since it was last called.
func (r *relay) take() (taken []exchange) {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken, r.exchanges = r.exchanges, nil
	return taken
}
