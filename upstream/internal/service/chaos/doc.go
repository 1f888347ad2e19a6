// Package chaos declares Chaos Engineering's resources and service discovery.
package chaos
