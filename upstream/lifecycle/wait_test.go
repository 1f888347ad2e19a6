package lifecycle

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestSleepWaitsOrRefusesAtOnce(t *testing.T) {
	const name, pause = "harness_time_sleep", 30 * time.Millisecond
	s := NewStack(t, StoppedClock())
	began := time.Now()
	state := must(s.Create(name, Doc{"create_duration": pause.String(), "destroy_duration": pause.String()}))
	created := time.Since(began)
	if must(s.Delete(state)); created < pause || time.Since(began)-created < pause {
		t.Errorf("the create took %v, and both %v", created, time.Since(began))
	}
	if state, err := s.Create(name, Doc{"create_duration": "2h"}); state.Exists() || !strings.Contains(fmt.Sprint(err), "limit of 20m") {
		t.Errorf("a wait past the limit gives %v", err)
	}
}
