// Package governance declares cloud asset governance.
package governance
