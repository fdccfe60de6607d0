package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// maxCell is how far from the origin a chunk may lie.
const maxCell = 1 << 24

func (r *reader) readTiles(entry *layerEntry, layer *level.Layer) error {
	encoding, compression, chunks, all := entry.Encoding, entry.Compression, entry.Chunks, chunk{Data: entry.Data}
	if data := entry.XMLData; data != nil {
		encoding, compression, chunks, all = data.Encoding, data.Compression, data.Chunks, data.chunk
	}
	isEmpty := len(all.Data)+len(all.Tiles) == 0 && strings.TrimSpace(all.Text) == ""
	if !isEmpty || len(chunks) == 0 && !bool(r.file.Infinite) {
		all.X, all.Y, all.Width, all.Height = 0, 0, entry.Width, entry.Height
		if all.Width == 0 && all.Height == 0 {
			all.Width, all.Height = r.file.Width, r.file.Height
		}
		chunks = append(chunks, all)
	}
	for _, c := range chunks {
		c.X, c.Y = c.X+entry.X, c.Y+entry.Y
		err := r.readChunk(c, encoding, compression, layer)
		if err != nil && len(chunks) > 1 {
			err = fmt.Errorf("the chunk at %d, %d: %w", c.X, c.Y, err)
		}
		if err != nil {
			return err
		}
	}
	if !slices.IsSortedFunc(layer.Tiles, r.drawingOrder) {
		slices.SortStableFunc(layer.Tiles, r.drawingOrder)
	}
	return nil
}

func (r *reader) readChunk(c chunk, encoding, compression string, layer *level.Layer) error {
	if err := levelfile.CheckSize(c.Width, c.Height, layer.TileSize); err != nil {
		return err
	}
	if min(c.X, c.Y) < -maxCell || max(c.X, c.Y) > maxCell {
		return fmt.Errorf("it starts at cell %d, %d; keep within %d cells of the origin", c.X, c.Y, maxCell)
	}
	if err := r.Spend(levelfile.LayerCells, c.Width*c.Height); err != nil {
		return err
	}
	gids, err := r.decode(c, encoding, compression)
	switch cells := c.Width * c.Height; {
	case err != nil:
		return err
	case len(gids) > cells:
		return fmt.Errorf("its data has more than the %d by %d cells that it should; save the map again in Tiled", c.Width, c.Height)
	case len(gids) < cells:
		return fmt.Errorf("its data has %d cells, not %d by %d; save the map again in Tiled", len(gids), c.Width, c.Height)
	}
	count := 0
	for _, gid := range gids {
		count += int(min(gid&idBits, 1))
	}
	if err := r.Spend(levelfile.Tiles, count); err != nil {
		return err
	}
	layer.Tiles = slices.Grow(layer.Tiles, count)
	for i, gid := range gids {
		if gid&idBits == 0 {
			continue
		}
		cell := nav.Cell{X: c.X + i%c.Width, Y: c.Y + i/c.Width}
		t, err := r.tileOf(r.tilesets, gid)
		if err != nil {
			return fmt.Errorf("cell %d, %d: %w", cell.X, cell.Y, err)
		}
		layer.Tiles = append(layer.Tiles, r.place(t, cell, r.flipOf(gid), layer.Offset))
	}
	return nil
}

// place stands a tile's picture on the bottom left corner of its cell.
func (r *reader) place(t *tile, cell nav.Cell, flip level.Flip, offset ai.Vec2) level.Placed {
	l, height := &r.level.Layout, t.Size.Y
	if flip&level.FlipDiagonal != 0 {
		height = t.Size.X
	}
	corner := l.ToScreen(l.Center(cell)).Add(ai.Vec2{X: -l.TileSize.X / 2, Y: l.TileSize.Y/2 - height})
	return level.Placed{Tile: t.Tile, Cell: cell, At: corner.Add(offset).Add(t.offset).Add(t.inset), Flip: flip}
}

func (r *reader) drawingOrder(a, b level.Placed) int {
	across, down := a.Cell.X-b.Cell.X, a.Cell.Y-b.Cell.Y
	switch l := &r.level.Layout; {
	case l.Orientation == level.Isometric:
		down += across
	case l.Orientation == level.Orthogonal:
		if strings.HasPrefix(r.file.RenderOrder, "left") {
			across = -across
		}
		if strings.HasSuffix(r.file.RenderOrder, "up") {
			down = -down
		}
	case l.Hexes.Flat && down == 0:
		down = int(l.Center(a.Cell).Y - l.Center(b.Cell).Y)
	}
	if down != 0 {
		return down
	}
	return across
}

// decode returns the chunk's tile numbers, but stops soon after it has too many.
func (r *reader) decode(c chunk, encoding, compression string) (gids []uint32, err error) {
	most, text := c.Width*c.Height+1, c.Text
	switch {
	case bytes.HasPrefix(c.Data, []byte("[")):
		encoding, text = "csv", string(c.Data[1:len(c.Data)-1])
	case len(c.Data) > 0:
		if json.Unmarshal(c.Data, &text) != nil {
			return nil, fmt.Errorf("its data is %.40s; use a list of numbers, or base64", c.Data)
		}
	}
	switch encoding {
	case "":
		if len(c.Tiles) == 0 && strings.TrimSpace(text) != "" {
			return nil, errors.New("its data has no encoding; say csv or base64")
		}
		for _, t := range c.Tiles {
			gids = append(gids, t.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c <= ' ' }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("cell %d, %d holds %.40q; use the number of a tile, or 0", c.X+len(gids)%c.Width, c.Y+len(gids)/c.Width, field)
			}
			if gids = append(gids, uint32(gid)); len(gids) == most {
				break
			}
		}
	case "base64":
		data, err := base64.StdEncoding.DecodeString(strings.Map(dropSpace, text))
		if err != nil {
			return nil, fmt.Errorf("its data is damaged: %w", err)
		}
		if data, err = r.unpack(data, compression, 4*most); err != nil {
			return nil, err
		}
		if len(data)%4 != 0 {
			return nil, fmt.Errorf("its data has %d bytes, which is not 4 for each cell; check its compression", len(data))
		}
		gids = make([]uint32, len(data)/4)
		for i := range gids {
			gids[i] = binary.LittleEndian.Uint32(data[4*i:])
		}
	default:
		return nil, fmt.Errorf("its encoding is %.40q; use csv or base64", encoding)
	}
	return gids, nil
}

func dropSpace(c rune) rune {
	if c <= ' ' {
		return -1
	}
	return c
}

// unpack never makes more than so many bytes, so a compression bomb costs nothing.
func (r *reader) unpack(data []byte, compression string, most int) (_ []byte, err error) {
	var source io.Reader = bytes.NewReader(data)
	switch compression {
	case "":
		return data, nil
	case "zlib":
		source, err = zlib.NewReader(source)
	case "gzip":
		source, err = gzip.NewReader(source)
	case "zstd":
		if r.zstd == nil {
			r.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*levelfile.MaxCells))
		}
		if err == nil {
			err, source = r.zstd.Reset(source), r.zstd
		}
	default:
		return nil, fmt.Errorf("its compression is %.40q; use zlib, gzip or zstd", compression)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(source, int64(most)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	}
	return data, nil
}
