package gym

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	protocolVersion = 1
	maxLine         = 16 << 20 // bytes
)

// greeting is the game's first message.
type greeting struct {
	Protocol int `json:"protocol"`
	Agents   int `json:"agents"`
	space
}

// state answers each request.
type state struct {
	Agents []report `json:"agents"`
}

// report says what has happened in one seat since its last action. If its
// episode has ended, Observation is the first of the next.
type report struct {
	Observation      []float32 `json:"observation"`
	Reward           float64   `json:"reward"`
	Terminated       bool      `json:"terminated"`
	Truncated        bool      `json:"truncated"`
	FinalObservation []float32 `json:"final_observation,omitempty"`
}

// failure is the game's last message, if something has gone wrong.
type failure struct {
	Error string `json:"error"`
}

// request is a message to the game. It has one of its fields.
type request struct {
	Reset   *uint64     `json:"reset"`
	Actions [][]float32 `json:"actions"`
}

// link carries messages, each as one line of JSON.
type link struct {
	lines *bufio.Scanner
	out   *json.Encoder
}

func newLink(in io.Reader, out io.Writer) *link {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	return &link{lines, json.NewEncoder(out)}
}

func (l *link) send(message any) error {
	if err := l.out.Encode(message); err != nil {
		return fmt.Errorf("a message could not be sent: %w", err)
	}
	return nil
}

// receive returns io.EOF at the end of the input.
func (l *link) receive() (r request, err error) {
	if !l.lines.Scan() {
		switch err := l.lines.Err(); {
		case err == nil:
			return r, io.EOF
		case errors.Is(err, bufio.ErrTooLong):
			return r, fmt.Errorf("a message is longer than %d MiB; end each with a line break", maxLine>>20)
		default:
			return r, fmt.Errorf("a message could not be read: %w", err)
		}
	}
	line := bytes.TrimSpace(l.lines.Bytes())
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil || decoder.InputOffset() < int64(len(line)) || (r.Reset == nil) == (r.Actions == nil) {
		return r, fmt.Errorf(`the message %.100q is not understood; send {"reset": seed} with a whole number from 0, or {"actions": [[number, ...], ...]}`, line)
	}
	return r, nil
}
