// Package firstgen declares the resources of Harness FirstGen.
package firstgen
