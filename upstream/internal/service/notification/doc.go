// Package notification declares notification channels, rules and template sets.
package notification
