package memory

import (
	"testing"
	"testing/fstest"
)

func TestFreeHonoursControlGroups(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no group": {nil, 4096 << 10},
		"version 2, limited by a parent": {map[string]string{
			"proc/self/cgroup":                  "0::/job/step\n",
			"sys/fs/cgroup/job/step/memory.max": "max\n",
			"sys/fs/cgroup/job/memory.max":      "100000\n",
			"sys/fs/cgroup/job/memory.stat":     "anon_thp 7\nanon 30000\nfile 60000\n",
		}, 70000},
		"version 2, with shared memory": {map[string]string{
			"proc/self/cgroup":              "0::/job\n",
			"sys/fs/cgroup/job/memory.max":  "100000\n",
			"sys/fs/cgroup/job/memory.stat": "anon 30000\nfile 60000\nshmem 50000\nshmem_thp 9\npagetables 1000\n",
		}, 19000},
		"version 1, with shared memory": {map[string]string{
			"proc/self/cgroup":                           "4:memory:/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "50000\n",
			"sys/fs/cgroup/memory/memory.stat":           "total_cache 30000\ntotal_rss 1000\ntotal_shmem 20000\n",
		}, 29000},
		"version 2, throttled": {map[string]string{
			"proc/self/cgroup":              "0::/job\n",
			"sys/fs/cgroup/job/memory.max":  "100000\n",
			"sys/fs/cgroup/job/memory.high": "60000\n",
		}, 60000},
		"version 1, in a container": {map[string]string{
			"proc/self/cgroup":                           "3:cpu:/x\n4:memory:/docker/abc\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "50000\n",
		}, 50000},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 9999 kB\nMemAvailable:    4096 kB\n")}}
		for file, text := range test.files {
			root[file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := freeIn(root); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}
