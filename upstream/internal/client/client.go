// Package client is the one HTTP client behind every resource: keys, retries, pacing, paging and error messages.
package client

import (
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// Settings say where Harness is, who calls it, and how patiently.
type Settings struct {
	Endpoint, FMEEndpoint  string
	AccountID              string
	PlatformAPIKey, APIKey string
	MaxRetries             int
	RetryWait              time.Duration // the first wait; later ones double, up to maxWaitFactor times this
	RequestTimeout         time.Duration
	RequestsPerMinute      int // 0 sets no pace of our own
}

// Client is safe for concurrent use.
type Client struct {
	Settings Settings
	Host     Host

	http     *http.Client
	pace     *rate.Limiter
	throttle *throttle
	skew     atomic.Int64 // the server's clock less ours, in nanoseconds
}

// idleConnections lets every operation of a highly parallel update keep its connection.
const idleConnections = 512

// New makes a client. It obeys the proxy variables and the system's certificate settings.
func New(settings Settings, host Host) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = idleConnections, idleConnections
	c := &Client{Settings: settings, Host: host, pace: rate.NewLimiter(rate.Inf, 1)}
	c.http = &http.Client{Transport: transport, CheckRedirect: sameOriginReadsOnly}
	c.throttle = newThrottle(c.newWaits())
	if settings.RequestsPerMinute > 0 {
		c.pace.SetLimit(rate.Limit(float64(settings.RequestsPerMinute) / 60))
	}
	return c
}

// sameOriginReadsOnly keeps the key on its host, and keeps a redirect from turning a write into a read.
func sameOriginReadsOnly(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	if first.Method != http.MethodGet || next.URL.Host != first.URL.Host || next.URL.Scheme != first.URL.Scheme || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

// credentials returns the key that a family takes, or an error that names the missing setting.
func (c *Client) credentials(family *Family) (string, error) {
	key := c.Settings.PlatformAPIKey
	if family.FirstGen {
		key = c.Settings.APIKey
	}
	switch {
	case key == "":
		return "", errors.New("no API key is set: set " + family.keySetting())
	case c.Settings.AccountID == "":
		return "", errors.New("the API key does not name its account: set harness:accountId or HARNESS_ACCOUNT_ID")
	}
	return key, nil
}

// ServerTime returns what the server's clock showed at a moment of ours, as far as its Date headers tell.
func (c *Client) ServerTime(moment time.Time) time.Time {
	return moment.Add(time.Duration(c.skew.Load()))
}

// readClock takes the clocks to agree unless a reply's date, which has whole seconds, shows that they do not.
func (c *Client) readClock(header http.Header, sent time.Time) {
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return
	}
	var skew time.Duration
	if now := time.Now(); date.After(now) || date.Before(sent.Truncate(time.Second)) {
		skew = date.Sub(now)
	}
	c.skew.Store(int64(skew))
}
