// A module of its own keeps these pictures out of what `go get` downloads.
module github.com/ebimiso/ebimiso/docs/images
