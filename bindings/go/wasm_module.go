//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"embed"
	"encoding/binary"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
)

// The folder is embedded and not the file, so that a checkout without it can say what to do.
//
//go:embed wasm
var embedded embed.FS

// One page short of 4 GiB, so that the size of a memory fits in 32 bits.
const maxPages = 1<<16 - 1

// A program is the library as machine code, of which any number of instances can be made.
type program struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// compiled gives the process's one program, which its first caller compiles.
var compiled = sync.OnceValues(func() (program, error) {
	module, err := embedded.ReadFile("wasm/werscore.wasm")
	if err != nil {
		return program{}, newError(ErrInternal, "this program was built without cgo, from a checkout that has no "+
			"WebAssembly module: run scripts/wasm/build, copy target/wasm/werscore.wasm to bindings/go/wasm, "+
			"and build again; or use a released module, as docs/languages/go.md says")
	}
	// Arrays are copied to and from an instance byte for byte.
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return program{}, newError(ErrInternal, "a big-endian CPU needs cgo and the C library")
	}
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	p := program{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithMemoryLimitPages(maxPages))}
	if p.code, err = p.runtime.CompileModule(ctx, module); err != nil {
		return program{}, newError(ErrInternal, "the WebAssembly module does not compile: %v", err)
	}
	return p, nil
})
