// Has Go's runtime write a CPU profile and a heap profile into the working folder.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/pprof"
	"time"
)

var kept [][]byte
var sink uint64

// Small enough to be inlined into spin.
func mix(x uint64) uint64 {
	return (x*6364136223846793005 + 1) % 1000000007
}

//go:noinline
func spin(depth int) {
	if depth > 0 {
		spin(depth - 1)
		return
	}
	for i := 0; i < 1000000; i++ {
		sink = mix(sink)
	}
}

func create(name string) *os.File {
	file, err := os.Create(name)
	if err != nil {
		panic(err)
	}
	return file
}

func main() {
	runtime.MemProfileRate = 1
	pprof.StartCPUProfile(create("cpu.pb.gz"))
	pprof.Do(context.Background(), pprof.Labels("thread", "Spinner"), func(context.Context) {
		for start := time.Now(); time.Since(start) < 500*time.Millisecond; {
			spin(3)
			kept = append(kept, make([]byte, 4096))
		}
	})
	pprof.StopCPUProfile()
	runtime.GC()
	pprof.Lookup("allocs").WriteTo(create("allocs.pb.gz"), 0)
}
