// Package dashboard emulates the dashboards API.
package dashboard
