// Package api has the test that holds the module to api.txt, the record of
// everything that users may rely on. See docs/compatibility.md.
package api
