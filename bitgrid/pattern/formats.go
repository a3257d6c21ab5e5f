package pattern

import (
	"bufio"
	"strings"

	"lifeboard/bitgrid"
)

// A Format is a way to write a pattern, named as the ending of a file's name:
// one of the constants, or one of those + ".gz".
type Format string

// The formats that can be written.
const (
	RLE       Format = "rle"
	Init      Format = "init"
	Cells     Format = "cells"
	PBM       Format = "pbm"
	Macrocell Format = "mc"
	NPY       Format = "npy"
)

// A reader gives a sink what a file holds.
type reader func(to *sink) error

// A format is all that the package knows about one.
type format struct {
	name string

	// A binary format is recognised by its first bytes, and a text by a sample.
	// Each returns nil for a file of another format.
	recogniseBytes func(in *input, r *bufio.Reader) reader
	recogniseText  func(m *sample) reader

	ending Format // "" if it cannot be written, and then the rest is unused
	// write may leave errors in w, which keeps the first.
	write func(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error
	// exact says that the rule, edges and generation are kept. Otherwise a file
	// reads back as B3/S23 at generation 0, with these edges.
	exact bool
	edges bitgrid.Edges
	// plane says that places on the open plane are kept.
	plane bool
	// asTree says that equal squares are written once, so that any tree will fit.
	asTree bool
	// leastBytes is the least that a box will take, or an error if it would not read back.
	leastBytes func(edges bitgrid.Edges, box bitgrid.Rect) (int64, error)
	// cellBytes, if set, is the least that a population adds to that.
	cellBytes func(population int64) int64
}

// formats are tried in this order, so those that are surest of a file come first.
var formats = []format{
	{name: "macrocell", recogniseText: announcedBy(macrocellLine, readMacrocell), ending: Macrocell, write: writeMacrocell, exact: true, plane: true, asTree: true, leastBytes: macrocellBytes},
	{name: "MCell", recogniseText: recogniseMCell},
	{name: "Life 1.05", recogniseText: announcedBy(life105Line, readLife105)},
	{name: "Life 1.06", recogniseText: announcedBy(life106Line, readLife106)},
	{name: "an apgcode", recogniseText: recogniseApgcode},
	{name: "RLE", recogniseText: recogniseRLE, ending: RLE, write: writeRLE, exact: true, plane: true, leastBytes: rleBytes},
	{name: "PBM", recogniseBytes: recogniseRawPBM, recogniseText: recognisePlainPBM, ending: PBM, write: writePBM, exact: true, leastBytes: pbmBytes},
	{name: "plaintext", recogniseText: recognisePicture, ending: Cells, write: writeCells, edges: bitgrid.Open, leastBytes: cellsBytes},
	{name: "pandas' CSV", recogniseText: recognisePandas},
	{name: "a matrix of 0 and 1", recogniseText: recogniseMatrix},
	{name: ".init", recogniseText: recogniseInit, ending: Init, write: writeInit, edges: bitgrid.Hard, leastBytes: initBytes, cellBytes: initCellBytes},
	{name: "NumPy's .npy", recogniseBytes: signedBy(npyMagic, readNPY), ending: NPY, write: writeNPY, edges: bitgrid.Hard, leastBytes: npyBytes},
	{name: ".npz", recogniseBytes: recogniseNPZ},
	{name: "a black-and-white PNG", recogniseBytes: signedBy("\x89PNG\r\n\x1a\n", readPNG)},
}

// Readable returns the names of the formats that can be read, for people.
func Readable() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// Writable returns the formats that can be written, each of which may be gzipped too.
func Writable() (endings []Format) {
	for _, f := range formats {
		if f.ending != "" {
			endings = append(endings, f.ending)
		}
	}
	return endings
}

// listed writes "a, b or c", with a prefix on each.
func listed[T ~string](items []T, prefix, conjunction string) string {
	var words []string
	for _, item := range items {
		words = append(words, prefix+string(item))
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
