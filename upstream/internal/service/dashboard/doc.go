// Package dashboard declares dashboards and their folders.
package dashboard
