package render

import "bytes"

// An lzwEncoder compresses pixels with LZW, as a GIF has it: each code stands for a string of
// pixels, and makes a new code of that string and the pixel after it. Most of a frame is
// transparent, and the encoder passes over such runs without looking each pixel up.
type lzwEncoder struct {
	table  [tableSize]uint32 // a code and the pixel after it, above the code of both
	runs   []uint32          // the codes of 1, 2, 3… transparent pixels
	newest uint32

	packed      []byte
	bits        uint64
	held, width int
}

const (
	clearCode, endCode = 256, 257
	codeBits           = 12
	lastCode           = 1<<codeBits - 1
	tableSize          = 4 << codeBits
)

// pack returns the codes of at least one pixel. They are valid until the next call.
func (p *lzwEncoder) pack(pixels []uint8) []byte {
	p.packed, p.bits, p.held, p.width = p.packed[:0], 0, 0, 9
	p.reset()
	for len(pixels) > 0 {
		code, length := uint32(pixels[0]), 1
		run := leadingRun(pixels[:min(len(pixels), len(p.runs)+1)])
		if run > 0 {
			length = min(run, len(p.runs))
			code = p.runs[length-1]
		}
		slot, key := 0, uint32(0)
		for ; length < len(pixels); length++ {
			key = code<<8 | uint32(pixels[length])
			slot = p.find(key)
			if p.table[slot] == 0 {
				break
			}
			code = p.table[slot] & lastCode
		}
		p.put(code)
		p.newest++
		if p.newest == 1<<p.width {
			p.width++
		}
		p.table[slot] = key<<codeBits | p.newest
		if run > len(p.runs) {
			p.runs = append(p.runs, p.newest)
		}
		if p.newest == lastCode {
			p.reset()
		}
		pixels = pixels[length:]
	}
	p.put(endCode)
	if p.held > 0 {
		p.packed = append(p.packed, byte(p.bits))
	}
	return p.packed
}

// leadingRun counts the transparent pixels that some begin with.
func leadingRun(pixels []uint8) (run int) {
	for len(pixels) > 0 && pixels[0] == transparent {
		step := 1
		if bytes.HasPrefix(pixels, unchanged) {
			step = len(unchanged)
		} else if bytes.HasPrefix(pixels, unchanged[:8]) {
			step = 8
		}
		run, pixels = run+step, pixels[step:]
	}
	return run
}

// find returns the slot that has a key, or the empty one for it.
func (p *lzwEncoder) find(key uint32) int {
	slot := int(key*0x9e3779b1>>16) % tableSize
	for p.table[slot] != 0 && p.table[slot]>>codeBits != key {
		slot = (slot + 1) % tableSize
	}
	return slot
}

// reset has the reader forget all codes.
func (p *lzwEncoder) reset() {
	p.put(clearCode)
	clear(p.table[:])
	p.runs, p.newest, p.width = append(p.runs[:0], transparent), endCode, 9
}

func (p *lzwEncoder) put(code uint32) {
	p.bits, p.held = p.bits|uint64(code)<<p.held, p.held+p.width
	for ; p.held >= 8; p.bits, p.held = p.bits>>8, p.held-8 {
		p.packed = append(p.packed, byte(p.bits))
	}
}
