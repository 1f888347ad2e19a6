// Package notification emulates the API for notification channels, rules and templates.
package notification
