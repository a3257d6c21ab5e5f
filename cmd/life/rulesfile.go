package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifeboard/bitgrid"
)

// mostRulesBytes is the size of the largest file of rules.
const mostRulesBytes = 1 << 24

func readRules(path string) ([]*bitgrid.Rule, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostRulesBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > mostRulesBytes {
		return nil, errors.New("a file of rules may have 16 MiB")
	}
	return parseRules(string(text))
}

var lineEnd = regexp.MustCompile(`(#[^\r\n]*)?(\r\n?|\n|$)`) // with any comment

// parseRules reads CSV in which each field is a rule. If the first line has a field "rule", it reads only that column. A rule that comes again is left out.
func parseRules(text string) (rules []*bitgrid.Rule, err error) {
	lines := csv.NewReader(strings.NewReader(lineEnd.ReplaceAllString(text, "\n")))
	lines.FieldsPerRecord, lines.TrimLeadingSpace = -1, true
	seen := map[bitgrid.Rule]bool{}
	for column := -1; ; {
		fields, err := lines.Read()
		switch {
		case errors.Is(err, io.EOF) && rules == nil:
			return nil, errors.New("it has no rule")
		case errors.Is(err, io.EOF):
			return rules, nil
		case err != nil:
			return nil, err
		case column >= 0 && column < len(fields): // a shorter line is read whole, and so refused unless it is blank or has rules
			fields = fields[column : column+1]
		case column < 0 && rules == nil:
			column = slices.IndexFunc(fields, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "rule") })
			if column >= 0 {
				continue
			}
		}
		for _, name := range slices.DeleteFunc(fields, func(name string) bool { return strings.TrimSpace(name) == "" }) {
			rule, err := parseListedRule(strings.TrimSpace(name))
			if err != nil {
				line, _ := lines.FieldPos(0)
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
			if !seen[*rule] {
				rules, seen[*rule] = append(rules, rule), true
			}
		}
	}
}
