"""The signals. Each is a function that gives evidence with its own clause, or abstains."""
