package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
)

// readLevels reads each NAME.map in a folder with its NAME.map.scen, in the
// formats of the Moving AI benchmarks. A name that starts with "random" marks a random map.
func readLevels(folder fs.FS) (levels []level, err error) {
	names, _ := fs.Glob(folder, "*.map")
	if len(names) == 0 {
		return nil, errors.New("found no .map file")
	}
	for _, name := range names {
		l := level{name: strings.TrimSuffix(name, ".map"), fromFile: true, isRandom: strings.HasPrefix(name, "random")}
		if l.Terrain, err = readMap(folder, name); err != nil {
			return nil, err
		}
		if l.queries, err = readScenario(folder, name+".scen", l.Terrain); err != nil {
			return nil, err
		}
		// Files list queries by length, and each pass needs a fair sample.
		ground.Seeded(8).Shuffle(len(l.queries), func(i, j int) { l.queries[i], l.queries[j] = l.queries[j], l.queries[i] })
		levels = append(levels, l)
	}
	return levels, nil
}

func readLines(folder fs.FS, name string) ([]string, error) {
	data, err := fs.ReadFile(folder, name)
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n")), "\n"), err
}

func readMap(folder fs.FS, name string) (*ground.Terrain, error) {
	const headerLines = 4
	lines, err := readLines(folder, name)
	if err != nil {
		return nil, err
	}
	if len(lines) <= headerLines {
		return nil, fmt.Errorf("%s: no rows follow the %d lines of the header", name, headerLines)
	}
	rows := lines[headerLines:]
	t := ground.NewTerrain(len(rows[0]), len(rows), nav.Blocked)
	for y, row := range rows {
		if len(row) != t.Width {
			return nil, fmt.Errorf("%s:%d: the row has %d cells, but the first has %d", name, headerLines+y+1, len(row), t.Width)
		}
		for x, symbol := range row {
			if strings.ContainsRune(".GS", symbol) {
				t.Fill(x, y, 1, 1, 1)
			}
		}
	}
	return t, nil
}

func readScenario(folder fs.FS, name string, t *ground.Terrain) (queries []query, err error) {
	lines, err := readLines(folder, name)
	if err != nil {
		return nil, err
	}
	for i, line := range lines[1:] {
		var q query
		fields := strings.Fields(line)
		_, err := fmt.Sscan(strings.Join(fields[max(len(fields)-5, 0):], " "), &q.from.X, &q.from.Y, &q.to.X, &q.to.Y, &q.shortest)
		if err != nil || !t.IsOpen(q.from.X, q.from.Y) || !t.IsOpen(q.to.X, q.to.Y) {
			return nil, fmt.Errorf("%s:%d: %q must end with the x and y of two open cells, and a length", name, i+2, line)
		}
		queries = append(queries, q)
	}
	if len(queries) == 0 {
		return nil, fmt.Errorf("%s: no queries follow the version", name)
	}
	return queries, nil
}
