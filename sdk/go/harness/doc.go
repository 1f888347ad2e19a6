// Manages Harness with Pulumi. An independent project, not affiliated with Harness or Pulumi.
package harness
