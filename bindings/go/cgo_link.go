//go:build cgo && !werscore_wasm

package werscore

// In a release, scripts/packages/go replaces this file by one that links the module's own library.
//
// --static adds the system libraries that a static link needs; an ordinary link stays dynamic.
// The variable does nothing, but Go prints it when pkg-config fails.

// #cgo pkg-config: --static "--define-variable=if_missing=install the werscore C library and set PKG_CONFIG_PATH as docs/tutorial.md says" werscore
import "C"
