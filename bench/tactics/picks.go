package main

const ring = "pick: {ring: $foe, from: 40, to: 160, count: 64}, where: {in_sight: $foe, from: $spot}, into: $spot"

var pickLoads = []load{
	{name: "pick/ring", mean: 0.15, worst: 1, query: "{" + ring + ", score: {variable: {distance: $spot, from: $foe}, range: [0, 160]}}"},
	{name: "pick/reserve", query: "{" + ring + ", reserve: 20}"},
	{name: "pick/crowding", query: "{" + ring + ", score: {variable: {crowding: $spot, within: 40}, range: [4, 0]}}"},
	{name: "pick/path_cost", query: "{" + ring + ", score: {linear: {path_cost: $spot}, slope: -0.002, intercept: 1}}"},
	{name: "pick/path_cost/far", query: "{pick: {ring: [2048, 2048], from: 40, to: 160}, into: $spot, score: {variable: {path_cost: $spot}, range: [5000, 0]}}"},
	{name: "pick/cover", query: "{pick: {cover: $foe, within: 150}, into: $spot}"},
	{name: "pick/cover/path_cost", query: "{pick: {cover: $foe, within: 150}, into: $spot, score: {linear: {path_cost: $spot}, slope: -0.002, intercept: 1}}"},
}
