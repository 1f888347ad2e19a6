// Package filter declares the saved filters of each module.
package filter
