import os

import pytest


def unavailable(reason):
    """Skip on a user's machine. CI must have everything, so there it is a failure."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
