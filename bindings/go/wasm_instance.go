//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// An instance is a running copy of the library with a memory of its own. It has no threads, so one
// goroutine uses it at a time.
type instance struct {
	module     api.Module
	memory     *memory
	functions  map[string]api.Function
	parameters [16]uint64
	stackStart uint64
	trapped    bool

	// Addresses in memory.
	slots uint32 // where a call puts its error and its result
	frame block  // where its arguments are copied to
	self  uint32 // the object that the current visit is to
	job   uint32 // the current visit's werscore_job, or 0

	seat *seat // nil for a spare
}

type block struct{ address, size uint32 }

// The parts of instance.slots. The largest result is werscore_batch_arrays.
const (
	errorSlot  = 0
	resultSlot = 8
	slotsSize  = resultSlot + 72
)

// A memory never shrinks, so an instance that has grown past this is not used again.
const maxReusedBytes = 32 << 20

// spares holds instances that have no objects, until the collector takes them.
var spares sync.Pool

// spareInstance returns an instance that has no objects.
func spareInstance() (*instance, error) {
	if in, found := spares.Get().(*instance); found {
		return in, nil
	}
	p, err := compiled()
	if err != nil {
		return nil, err
	}
	in := &instance{memory: new(memory), functions: map[string]api.Function{}}
	ctx := experimental.WithMemoryAllocator(context.Background(), in.memory)
	if in.module, err = p.runtime.InstantiateModule(ctx, p.code, wazero.NewModuleConfig().WithName("")); err != nil {
		return nil, newError(ErrInternal, "the WebAssembly module does not start: %v", err)
	}
	// The runtime holds on to a module until it is closed.
	runtime.AddCleanup(in, closeModule, in.module)
	in.stackStart = in.stackPointer().Get()
	err = in.run(unwatched, func(in *instance) (err error) {
		in.invoke("werscore_wasm_seed", rand.Uint64()) // for its hash tables
		in.slots, err = in.allocate(slotsSize)
		return err
	})
	return result(in, err)
}

func closeModule(module api.Module) { module.Close(context.Background()) }

// isWorn says whether a new instance would serve better. A trap leaks what its call had allocated.
func (in *instance) isWorn() bool { return in.trapped || len(in.memory.bytes) > maxReusedBytes }

// retire gives up an instance. Unless it is worn, its objects must have been freed.
func (in *instance) retire() {
	in.seat = nil
	if in.isWorn() {
		closeModule(in.module)
	} else {
		spares.Put(in)
	}
}

func (in *instance) stackPointer() api.MutableGlobal {
	return in.module.ExportedGlobal("__stack_pointer").(api.MutableGlobal)
}

// A trap is the panic that leads from invoke to run, past code that would read garbage.
type trap struct{ err error }

// run lets do invoke functions under a job, and turns a trap in any of them into its error.
func (in *instance) run(j job, do func(*instance) error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case trap:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	if in.job = 0; j.watcher != nil {
		in.job = uint32(in.invoke("werscore_job_new"))
		defer in.invoke("werscore_job_free", uint64(in.job))
		j.attach(in.memory, in.job)
		defer j.detach()
	}
	return do(in)
}

// invoke calls an export with plain numbers, inside run.
func (in *instance) invoke(name string, parameters ...uint64) uint64 {
	function, found := in.functions[name]
	if !found {
		if function = in.module.ExportedFunction(name); function == nil {
			panic(trap{newError(ErrInternal, "the WebAssembly module lacks %s: build it again", name)})
		}
		in.functions[name] = function
	}
	copy(in.parameters[:], parameters)
	if err := function.CallWithStack(context.Background(), in.parameters[:]); err != nil {
		in.trapped = true
		in.stackPointer().Set(in.stackStart)
		cause, _, _ := strings.Cut(err.Error(), "\n")
		panic(trap{newError(ErrInternal, "%s: %s", name, cause)})
	}
	return in.parameters[0]
}

// free frees an object outside a visit. A trap only wears the instance out.
func (in *instance) free(name string, object uint32) {
	in.run(unwatched, func(in *instance) error {
		in.invoke(name, uint64(object))
		return nil
	})
}
