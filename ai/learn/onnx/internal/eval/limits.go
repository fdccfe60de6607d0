package eval

import "math"

const (
	maxRank     = 8
	maxList     = 4096    // sizes or axes that one input gives
	maxElements = 1 << 24 // of one tensor, which keeps every index exact in a float32
	maxWork     = 1 << 26 // multiplications in one run, with those that are done at load

	// The numbers that a compilation allocates are held in proportion to its files,
	// so that a small file cannot claim much memory or time.
	baseRoom    = 1 << 20
	roomPerByte = 2
	mostRoom    = 1 << 28
)

// shapeOf converts sizes from a file.
func (c *compiler) shapeOf(sizes []int64) []int {
	shape := make([]int, len(sizes))
	for i, size := range sizes {
		shape[i] = int(max(-math.MaxInt32, min(size, math.MaxInt32)))
	}
	return shape
}

// count returns how many elements a shape has, and refuses one that is past the limits.
func (c *compiler) count(shape []int) int {
	if len(shape) > maxRank {
		c.refuse("a tensor has %d axes; use at most %d", len(shape), maxRank)
	}
	count, extent := 1, 1 // the extent takes an empty axis as 1, so that loops over the others are bounded too
	for _, size := range shape {
		if size < 0 {
			c.refuse("the shape %v has a negative size; export the network again", shape)
		} else if size > maxElements/extent {
			c.refuse("the shape %v has more than %d elements; export a smaller network", shape, maxElements)
		}
		count, extent = count*size, extent*max(size, 1)
	}
	return count
}

// reserve is count for a tensor that is about to be allocated.
func (c *compiler) reserve(shape []int) int {
	count := c.count(shape)
	if c.room -= count; c.room < 0 {
		c.refuse("with the shape %v, the tensors are far larger than the weights in the file; export the network for a batch of one", shape)
	}
	return count
}

// spend counts the multiplications for some results, each of which takes the same number.
func (c *compiler) spend(results, each int) {
	if c.work += int64(results) * int64(each); c.work > maxWork {
		c.refuse("one decision would take more than %d multiplications; export a smaller network", maxWork)
	}
}
