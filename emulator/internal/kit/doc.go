// Package kit is what the emulator's routes are made of.
//
// To add routes, put a file in the package of their API area and register them in its init function.
// A [Family] says how an API reads its scope, wraps replies, reports errors and pages; copy a ready one
// ([NG], [Rest], [V1], [GRPC], [Goa], [Plain], [GraphQL]) and change what differs. A [Collection] declares a
// regular resource:
//
//	var variables = &kit.Collection{
//		Family: kit.NG, Kind: "variable", Wrapper: "variable",
//		Path:     "/ng/api/variables",
//		Routes:   kit.Routes{Update: "PUT /ng/api/variables"},
//		OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
//		Required: []string{"name", "spec.fixedValue"},
//		Prepare:  kit.CheckIdentifier,
//	}
//
//	func init() { variables.Serve() }
//
// An odd route is a plain [Handler], given to [Family.Handle] or [Family.HandleGraphQL]. It can build on a collection's
// Find, Insert, Replace, Render and Unpaged, on [WithRecord] and [ReplyWith], or use the [Store] directly.
// [Timestamps] puts an object's times in a reply.
//
// Handlers run one at a time, after the key was checked and the fields that package shapes lacks for the route were dropped.
// There is no rollback, so they check first and write last. [Seed] adds the objects that Harness itself provides.
package kit
