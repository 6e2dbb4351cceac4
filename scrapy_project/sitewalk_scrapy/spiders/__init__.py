"""The one spider, `walker`."""
