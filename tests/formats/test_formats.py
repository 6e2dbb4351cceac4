"""Stores written by earlier releases open whole, and can be written to."""

import pytest

import sitewalk
from sitewalk.db import is_server
from sitewalk.demo import SEED
from sitewalk.store.embedded.database import FORMAT_VERSION
from tests.formats.samples import DATA, answers, expected_answers, restore
from tests.support.webs import html, write_warc


def cut_to(found, expected):
    """A later release may add keys."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: cut_to(found[key], expected[key]) for key in expected.keys() & found.keys()}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_store_of_each_format_gives_its_answers(version, db, request, tmp_path):
    folder = DATA / f"format-{version}"
    restore(folder, db, request.getfixturevalue("neo4j_server") if is_server(db) else None)
    expected = expected_answers(folder)
    if version == 1:  # Its key pages were the top of the ranking, which is compared below.
        for site in expected["sites"]:
            del site["key_pages"]
    assert cut_to(answers(db), expected) == expected

    other_pages = write_warc(tmp_path / "other.warc", {"http://other.test/": html("Other")})
    again = sitewalk.crawl(SEED, archives=other_pages, db=db)
    assert again.pages == sum(page["in_site"] for page in expected["pages"])
