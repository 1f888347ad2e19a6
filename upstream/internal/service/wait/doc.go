// Package wait declares a pause between resources.
package wait
