# The coffee pot. It tells a guard how to use it.
format: 1
object:
  slots: 1
  offers:
    coffee: {amount: 1, do: {wait: 4s}}
