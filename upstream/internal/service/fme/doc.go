// Package fme declares the resources of Feature Management and Experimentation.
package fme
