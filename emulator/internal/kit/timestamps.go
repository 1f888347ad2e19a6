package kit

import (
	"strconv"
	"time"
)

// Timestamps says how an API's replies give the times of an object's creation and last update.
type Timestamps struct {
	Created, Updated string              // the names of the fields; Updated is "" where the API has none
	Format           func(time.Time) any // nil for a number of Unix milliseconds
}

// Add puts an object's times in a reply, and returns the reply.
func (t Timestamps) Add(reply Doc, r *Record) Doc {
	for field, milliseconds := range map[string]int64{t.Created: r.CreatedAt, t.Updated: r.UpdatedAt} {
		switch {
		case field == "":
		case t.Format == nil:
			reply[field] = milliseconds
		default:
			reply[field] = t.Format(time.UnixMilli(milliseconds).UTC())
		}
	}
	return reply
}

// Reply is a Collection.Reply that gives the object with its times.
func (t Timestamps) Reply(_ *Call, r *Record) any { return t.Add(r.Data, r) }

// The timestamps that several APIs share.
var (
	CreatedAndUpdated = Timestamps{Created: "created", Updated: "updated"}
	CreatedAtAsDate   = Timestamps{Created: "created_at", Format: InLayout("2006-01-02T15:04:05.000Z")}
	GitOpsTimestamps  = Timestamps{Created: "createdAt", Updated: "lastModifiedAt", Format: InLayout(time.RFC3339Nano)}
)

// InLayout is the Timestamps.Format of a layout of the time package.
func InLayout(layout string) func(time.Time) any {
	return func(t time.Time) any { return t.Format(layout) }
}

// MillisecondsAsText is the Timestamps.Format of Unix milliseconds in a string.
func MillisecondsAsText(t time.Time) any { return strconv.FormatInt(t.UnixMilli(), 10) }
