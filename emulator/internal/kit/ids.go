package kit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
)

// Next counts from 1 for each kind. Server-made IDs come from it, so equal runs give equal IDs.
func (s *Store) Next(kind string) int {
	s.Counters[kind]++
	return s.Counters[kind]
}

func nextHex(s *Store, kind string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", kind, s.Next(kind)))
	return hex.EncodeToString(sum[:])
}

// UID makes an ID of 22 characters, as Harness's Java services do.
func UID(s *Store, kind string) string { return "e" + nextHex(s, kind)[:21] }

// UUID makes an ID in the form of a version 4 UUID.
func UUID(s *Store, kind string) string {
	h := nextHex(s, kind)
	return h[:8] + "-" + h[8:12] + "-4" + h[13:16] + "-8" + h[17:20] + "-" + h[20:32]
}

// Serial makes the IDs 1, 2, 3 and so on. A collection stores them in the document as numbers.
func Serial(s *Store, kind string) string { return fmt.Sprint(s.Next(kind)) }

var identifier = regexp.MustCompile(`^[a-zA-Z_][0-9a-zA-Z_$]{0,127}$`)

// CheckIdentifier is a Collection.Prepare that applies the platform's rule for identifiers.
func CheckIdentifier(_ *Call, r, _ *Record) error {
	if !identifier.MatchString(r.ID) {
		return Invalid("identifier [%s] must match %s", r.ID, identifier)
	}
	return nil
}
