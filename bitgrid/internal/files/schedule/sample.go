package schedule

import "strconv"

// A Sample is what a row of statistics says of a generation, and of the step into it.
type Sample struct{ Generation, Population, Births, Deaths int64 }

// Unknown stands for the births of a sample that no counted step has led to.
const Unknown = -1

// Header returns the names of a sample's columns.
func Header(activity bool) string {
	if activity {
		return "generation,population,births,deaths"
	}
	return "generation,population"
}

// Append adds those columns to some CSV.
func (s Sample) Append(text []byte, activity bool) []byte {
	text = strconv.AppendInt(append(strconv.AppendInt(text, s.Generation, 10), ','), s.Population, 10)
	switch {
	case !activity:
		return text
	case s.Births == Unknown:
		return append(text, ",,"...)
	}
	return strconv.AppendInt(append(strconv.AppendInt(append(text, ','), s.Births, 10), ','), s.Deaths, 10)
}

// ParseSample reads those columns. A field that is no number counts as 0.
func ParseSample(fields []string, activity bool) Sample {
	s := Sample{Births: Unknown}
	s.Generation, _ = strconv.ParseInt(fields[0], 10, 64)
	s.Population, _ = strconv.ParseInt(fields[1], 10, 64)
	if activity && fields[2] != "" {
		s.Births, _ = strconv.ParseInt(fields[2], 10, 64)
		s.Deaths, _ = strconv.ParseInt(fields[3], 10, 64)
	}
	return s
}
