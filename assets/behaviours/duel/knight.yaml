# The player's side. A key press arrives as an event, and the machine is ticked once a turn.
format: 1
id: knight
root:
  initial: ready
  machine:
    ready:
      transitions:
        - {event: strike, to: ready, do: Strike}
        - {event: shoot, to: ready, do: Shoot}
        - {event: charge, to: charging, do: Charge}
        - {event: block, to: ready, do: Block}
        - {event: sidestep, to: ready, do: Sidestep}
        - {event: recoil, to: ready, do: Recoil}
        - {event: heal, to: ready, do: Heal}
        - {event: steal, to: ready, do: Steal}

    # The second turn of a charged attack takes no key.
    charging:
      transitions:
        - {to: ready, do: Unleash}
