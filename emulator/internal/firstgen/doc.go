// Package firstgen emulates the FirstGen GraphQL and config-as-code APIs.
package firstgen
