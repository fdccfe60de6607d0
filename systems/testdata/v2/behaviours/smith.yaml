format: 1
blackboard: {bars: int}
root:
  planner: {stocked: {want: bars >= 30}}
  facts: {bars: {key: $bars}}
  steps: {cast: {effects: bars += 1, do: {wait: 200ms}}}
