format: 1
object: {slots: 1, offers: {climb: {amount: 1, do: {wait: 1s}}}}
