package report

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"strconv"

	"lifeboard/bitgrid/batch"
)

// Series writes the samples of a batch as one long table, and never part of a row.
type Series struct {
	Path  string // "" for none
	Soups bool   // whether tasks go by their seeds, and not their files

	file *os.File // made with the first result, so that a batch that is refused replaces nothing
	text []byte
}

// Print writes the series of some results.
func (s *Series) Print(results []batch.Result) (err error) {
	const manyBytes = 1 << 20
	if s.Path == "" {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.OpenFile(s.Path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o666); err != nil {
			return s.failure(err)
		}
		s.text = fmt.Appendln(nil, map[bool]string{true: "seed", false: "file"}[s.Soups]+",density,rule,generation,population")
	}
	for _, result := range results {
		label := s.labelOf(result)
		for _, sample := range result.Series {
			s.text = append(strconv.AppendInt(append(s.text, label...), sample.Generation, 10), ',')
			s.text = append(strconv.AppendInt(s.text, sample.Population, 10), '\n')
			if len(s.text) < manyBytes {
				continue
			}
			if err := s.flush(); err != nil {
				return err
			}
		}
	}
	return s.flush()
}

// labelOf returns the text that each row of a result begins with.
func (s *Series) labelOf(result batch.Result) []byte {
	fields := []string{inert(result.Name), "", result.Summary.Rule.String(), ""}
	if s.Soups {
		fields[0], fields[1] = fmt.Sprint(result.Soup.Seed), decimal(result.Soup.Density)
	}
	var label bytes.Buffer
	_ = csv.NewWriter(&label).WriteAll([][]string{fields}) // a buffer takes anything
	return bytes.TrimSuffix(label.Bytes(), []byte("\n"))
}

func (s *Series) flush() error {
	_, err := s.file.Write(s.text)
	s.text = s.text[:0]
	return s.failure(err)
}

// Close closes the file, if there is one.
func (s *Series) Close() error {
	if s.file == nil {
		return nil
	}
	return s.failure(s.file.Close())
}

func (s *Series) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", s.Path, errors.Unwrap(err))
}
