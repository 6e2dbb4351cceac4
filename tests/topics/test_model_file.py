import json
import pickle
import random
import zlib
from pathlib import Path

import msgspec
import pytest

from sitewalk import InputError, SiteClassifier
from sitewalk.topics import model_file
from sitewalk.topics.model_file import load_model, save_model, to_bytes
from sitewalk.topics.site import PageText, SiteText
from tests.support.topics import site_texts

DATA = Path(__file__).parent / "data"
PINNED = json.loads((DATA / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def model():
    return SiteClassifier().fit(*site_texts(3)).model_


@pytest.mark.parametrize("name", PINNED["answers"])
def test_a_released_model_file_keeps_its_answers(name):
    """Never regenerate these files. If this fails, give the changed reader a new tag."""
    sites = [SiteText(tuple(PageText(**page) for page in pages)) for pages in PINNED["sites"]]
    saved = load_model(DATA / name)
    for site, expected in zip(sites, PINNED["answers"][name], strict=True):
        assert saved.probabilities(site) == pytest.approx(expected, abs=1e-5)


def test_saving_changes_no_answer_and_training_again_no_byte(model, tmp_path):
    save_model(model, tmp_path / "m")
    for site in site_texts(2, seed=5)[0]:
        assert load_model(tmp_path / "m").name("", site) == model.name("", site)
    assert to_bytes(SiteClassifier().fit(*site_texts(3)).model_) == (tmp_path / "m").read_bytes()


def test_a_failed_save_leaves_the_old_file(model, tmp_path, monkeypatch):
    (tmp_path / "m").write_bytes(b"old")
    monkeypatch.setattr(model_file, "MAX_MODEL_BYTES", 10)
    with pytest.raises(InputError, match="too large"):
        save_model(model, tmp_path / "m")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def altered(data, **changes):
    first_line, _, packed = data.partition(b"\n")
    fields = msgspec.msgpack.decode(zlib.decompress(packed)) | changes
    return first_line + b"\n" + zlib.compress(msgspec.msgpack.encode(fields))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a sitewalk model"),
        (lambda data: pickle.dumps({"weights": 1}), "not a sitewalk model"),
        (lambda data: data[:-3], "damaged"),
        (lambda data: data.replace(b"model 1", b"model 2", 1), "format 2.*\n.*Upgrade"),
        (lambda data: altered(data, classes=["a", "b"]), "damaged"),
        (lambda data: altered(data, bias=b"\xff" * 6), "damaged"),
        (lambda data: altered(data, method="other"), "damaged"),
        (lambda data: altered(data, credit="x" * 3_000_000), "more than 2 MB"),
    ],
)
def test_a_bad_file_gets_a_plain_message(model, tmp_path, monkeypatch, spoil, message):
    monkeypatch.setattr(model_file, "MAX_MODEL_BYTES", 2 * 2**20)
    (tmp_path / "m").write_bytes(spoil(to_bytes(model)))
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "m")


def test_changed_content_is_refused_or_still_gives_chances(tmp_path):
    first_line, _, packed = (DATA / "format-1-paper.model").read_bytes().partition(b"\n")
    rng, refused = random.Random(0), 0
    for _ in range(300):
        content = bytearray(zlib.decompress(packed))
        content[rng.randrange(len(content))] = rng.randrange(256)
        (tmp_path / "m").write_bytes(first_line + b"\n" + zlib.compress(content))
        try:
            assert 0 < load_model(tmp_path / "m").name("", SiteText.of_text("oven")).confidence <= 1
        except InputError:
            refused += 1
    assert 0 < refused < 300
