"""--render: pages as they stand once their scripts have run in Chromium."""

from importlib.util import find_spec

from sitewalk.errors import missing_extra

if not find_spec("playwright"):
    raise missing_extra("browser", "--render")
