package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// foreignFiles are known by their first bytes, which the expressions see as Latin-1.
var foreignFiles = []struct {
	start *regexp.Regexp
	name  string
}{
	{starting(`Generation = \d`), "a results file"},
	{starting(`\x89PNG`), "a damaged PNG picture"},
	{starting(`GIF8`), "a GIF picture"},
	{starting(`\xff\xd8\xff`), "a JPEG picture"},
	{starting(`BM....\x00\x00`), "a BMP picture"},
	{starting(`II\*\x00|MM\x00\*`), "a TIFF picture"},
	{starting(`RIFF....WEBP`), "a WebP picture"},
	{starting(`P7\s+[A-Z#]`), "a PAM picture"},
	{starting(`P[25]` + netpbmSize), "a PGM, a grey picture"},
	{starting(`P[36]` + netpbmSize), "a PPM, a colour picture"},
	{starting(`%PDF`), "a PDF document"},
	{starting(`\{\\rtf`), "a rich-text document"},
	{starting(`\x80[\x02-\x05]`), "a Python pickle, and not what numpy.save writes"},
	{starting(`PK\x03\x04`), "a zip archive, such as a workbook or a document"},
	{starting(`\x1f\x8b`), "gzipped twice"},
	{starting(`BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd`), "packed by another program than gzip"},
	{starting(`[^\x00]\x00[^\x00]\x00|\x00[^\x00]\x00[^\x00]`), "UTF-16 without a byte-order mark, which must be saved with one, or as UTF-8"},
}

func starting(expression string) *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(` + expression + `)`)
}

// netpbmSize follows the two letters that name a kind of portable picture.
const netpbmSize = `(\s|#[^\r\n]*[\r\n])+\d`

// signedBy recognises a binary format by the bytes that it begins with.
func signedBy(signature string, read func(*bufio.Reader, *input, *sink) error) func(*input, *bufio.Reader) reader {
	return func(in *input, r *bufio.Reader) reader {
		if start, _ := r.Peek(len(signature)); string(start) != signature {
			return nil
		}
		return func(to *sink) error { return read(r, in, to) }
	}
}

// announcedBy recognises a text by the line that names its format.
func announcedBy(k kind, read func(*sample, *sink) error) func(*sample) reader {
	return func(m *sample) reader {
		if !m.announces(k) {
			return nil
		}
		return func(to *sink) error { return read(m, to) }
	}
}

// recognise finds a file's format from the start of its content.
func recognise(in *input, r *bufio.Reader) (reader, Format, error) {
	for _, f := range formats {
		if f.recogniseBytes != nil {
			if read := f.recogniseBytes(in, r); read != nil {
				return read, f.ending, nil
			}
		}
	}
	s := newScanner(r)
	if !s.skipEmptyBuffers() {
		return nil, "", errors.New("the file is empty")
	}
	refuse := func(what string) (reader, Format, error) {
		return nil, "", fmt.Errorf("%s; the formats are %s", what, listed(Readable(), "", "and"))
	}
	if name := foreignName(s.text); name != "" {
		return refuse("it is " + name)
	}
	m := newSample(s)
	for _, f := range formats {
		if f.recogniseText != nil {
			if read := f.recogniseText(m); read != nil {
				return read, f.ending, nil
			}
		}
	}
	if bytes.IndexByte(s.text, 0) >= 0 {
		return refuse("it is not text")
	}
	return refuse("there is no pattern in it")
}

func foreignName(text []byte) string {
	var start strings.Builder
	for _, b := range text[:min(len(text), maxLine)] {
		start.WriteRune(rune(b))
	}
	for _, foreign := range foreignFiles {
		if foreign.start.MatchString(start.String()) {
			return foreign.name
		}
	}
	return ""
}

// refusal is the reader of a file that is recognised, and cannot be read.
func refusal(line int, format string, args ...any) reader {
	return func(*sink) error { return &ParseError{int64(line) + 1, fmt.Errorf(format, args...)} }
}
