package lifecycle

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
)

// clockSkew says how far Harness's clock, and that of a proxy which sets Date, are ahead of ours.
type clockSkew struct {
	harness, proxy time.Duration
	createdBefore  bool // whether the provider has created something before
}

// proxyWriter gives a reply the proxy's Date.
type proxyWriter struct {
	http.ResponseWriter
	ahead time.Duration
}

func (w proxyWriter) WriteHeader(status int) {
	w.Header().Set("Date", time.Now().Add(w.ahead).UTC().Format(http.TimeFormat))
	w.ResponseWriter.WriteHeader(status)
}

// createWithLostReply creates an example whose first reply is lost. With an age, someone else made the same object that long before.
func (skew clockSkew) createWithLostReply(t *testing.T, name string, age time.Duration) (ours State, deletes int, err error) {
	var setBack atomic.Int64
	s := NewStack(t, emulator.Options{Now: func() time.Time { return time.Now().Add(skew.harness - time.Duration(setBack.Load())) }})
	config := s.Prepare(t, name)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.Emulator.ServeHTTP(proxyWriter{w, skew.proxy}, r) }))
	defer proxy.Close()
	provider := s.Connect(t, upstream.New(s.Host()), Doc{"endpoint": proxy.URL + "/gateway"})
	if skew.createdBefore {
		must(provider.Create("harness_platform_organization", Doc{"identifier": "earlier", "name": "earlier"}))
	}
	if age > 0 {
		setBack.Store(int64(age))
		must(s.Create(name, config))
		setBack.Store(0)
	}
	s.Emulator.Inject(replyLost.Fault)
	ours, err = provider.Create(name, config)
	for _, request := range s.Emulator.Requests() {
		if request.Method == http.MethodDelete {
			deletes++
		}
	}
	return ours, deletes, err
}

const (
	typeWithChosenID    = "harness_platform_secret_text"
	typeWithServerID    = "harness_platform_role_assignments"
	typeThatIsRecreated = "harness_platform_token" // only the reply to a create has its value, so a lost one is deleted and made again
)

// runConcurrently runs cases that mostly wait for a clock's tick, without the limit on parallel tests.
func runConcurrently(t *testing.T, cases func(run func(name string, test func(*testing.T)))) {
	var running sync.WaitGroup
	defer running.Wait()
	slots := make(chan struct{}, 6)
	cases(func(name string, test func(*testing.T)) {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(name, test)
		})
	})
}

func TestALostReplyIsRecoveredAtAnyOffset(t *testing.T) {
	var cases []clockSkew
	for _, offset := range []time.Duration{-7 * time.Hour, -2 * time.Minute, -50 * time.Millisecond, 0, 50 * time.Millisecond, 2 * time.Minute, 7 * time.Hour} {
		for _, part := range []time.Duration{0, -300 * time.Millisecond, 600 * time.Millisecond} {
			cases = append(cases, clockSkew{harness: offset + part, proxy: offset + part, createdBefore: part > 0})
		}
	}
	cases = append(cases, clockSkew{proxy: -2 * time.Minute},
		clockSkew{proxy: -2 * time.Minute, createdBefore: true}, clockSkew{proxy: 2 * time.Minute, createdBefore: true})
	runConcurrently(t, func(run func(string, func(*testing.T))) {
		for _, skew := range cases {
			for _, name := range []string{typeWithChosenID, typeWithServerID} {
				run(fmt.Sprintf("%s %v", name, skew), func(t *testing.T) {
					ours, _, err := skew.createWithLostReply(t, name, 0)
					require.NoError(t, err)
					require.True(t, ours.Exists())
				})
			}
		}
	})
}

func TestNothingOlderThanTheRequestIsAdopted(t *testing.T) {
	const lag = 2 * time.Minute
	runConcurrently(t, func(run func(string, func(*testing.T))) {
		check := func(skew clockSkew, name string, age time.Duration) {
			run(fmt.Sprintf("%s %v %v", name, skew, age), func(t *testing.T) {
				ours, deletes, err := skew.createWithLostReply(t, name, age)
				require.ErrorContains(t, err, "import")
				require.False(t, ours.Exists())
				require.Zero(t, deletes)
			})
		}
		for _, skew := range []clockSkew{{}, {proxy: -lag}, {proxy: lag}, {harness: lag, proxy: lag}, {harness: -lag, proxy: -lag}, {harness: lag}} {
			for _, age := range []time.Duration{time.Second, 30 * time.Second, time.Minute} {
				check(skew, typeWithChosenID, age)
			}
		}
		for _, ahead := range []time.Duration{500 * time.Millisecond, 700 * time.Millisecond, 900 * time.Millisecond} {
			check(clockSkew{harness: ahead, proxy: ahead}, typeWithChosenID, 500*time.Millisecond)
		}
		// When Date lags by as much as an object is old, the object looks new. An earlier create reveals the lag.
		// Without one, the provider must at least delete nothing.
		check(clockSkew{proxy: -lag, createdBefore: true}, typeWithChosenID, lag-time.Second/4)
		check(clockSkew{proxy: -lag}, typeThatIsRecreated, lag-time.Second/4)
	})
}

func TestAFastDateMakesNoTwin(t *testing.T) {
	ours, _, err := clockSkew{proxy: 2 * time.Minute}.createWithLostReply(t, "harness_governance_rule", 0)
	require.ErrorContains(t, err, "leave open whether it is older")
	require.False(t, ours.Exists())
}

func TestALostTokenIsMadeAnewOnceTheClockIsKnown(t *testing.T) {
	for _, skew := range []clockSkew{
		{harness: -50 * time.Millisecond, proxy: -50 * time.Millisecond}, {harness: time.Hour, proxy: time.Hour, createdBefore: true},
	} {
		ours, deletes, err := skew.createWithLostReply(t, typeThatIsRecreated, 0)
		require.NoError(t, err)
		require.NotEmpty(t, ours.Values["value"])
		require.Equal(t, 1, deletes)
	}
}
