// Package featureflags declares the resources of the Feature Flags module.
package featureflags
