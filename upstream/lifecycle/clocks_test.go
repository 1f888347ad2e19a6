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

// clocks says how far Harness's clock, and that of a proxy which sets Date, are ahead of ours.
type clocks struct {
	harness, proxy time.Duration
	warm           bool // whether the provider has created something before
}

// redated gives a reply the proxy's Date.
type redated struct {
	http.ResponseWriter
	ahead time.Duration
}

func (w redated) WriteHeader(status int) {
	w.Header().Set("Date", time.Now().Add(w.ahead).UTC().Format(http.TimeFormat))
	w.ResponseWriter.WriteHeader(status)
}

// loseReply creates an example whose first reply is lost. With an age, someone else made the same object that long before.
func (k clocks) loseReply(t *testing.T, name string, age time.Duration) (ours State, deletes int, err error) {
	var setBack atomic.Int64
	s := NewStack(t, emulator.Options{Now: func() time.Time { return time.Now().Add(k.harness - time.Duration(setBack.Load())) }})
	config := s.Prepare(t, name)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.Emulator.ServeHTTP(redated{w, k.proxy}, r) }))
	defer proxy.Close()
	provider := s.Connect(t, upstream.New(s.Host()), Doc{"endpoint": proxy.URL + "/gateway"})
	if k.warm {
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
	namedByUs      = "harness_platform_secret_text"
	namedByHarness = "harness_platform_role_assignments"
	madeAnew       = "harness_platform_token"
)

// together runs cases that mostly wait for a clock's tick, without the limit on parallel tests.
func together(t *testing.T, cases func(run func(name string, test func(*testing.T)))) {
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
	var cases []clocks
	for _, offset := range []time.Duration{-7 * time.Hour, -2 * time.Minute, -50 * time.Millisecond, 0, 50 * time.Millisecond, 2 * time.Minute, 7 * time.Hour} {
		for _, part := range []time.Duration{0, -300 * time.Millisecond, 600 * time.Millisecond} {
			cases = append(cases, clocks{harness: offset + part, proxy: offset + part, warm: part > 0})
		}
	}
	cases = append(cases, clocks{proxy: -2 * time.Minute}, clocks{proxy: -2 * time.Minute, warm: true}, clocks{proxy: 2 * time.Minute, warm: true})
	together(t, func(run func(string, func(*testing.T))) {
		for _, k := range cases {
			for _, name := range []string{namedByUs, namedByHarness} {
				run(fmt.Sprintf("%s %v", name, k), func(t *testing.T) {
					ours, _, err := k.loseReply(t, name, 0)
					require.NoError(t, err)
					require.True(t, ours.Exists())
				})
			}
		}
	})
}

func TestNothingOlderThanTheRequestIsAdopted(t *testing.T) {
	const lag = 2 * time.Minute
	together(t, func(run func(string, func(*testing.T))) {
		check := func(k clocks, name string, age time.Duration) {
			run(fmt.Sprintf("%s %v %v", name, k, age), func(t *testing.T) {
				ours, deletes, err := k.loseReply(t, name, age)
				require.ErrorContains(t, err, "import")
				require.False(t, ours.Exists())
				require.Zero(t, deletes)
			})
		}
		for _, k := range []clocks{{}, {proxy: -lag}, {proxy: lag}, {harness: lag, proxy: lag}, {harness: -lag, proxy: -lag}, {harness: lag}} {
			for _, age := range []time.Duration{time.Second, 30 * time.Second, time.Minute} {
				check(k, namedByUs, age)
			}
		}
		for _, ahead := range []time.Duration{500 * time.Millisecond, 700 * time.Millisecond, 900 * time.Millisecond} {
			check(clocks{harness: ahead, proxy: ahead}, namedByUs, 500*time.Millisecond)
		}
		// An object as old as Date is slow looks new. An earlier create shows that up, and without one nothing is deleted.
		check(clocks{proxy: -lag, warm: true}, namedByUs, lag-time.Second/4)
		check(clocks{proxy: -lag}, madeAnew, lag-time.Second/4)
	})
}

func TestAFastDateMakesNoTwin(t *testing.T) {
	ours, _, err := clocks{proxy: 2 * time.Minute}.loseReply(t, "harness_governance_rule", 0)
	require.ErrorContains(t, err, "leave open whether it is older")
	require.False(t, ours.Exists())
}

func TestALostTokenIsMadeAnewOnceTheClockIsKnown(t *testing.T) {
	for _, k := range []clocks{{harness: -50 * time.Millisecond, proxy: -50 * time.Millisecond}, {harness: time.Hour, proxy: time.Hour, warm: true}} {
		ours, deletes, err := k.loseReply(t, madeAnew, 0)
		require.NoError(t, err)
		require.NotEmpty(t, ours.Values["value"])
		require.Equal(t, 1, deletes)
	}
}
