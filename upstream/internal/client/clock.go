package client

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// offsets is a range in which Harness's clock less ours lay at some moment. The zero value knows nothing.
type offsets struct {
	least, most time.Duration
	at          time.Time
}

// offsetsOf reads a time that was stamped, and cut to a precision, between two moments of ours.
func offsetsOf(stamp time.Time, precision time.Duration, sent, received time.Time) offsets {
	return offsets{stamp.Sub(received), stamp.Add(precision).Sub(sent), received}
}

// maxDrift is how fast two clocks may move apart: one part in this many.
const maxDrift = 10_000

func (o offsets) known() bool { return !o.at.IsZero() }

// aged widens the range by what the clocks may have drifted since.
func (o offsets) aged() offsets {
	if !o.known() {
		return o
	}
	now := time.Now()
	drift := now.Sub(o.at) / maxDrift
	return offsets{o.least - drift, o.most + drift, now}
}

func (o offsets) intersect(other offsets) (both offsets, overlap bool) {
	both = offsets{max(o.least, other.least), min(o.most, other.most), o.at}
	return both, o.known() && other.known() && both.least <= both.most
}

// nearOurs reports whether the range fits a clock that is set as ours is.
func (o offsets) nearOurs() bool { return o.least <= clockSlack && o.most >= -clockSlack }

const (
	// clockSlack is how far clocks that are kept right may differ, and how stale a cached Date may be.
	clockSlack = time.Second
	// jitter is how much later than planned a request may arrive.
	jitter = 50 * time.Millisecond
	// lateWrite is how long after its reply was lost a write may still be applied and count as ours.
	lateWrite = 5 * time.Second
	// maxLooks bounds the requests that narrow the offset for one object.
	maxLooks = 5
)

// Clock relates our time to Harness's. It has two witnesses: Date headers, which have whole seconds and may be a proxy's,
// and the creation times in replies to our own creates, which are Harness's but which not every run has.
type Clock struct {
	mu             sync.Mutex
	dated, created offsets
	roundTrip      time.Duration // of the latest dated reply
}

func (c *Clock) noteDate(header http.Header, sent, received time.Time) {
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := offsetsOf(date, time.Second, sent, received)
	if both, overlap := latest.intersect(c.dated.aged()); overlap {
		latest = both
	}
	c.dated, c.roundTrip = latest, received.Sub(sent)
}

// NoteCreation learns from the creation time in the reply to a create that was sent at a moment of ours.
func (c *Clock) NoteCreation(created time.Time, precision time.Duration, sent time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A create that took over an older object makes the clock seem slow, so the fastest reading is kept.
	if latest := offsetsOf(created, precision, sent, time.Now()); !c.created.known() || latest.least > c.created.aged().least {
		c.created = latest
	}
}

// estimate returns the best range, and whether it rests on more than a Date that disagrees with our clock.
func (c *Clock) estimate() (best offsets, corroborated bool, roundTrip time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	dated, created := c.dated.aged(), c.created.aged()
	if both, overlap := dated.intersect(created); overlap {
		return both, true, c.roundTrip
	}
	if created.known() && (!dated.known() || created.least > dated.most || created.nearOurs()) {
		return created, true, c.roundTrip
	}
	return dated, dated.nearOurs(), c.roundTrip
}

// Corroborated reports whether Harness's time is known from more than a Date header that disagrees with our clock.
func (c *Clock) Corroborated() bool {
	_, corroborated, _ := c.estimate()
	return corroborated
}

// Earliest returns the earliest time that Harness's clock showed at a moment of ours, by either witness or by our own clock.
func (c *Clock) Earliest(moment time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return moment.Add(min(c.dated.aged().least, c.created.aged().least, 0))
}

// Flight is the span of our time from the first attempt at a write to the end of the last.
type Flight struct{ Began, Ended time.Time }

// Timing places a creation time against a Flight.
type Timing int

// The timings.
const (
	Unclear Timing = iota
	Before
	During
)

// Place tells whether Harness stamped a creation time during a flight. Where whole seconds cannot tell,
// it calls look, which must send Harness a request, just before the tick that decides.
func (c *Clock) Place(ctx context.Context, created time.Time, precision time.Duration, flight Flight, look func()) Timing {
	// The stamp lies in the flight at just the offsets from lowest to highest.
	highest := created.Add(precision).Sub(flight.Began)
	lowest := created.Sub(flight.Ended) - min(time.Since(flight.Ended), lateWrite) - clockSlack
	byOurClock := lowest <= 0 && 0 < highest
	for looks := 0; ; looks++ {
		offset, corroborated, roundTrip := c.estimate()
		margin := roundTrip + jitter
		switch {
		case offset.least >= highest && (corroborated || !byOurClock):
			return Before
		case offset.least >= highest:
			return Unclear // Date may be a fast proxy's
		case offset.most < lowest && !corroborated && byOurClock:
			return During // Date is slow: it has not yet reached a time that Harness has stamped
		case offset.most < lowest:
			return Unclear
		case offset.most <= highest+margin:
			return During
		case looks == maxLooks:
			return Unclear
		}
		// If Date has not ticked by then, the offset is below this one. If it has, it is above highest.
		then := time.Now().Add(highest + margin)
		if Sleep(ctx, then.Truncate(time.Second).Add(time.Second).Sub(then)) != nil {
			return Unclear
		}
		look()
	}
}
