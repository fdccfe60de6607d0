format: 1
object: {slots: 1, through_walls: true, offers: {soup: {amount: 1, do: Act}}}
