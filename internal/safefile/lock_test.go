package safefile

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// Each holder removes what it locked, which is when waiters could slip past each other.
func TestOneHolderAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "dir")
	for name, lock := range map[string]func(string) (func(), error){"Lock": Lock, "LockDir": LockDir} {
		var holders atomic.Int32
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				for range 25 {
					unlock, err := lock(dir)
					if !assert.NoError(t, err, name) {
						return
					}
					assert.EqualValues(t, 1, holders.Add(1), name)
					time.Sleep(50 * time.Microsecond)
					holders.Add(-1)
					_ = os.Remove(dir)
					unlock()
				}
			})
		}
		group.Wait()
		assert.NoFileExists(t, Scratch(dir, "lock"), name)
	}
}
