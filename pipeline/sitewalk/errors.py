"""The errors that a user can act on. Each message names the cause and the remedy."""


class SitewalkError(Exception):
    """The job could not be done: the seed is unreachable, or the store is in use."""


class InputError(SitewalkError, ValueError):
    """The job was asked for wrongly: a malformed URL, a missing file, an unknown site."""


def missing_extra(extra: str, feature: str) -> InputError:
    return InputError(
        f"{feature} needs the {extra} extra.\n"
        f'Install it from your clone of sitewalk: pip install ".[{extra}]"'
    )
