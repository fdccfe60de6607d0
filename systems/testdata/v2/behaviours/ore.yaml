format: 1
object: {slots: 1, offers: {ore: {amount: 1, do: {wait: 2200ms}}}}
