module github.com/ebimiso/ebimiso/internal/test/physics

go 1.26.0

require (
	github.com/jakecoffman/cp/v2 v2.4.0
	github.com/ebimiso/ebimiso v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/ebimiso/ebimiso => ../../..
