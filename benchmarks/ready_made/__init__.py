"""Builds the ready-made topic model and its dictionary."""
