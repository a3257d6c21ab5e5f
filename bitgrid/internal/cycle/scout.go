package cycle

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/geometry"
)

const (
	firstStride   = 2 * geometry.PassLength
	mostLandmarks = 4096

	// A walk is slow, and comes after so many strides at least. The grid follows no
	// sooner, which matters only if it is too large to be done in an instant.
	strides, instantStrides = 16, 128
	instantBytes            = 4 << 20

	// trailShare is how many times a copy must fit in the memory for a trail to be left.
	trailShare = 16
)

type landmark struct {
	glance, mark uint64
	age          int64
}

// explore goes some way further and ends with a walk. If it meets a landmark it
// stops, and returns the age that left it. Otherwise it returns -1.
func (s *Search[U]) explore(ctx context.Context, limit int64, progress func(int64)) (earlier int64, err error) {
	way := strides * s.stride
	if bytes, _ := s.scout.Bytes(); bytes < instantBytes {
		way = instantStrides * s.stride
	}
	at := s.age(s.scout)
	walkFrom := at + min(max(at/4, way), limit-at)
	for walking := false; ; {
		if !walking {
			s.layTrail()
		}
		if !walking && at >= walkFrom {
			walking, walkFrom = true, at
		}
		n := s.stride
		if walking {
			n = 1
		}
		if err := s.scout.Advance(ctx, n); err != nil {
			return 0, err
		}
		at += n
		if progress != nil {
			progress(s.first + min(at, limit))
		}

		glance, arrived := s.scout.Glance(), !walking || at == walkFrom+s.stride
		if !arrived && !slices.ContainsFunc(s.landmarks, func(l landmark) bool { return l.glance == glance }) {
			continue
		}
		mark := s.scout.Mark()
		if i := slices.IndexFunc(s.landmarks, func(l landmark) bool { return l.mark == mark && l.glance == glance }); i >= 0 {
			if !walking {
				s.settled = max(s.landmarks[i].age-s.stride, 0) // or the last landmark would have been met
			}
			return s.landmarks[i].age, nil
		}
		if arrived {
			s.leave(glance, mark)
			if walking {
				s.clear = walkFrom
				return -1, nil
			}
		}
	}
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
