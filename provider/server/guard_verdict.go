package server

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream"
)

// A verdict is what becomes of the delete of a state entry. The zero value lets it through.
type verdict struct {
	refusal error  // the entry and its objects stay
	spared  []int  // the positions of the objects that stay, although the entry goes
	why     string // why they do
}

func (c claim) String() string { return fmt.Sprintf("%q (%s)", c.URN.Name(), c.URN.Type().Name()) }

func (c claim) holds() bool { return c.Stage == checked || c.Stage == holding }

func (c claim) wants() bool { return c.Stage == wanting || c.Stage == attempted }

func (c claim) has(object upstream.Identity) bool { return slices.ContainsFunc(c.Objects, object.Is) }

// judge decides on the delete of an entry.
func (f *facts) judge(entry claim) (v verdict) {
	for i, object := range entry.Objects {
		holder, isHeld := f.find(func(c claim) bool { return (c.holds() || c.Stage == lookedUp && c.URN == entry.URN) && c.has(object) })
		if isHeld {
			v.spared, v.why = append(v.spared, i), whySpared(entry, holder)
		} else if err := f.whyRefused(entry, object); err != nil {
			return verdict{refusal: err}
		}
	}
	return v
}

func whySpared(entry, holder claim) string {
	switch {
	case holder.URN != entry.URN:
		return fmt.Sprintf("the program still declares the same object, as %s", holder)
	case holder.Stage == lookedUp:
		return "the program now reads the same object"
	}
	return "the object that replaces it is the same one. If the resource has the import option, remove that"
}

// whyRefused returns why an object that no declared resource holds must stay all the same.
func (f *facts) whyRefused(entry claim, object upstream.Identity) error {
	inside, found := f.find(func(c claim) bool { return (c.holds() || c.wants()) && slices.ContainsFunc(c.Objects, object.Holds) })
	if found {
		return fmt.Errorf("it was not deleted, because it holds %s, which the program still declares. "+
			"Move or remove what it holds first. To stop managing it and keep it in Harness, run: pulumi state delete %s",
			inside, shellWord(string(entry.URN)))
	}
	if own := f.claims[entry.URN]; own.Stage == wanting {
		return nil // its replacement deletes first
	}
	successor, found := f.find(func(c claim) bool {
		switch {
		case c.Stage == wanting && f.failed:
			// The engine passed it over. Its inputs lack what the failed resource would have given, such as the scope.
			return slices.ContainsFunc(c.Objects, func(wanted upstream.Identity) bool { return wanted.Kind == object.Kind })
		case c.Stage == wanting && slices.ContainsFunc(c.Had, object.Is):
			return false // a replacement that deletes first, of an entry that it has through an alias
		}
		return c.wants() && c.has(object)
	})
	if found {
		return fmt.Errorf("it was not deleted, because the program declares %s, which may be the same object and was not made. "+
			"If the resource was renamed, give it the old name in `aliases`. "+
			"If the object is to be made anew, run once without the new resource", successor)
	}
	return nil
}

// lost returns an error if the run has already deleted an entry's object, or what held it. A replacement that deletes
// first comes before the engine has named all that the program declares, so the guard cannot always prevent that.
func (f *facts) lost(entry claim) error {
	for _, gone := range f.deleted {
		for _, object := range gone.Objects {
			if entry.has(object) || slices.ContainsFunc(entry.Objects, object.Holds) {
				return fmt.Errorf("this run deleted %s to replace it, and this resource's object may have gone with it. "+
					"Run `pulumi up --refresh` to make it again", gone)
			}
		}
	}
	return nil
}
