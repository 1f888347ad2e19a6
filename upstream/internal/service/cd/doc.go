// Package cd declares services, environments, infrastructures, overrides and the rest of Continuous Delivery.
package cd
