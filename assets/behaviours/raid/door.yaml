# A shut door is a wall with a link through it. A walk that comes to the link runs this.
format: 1
blackboard:
  link_end: vec2
root:
  sequence:
    - {face: $link_end, tolerance: 20}
    - Act: {pose: latch, for: 900ms}
    - OpenDoor
