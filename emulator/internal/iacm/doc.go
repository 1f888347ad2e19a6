// Package iacm emulates the Infrastructure as Code Management API.
package iacm
