// Package cd emulates the delivery API: services, environments, infrastructures and their like.
package cd
