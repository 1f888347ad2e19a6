// Package images declares the container images with which Harness runs its own steps.
package images
