// Package ccm emulates the Cloud Cost Management and AutoStopping APIs.
package ccm
