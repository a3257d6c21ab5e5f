package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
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

// parseRules reads CSV in which each field is a rule, up to any #. If the first line has a field "rule", it reads only that column.
func parseRules(text string) (rules []*bitgrid.Rule, err error) {
	lines := csv.NewReader(strings.NewReader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)))
	lines.Comment, lines.FieldsPerRecord, lines.TrimLeadingSpace, lines.LazyQuotes = '#', -1, true, true
	for column := -1; ; {
		fields, err := lines.Read()
		switch {
		case errors.Is(err, io.EOF) && rules == nil:
			return nil, errors.New("it has no rule")
		case errors.Is(err, io.EOF):
			return rules, nil
		case err != nil:
			return nil, err
		case column >= 0:
			fields = fields[min(column, len(fields)):min(column+1, len(fields))]
		case rules == nil:
			if column = slices.IndexFunc(fields, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "rule") }); column >= 0 {
				continue
			}
		}
		line, _ := lines.FieldPos(0)
		if rules, err = appendRules(rules, fields); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func appendRules(rules []*bitgrid.Rule, fields []string) ([]*bitgrid.Rule, error) {
	for _, field := range fields {
		name, _, commented := strings.Cut(field, "#")
		if name = strings.TrimSpace(name); name != "" {
			rule, err := parseListedRule(name)
			if err != nil {
				return nil, err
			}
			rules = append(rules, rule)
		}
		if commented {
			break
		}
	}
	return rules, nil
}
