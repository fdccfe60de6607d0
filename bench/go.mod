module github.com/ebimiso/ebimiso/bench

go 1.26.0

replace github.com/ebimiso/ebimiso => ../

require (
	github.com/fzipp/astar v0.2.0
	github.com/joeycumines/go-behaviortree v1.11.0
	github.com/ebimiso/ebimiso v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/joeycumines/go-bigbuff v1.21.0 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/text v0.45.0 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)
