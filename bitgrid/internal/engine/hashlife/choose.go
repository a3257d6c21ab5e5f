package hashlife

import "time"

// Pairs take two or three times as long as plain squares, unless streams pass each other. So a jump on the open plane looks now and
// then at where its time goes. In each of some calls it takes the last square of sampleLevel that it has computed, and splits it. If enough of
// those are streams that pass each other, it uses pairs until it looks again.

const (
	sampleLevel = 10
	// It looks first after firstLook, and then whenever its time has grown by lookGrowth.
	firstLook, lookGrowth = 50 * time.Millisecond, 3
	// Pairs are taken once so many samples have passing streams. They are given up once the other samples weigh as much as
	// enoughOthers. One with a single stream or none says little, and weighs 1. Any other weighs mixedWeight.
	enoughPassing, enoughOthers, mixedWeight = 2, 24, 6
)

// A streamChoice chooses between plain squares and pairs.
type streamChoice struct {
	inPairs           bool
	elapsed, nextLook time.Duration
	passing, others   int // in this look
}

// choose takes in the time of a call that has not finished its jump.
func (s *Store) choose(took time.Duration) {
	c := &s.streamChoice
	switch c.elapsed += took; {
	case c.elapsed < max(c.nextLook, firstLook):
	case c.inPairs:
		c.inPairs = false
	default:
		s.judgeSample()
	}
	if c.passing == enoughPassing || c.others >= enoughOthers {
		*c = streamChoice{inPairs: c.passing == enoughPassing, elapsed: c.elapsed, nextLook: lookGrowth * c.elapsed}
	}
}

// judgeSample splits the sampled square, and counts it.
func (s *Store) judgeSample() {
	sample := s.sample
	s.sample, s.deadline = 0, time.Now().Add(LongestCall)
	var result [1]ref
	if sample != 0 {
		s.advancePairs([]ref{s.join(sample, 0, pairMark, 0)}, result[:], sampleLevel, 2)
	}
	q := s.quartersOf(result[0])
	found, _ := s.driftsOf(q[0], sampleLevel-1)
	switch apart := s.areApart(q[0], q[1], sampleLevel-1); {
	case s.resume() != nil || !apart || q[0] != 0 && found&inPlace != 0:
		s.others += mixedWeight
	case q[0] == 0 || q[1] == 0:
		s.others++
	default:
		s.passing++
	}
}
