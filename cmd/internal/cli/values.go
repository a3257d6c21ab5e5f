package cli

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
)

// parseText parses any type that can be unmarshalled from text.
func parseText[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](text string) (parsed T, err error) {
	err = P(&parsed).UnmarshalText([]byte(text))
	return parsed, err
}

// oneOf returns a parser of some words.
func oneOf(words ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if last := len(words) - 1; !slices.Contains(words, text) {
			return "", fmt.Errorf("use %s or %s", strings.Join(words[:last], ", "), words[last])
		}
		return text, nil
	}
}

// Whole returns a parser of whole numbers in a range.
func Whole[T int | int64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		n := ParseNumber(strings.TrimSpace(text))
		if n == nil || !n.IsInt64() || n.Int64() < int64(least) || n.Int64() > int64(most) {
			return 0, fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return T(n.Int64()), nil
	}
}

var (
	grouped    = regexp.MustCompile(`^([1-9]\d{0,2}(,\d{3})+|\d+(_\d+)+)$`)
	scientific = regexp.MustCompile(`^\d+(\.\d+)?[eE]\+?\d{1,2}$`)
	power      = regexp.MustCompile(`^(\d{1,19})\^(\d{1,2})$`)
)

// ParseNumber reads 1000000, 1,000,000, 1_000_000, 1e6 or 10^6. It returns nil for anything else.
func ParseNumber(text string) *big.Int {
	if match := power.FindStringSubmatch(text); match != nil {
		return new(big.Int).Exp(ParseNumber(match[1]), ParseNumber(match[2]), nil)
	}
	if scientific.MatchString(text) {
		if exact, ok := new(big.Rat).SetString(text); ok && exact.IsInt() {
			return exact.Num()
		}
	}
	if grouped.MatchString(text) {
		text = strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	n, _ := new(big.Int).SetString(text, 10)
	return n
}

// ParseCount parses a number of generations.
var ParseCount = Whole[int64](0, math.MaxInt64)

// A Size is that of a grid. The zero Size is none.
type Size struct{ Rows, Columns int }

// twoSides matches a number such as 100,200, whose comma may not be one of thousands.
var twoSides = regexp.MustCompile(`^\d{2,3},[1-9]\d\d$`)

// ParseSize parses "N" or "ROWSxCOLUMNS".
func ParseSize(text string) (Size, error) {
	rowsText, columnsText, oblong := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	if !oblong {
		columnsText = rowsText
	}
	rows, rowsErr := Whole(1, bitgrid.MaxSide)(rowsText)
	columns, columnsErr := Whole(1, bitgrid.MaxSide)(columnsText)
	if rowsErr != nil || columnsErr != nil {
		return Size{}, fmt.Errorf("use N or ROWSxCOLUMNS, each from 1 to %d", bitgrid.MaxSide)
	}
	text = strings.TrimSpace(text)
	if twoSides.MatchString(text) {
		return Size{}, fmt.Errorf("that could be one side or two; use %d or %s", rows, strings.Replace(text, ",", "x", 1))
	}
	return Size{rows, columns}, nil
}

var memoryText = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([KMGT])I?)?B?$`)

func parseMemory(text string) (int64, error) {
	if match := memoryText.FindStringSubmatch(strings.ToUpper(text)); match != nil {
		number, _ := strconv.ParseFloat(match[1], 64) // one that is too large is caught below
		bytes := number * math.Pow(1024, float64(strings.Index(" KMGT", match[2])))
		if bytes >= 1 && bytes < math.MaxInt64 {
			return int64(bytes), nil
		}
	}
	return 0, errors.New("use an amount such as 512M or 8GiB")
}

// ParseDensity parses that of a soup.
func ParseDensity(text string) (float64, error) {
	density, err := strconv.ParseFloat(text, 64)
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, errors.New("use a density from 0 to 1, such as 0.37")
	}
	return density, nil
}

func parseCoordinate(text string) (int, error) {
	digits, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	n, err := Whole(0, math.MaxInt)(digits)
	if negative {
		n = -n
	}
	return n, err
}

// parseCrop parses "TOP,LEFT,ROWS,COLUMNS".
func parseCrop(text string) (crop bitgrid.Rect, err error) {
	parts := strings.Split(text, ",")
	for i, target := range []*int{&crop.Top, &crop.Left, &crop.Rows, &crop.Columns} {
		if err == nil && i < len(parts) {
			*target, err = parseCoordinate(parts[i])
		}
	}
	if err != nil || len(parts) != 4 || crop.Empty() || max(crop.Rows, crop.Columns) > bitgrid.MaxSide {
		return crop, fmt.Errorf("use TOP,LEFT,ROWS,COLUMNS, such as 0,0,100,200, with sides from 1 to %d", bitgrid.MaxSide)
	}
	return crop, nil
}

// ParseTime parses a time with its unit, or a plain number of seconds.
func ParseTime(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("use a time such as 200ms, 30s, 10m or 1h")
	}
	return duration, nil
}

func parseInterval(text string) (time.Duration, error) {
	interval, err := ParseTime(text)
	if err == nil && interval == 0 {
		return 0, errors.New("use a time above 0, such as 30s or 10m")
	}
	return interval, err
}

// ParseSeed parses the seed of a soup.
func ParseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("use a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return seed, nil
}

// Arguments accepts from least to most arguments, and otherwise asks for what.
func Arguments(least, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %s; give %s", Counted(len(args), "argument"), what)
		}
		return nil
	}
}
