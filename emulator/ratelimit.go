package emulator

import "time"

// window counts one key's requests in one minute. A key's first request starts its first window.
type window struct {
	start    time.Time
	requests int
}

func (s *Server) admit(key string) bool {
	if s.options.RequestsPerMinute == 0 {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.options.Now()
	w, seen := s.windows[key]
	if !seen {
		w.start = now
	}
	if passed := now.Sub(w.start).Truncate(time.Minute); passed > 0 {
		w = window{start: w.start.Add(passed)}
	}
	w.requests++
	s.windows[key] = w
	return w.requests <= s.options.RequestsPerMinute
}
