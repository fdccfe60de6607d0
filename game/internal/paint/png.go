package paint

import (
	"bytes"
	"image"
	"image/png"
	"os"
)

// WritePNG saves a picture as a PNG file.
func WritePNG(path string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
