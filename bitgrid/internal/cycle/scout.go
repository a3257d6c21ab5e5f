package cycle

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/geometry"
)

const (
	// The first stride is long in a grid of largeBytes, whose marks are slow.
	shortStride, longStride = 2 * geometry.PassLength, 8 * geometry.PassLength
	largeBytes              = 256 << 10
	mostLandmarks           = 4096

	// A walk is slow, and comes after so many strides at least. The grid follows no
	// sooner, which matters only if it is too large to be done in an instant.
	strides, instantStrides = 16, 512
	instantBytes            = 4 << 20

	// trailShare is how many times a copy must fit in the memory for a trail to be left.
	trailShare = 16
)

type landmark struct {
	glance, mark uint64
	age          int64
}

func (s *Search[U]) large() bool {
	bytes, _ := s.grid.Bytes()
	return bytes >= largeBytes
}

// explore goes some way further and ends with a walk. If it meets a landmark it
// stops, and returns the age that left it. Otherwise it returns -1.
func (s *Search[U]) explore(ctx context.Context, limit int64, progress func(int64)) (earlier int64, err error) {
	way := strides * s.stride
	if bytes, _ := s.scout.Bytes(); bytes < instantBytes {
		way = instantStrides * s.stride
	}
	at := s.age(s.scout)
	for end := at + min(max(at/4, way), limit-at); at < end; at = s.age(s.scout) {
		s.layTrail()
		stride := s.stride
		if err := s.scout.Advance(ctx, stride); err != nil {
			return 0, err
		}
		if earlier := s.visit(s.scout.Glance(), true); earlier >= 0 {
			s.settled = max(earlier-stride, 0) // or the last landmark would have been met
			return earlier, nil
		}
		if progress != nil {
			progress(s.first + min(s.age(s.scout), limit))
		}
	}
	earlier, err = s.walk(ctx)
	if earlier < 0 {
		s.clear = at
	}
	return earlier, err
}

// walk goes one stride, and looks at every generation. It returns as explore does.
func (s *Search[U]) walk(ctx context.Context) (earlier int64, err error) {
	s.layTrail()
	if s.laid > 0 && s.large() { // so it can try a quick way, and come back
		doubt, err := s.scout.Skim(ctx, s.stride, s.known)
		if err != nil || !doubt {
			return s.visit(s.scout.Glance(), true), err
		}
		if err := s.scout.Copy(s.trail[1]); err != nil {
			return 0, err
		}
	}
	for left := s.stride - 1; ; left-- {
		if err := s.scout.Advance(ctx, 1); err != nil {
			return 0, err
		}
		glance := s.scout.Glance()
		if left > 0 && !s.known(glance) {
			continue
		}
		if earlier := s.visit(glance, left == 0); earlier >= 0 || left == 0 {
			return earlier, nil
		}
	}
}

func (s *Search[U]) known(glance uint64) bool {
	return slices.ContainsFunc(s.landmarks, func(l landmark) bool { return l.glance == glance })
}

// visit returns the age of the landmark that the scout is at, or else -1, and may leave one.
func (s *Search[U]) visit(glance uint64, leave bool) (earlier int64) {
	mark := s.scout.Mark()
	if i := slices.IndexFunc(s.landmarks, func(l landmark) bool { return l.mark == mark && l.glance == glance }); i >= 0 {
		return s.landmarks[i].age
	}
	if leave {
		s.leave(glance, mark)
	}
	return -1
}

// leave adds a landmark. The stride grows as the square root of the distance,
// which balances the hashes of strides and of walks, until landmarks run short.
func (s *Search[U]) leave(glance, mark uint64) {
	age := s.age(s.scout)
	s.landmarks = append(s.landmarks, landmark{glance, mark, age})
	if int64(len(s.landmarks)) > min(s.stride/2, mostLandmarks) && age%(2*s.stride) == 0 {
		s.stride *= 2
		s.landmarks = slices.DeleteFunc(s.landmarks, func(l landmark) bool { return l.age%s.stride != 0 })
	}
}

// layTrail replaces the earlier copy of the trail with one of the scout.
func (s *Search[U]) layTrail() {
	s.trail[0], s.trail[1] = s.trail[1], s.trail[0]
	s.laid = min(s.laid+1, len(s.trail))
	if bytes, limit := s.scout.Bytes(); bytes > limit/trailShare || s.trail[1].Copy(s.scout) != nil {
		s.dropTrail()
	}
}

func (s *Search[U]) dropTrail() {
	for _, u := range s.trail {
		u.Clear()
	}
	s.laid = 0
}
