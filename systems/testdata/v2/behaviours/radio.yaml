format: 1
object: {slots: 1, remote: true, offers: {news: {amount: 1, do: Act}}}
