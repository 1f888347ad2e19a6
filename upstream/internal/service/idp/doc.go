// Package idp declares the resources of the Internal Developer Portal.
package idp
