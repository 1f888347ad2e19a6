// Package fme emulates the Feature Management and Experimentation API.
package fme
