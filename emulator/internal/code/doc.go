// Package code emulates the Code Repository API.
package code
