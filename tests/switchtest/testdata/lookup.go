package main

import (
	"errors"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// program makes the calls that pulumi-harness 0.16.0's Go SDK makes for a resource and for a plain lookup of it.
func program(ctx *pulumi.Context) error {
	version := pulumi.Version("0.16.0")
	var token pulumi.CustomResourceState
	inputs := pulumi.Map{"name": pulumi.String("ci"), "accountId": pulumi.String("emulated"), "orgId": pulumi.String("default")}
	if err := ctx.RegisterResource("harness:platform/delegatetoken:Delegatetoken", "ci", inputs, &token, version); err != nil {
		return err
	}
	ctx.Export("found", token.ID().ApplyT(func(pulumi.ID) (bool, error) {
		var found struct {
			Value string `pulumi:"value"`
		}
		arguments := map[string]any{"name": "ci", "accountId": "emulated", "orgId": "default"}
		if err := ctx.Invoke("harness:platform/getDelegatetoken:getDelegatetoken", arguments, &found, version); err != nil {
			return false, err
		}
		if found.Value == "" {
			return false, errors.New("the lookup gave no credential")
		}
		return true, nil
	}))
	return nil
}
