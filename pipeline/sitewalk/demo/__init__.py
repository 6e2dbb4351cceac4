"""A small made-up web, model-written, kept as a mirror folder for `--from`.

A university shares its host with labs, clubs and accounts. SEED is an inner page of its
observatory, which has one page on a second host and a separate cooking site nested inside it.
Its articles have edit forms and some have print views, as an application's do.
"""

from pathlib import Path

WEB: Path = Path(__file__).with_name("web")
SEED: str = "http://fernhill.test/observatory/telescopes/reflector.html"
LABELS: Path = Path(__file__).with_name("labels.csv")
"""Twelve of its sites in three topics, for `train` and `evaluate`."""
