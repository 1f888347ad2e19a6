// Package cv declares monitored services, objectives and their notification rules.
package cv
