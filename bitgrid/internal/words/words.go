// Package words puts numbers into messages.
package words

import "fmt"

// Counted returns a count of things, such as "1 row" or "2 rows".
func Counted[T int | int64](n T, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// Size returns a size, such as "1 row and 2 columns".
func Size[T int | int64](rows, columns T) string {
	return Counted(rows, "row") + " and " + Counted(columns, "column")
}
