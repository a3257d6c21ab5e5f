package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func free() int64 { return freeIn(os.DirFS("/")) }

// ownRoom returns what is left under the limits that are set on this process alone.
func ownRoom() int64 {
	room := int64(math.MaxInt64)
	for resource, used := range map[int]string{unix.RLIMIT_AS: "VmSize:", unix.RLIMIT_DATA: "VmData:"} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			// The runtime takes address space in large steps, for threads too.
			kilobytes, _ := number(os.DirFS("/"), "proc/self/status", used)
			const taken = 8 << 20 // and not yet used
			room = min(room, max((int64(limit.Cur)-kilobytes<<10)*3/4-64<<20, taken))
		}
	}
	return room
}

// freeIn returns the least of what the machine has free and what is left in
// each control group that this process is under.
func freeIn(root fs.FS) int64 {
	room := int64(math.MaxInt64)
	if kilobytes, ok := number(root, "proc/meminfo", "MemAvailable:"); ok {
		room = kilobytes << 10
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without it there are no groups
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) != 3 {
			continue
		}
		// Past memory.high a process is not killed, but all but stopped. Only memory that the system
		// cannot take back counts as used. Shared memory is such, though it is listed with the files too.
		mount, limitFiles, used := "sys/fs/cgroup", []string{"memory.max", "memory.high"}, "anon shmem slab_unreclaimable kernel_stack pagetables sock"
		if strings.Contains(fields[1], "memory") { // version 1
			mount, limitFiles, used = "sys/fs/cgroup/memory", []string{"memory.limit_in_bytes"}, "total_rss total_shmem"
		} else if fields[1] != "" {
			continue
		}
		for group := path.Clean("/" + fields[2]); ; group = path.Dir(group) {
			for _, file := range limitFiles {
				if limit, ok := number(root, path.Join(mount, group, file), ""); ok {
					for kind := range strings.FieldsSeq(used) {
						taken, _ := number(root, path.Join(mount, group, "memory.stat"), kind+" ")
						limit -= taken
					}
					room = min(room, limit)
				}
			}
			if group == "/" {
				break
			}
		}
	}
	return room
}

// number returns the number after prefix on the first line of a file that has one.
func number(root fs.FS, name, prefix string) (int64, bool) {
	text, _ := fs.ReadFile(root, name) // a missing file has no such line
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			n, err := strconv.ParseInt(strings.Trim(rest, " \t\nkB"), 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
