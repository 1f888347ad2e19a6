// Package cv emulates the API for monitored services and SLOs.
package cv
