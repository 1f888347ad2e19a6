// Package featureflags emulates the Feature Flags API.
package featureflags
