// Package dbops emulates the Database DevOps API.
package dbops
