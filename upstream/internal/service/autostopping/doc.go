// Package autostopping declares AutoStopping rules, proxies and schedules, and the cluster orchestrator.
package autostopping
