format: 1
object: {slots: 1, offers: {rest: {amount: 0.5, do: {wait: 2500ms}}}}
