// Package idp emulates the Internal Developer Portal API.
package idp
