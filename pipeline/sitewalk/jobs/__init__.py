"""The Python API. Each job opens the store, joins the stages and returns plain results."""
