"""What texts are compared by."""

from hashlib import sha256

from sitewalk.content.text.targets import without_what_varies


def hash_of(text: str) -> str:
    """The same at each visit to a page that has not changed."""
    return sha256(without_what_varies(text).encode()).hexdigest()
