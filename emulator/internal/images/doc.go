// Package images emulates the execution-config routes of CI, IaCM and the Internal Developer Portal.
package images
