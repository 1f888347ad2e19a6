// Package iacm declares the resources of Infrastructure as Code Management.
package iacm
