import dataclasses
import shutil
import sys
from copy import copy

import pytest

import sitewalk
from sitewalk import InputError, SiteClassifier, SitewalkError
from sitewalk.topics.embeddings import DEFAULT_ENCODER, Encoder, _from_hub, load_encoder
from sitewalk.topics.model_file import load_model, save_model
from sitewalk.topics.site import SiteText
from tests.support.needs import unavailable
from tests.support.topics import offline, site_texts
from tests.support.webs import html


@pytest.fixture(scope="module")
def classifier():
    try:
        load_encoder(DEFAULT_ENCODER)
    except SitewalkError as error:
        unavailable(str(error))
    return SiteClassifier(embedding_model=DEFAULT_ENCODER).fit(*site_texts(3))


def test_labels_alone_classify(classifier, tmp_path):
    web = {
        "http://a.test/": html("Hale & Partners", text="Our attorneys go to court for you."),
        "http://b.test/": html("Bright Smiles", text="Fillings, crowns and whiter teeth."),
        "http://c.test/": html("Oak Hill", text="Our teachers help pupils in every classroom."),
    }
    topics = sitewalk.classify(
        web, labels="law firm, dentist,school", embeddings=True, **offline(tmp_path, web)
    )
    assert [topic.label for topic in topics] == ["law firm", "dentist", "school"]


def test_a_model_knows_words_that_it_never_saw_also_from_a_folder(classifier, tmp_path):
    unseen = ["Croissants, muffins, scones", "Arsenal beat Chelsea", "Jupiter, Saturn, Neptune"]
    assert classifier.predict(unseen).tolist() == ["baking", "football", "stars"]
    classifier.save(tmp_path / "m")
    tokenizer, network = _from_hub(DEFAULT_ENCODER, may_download=False)
    shutil.copy(tokenizer, tmp_path / "tokenizer.json")
    shutil.copy(network, tmp_path / "model.onnx")
    saved = load_model(tmp_path / "m", str(tmp_path))
    expected = classifier.predict_proba(unseen[:1])[0]
    assert saved.probabilities(SiteText.of_text(unseen[0])) == pytest.approx(expected)


def test_a_model_file_chooses_no_download_and_takes_no_other_encoder(classifier, tmp_path):
    model = classifier.model_
    other = copy(model.embedding.encoder)
    other.source, other.probe = "stranger/model", -other.probe
    embedding = dataclasses.replace(model.embedding, encoder=other)
    save_model(dataclasses.replace(model, embedding=embedding), tmp_path / "m")
    with pytest.raises(InputError, match="If you trust it"):
        load_model(tmp_path / "m")
    with pytest.raises(InputError, match="another sentence model"):
        load_model(tmp_path / "m", DEFAULT_ENCODER)


def test_a_wrong_folder_gets_a_plain_message(classifier, tmp_path):
    with pytest.raises(InputError, match="a folder that holds"):
        Encoder(str(tmp_path))
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(InputError, match="Cannot load the sentence model"):
        Encoder(str(tmp_path))


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match=r"pip install .*\[embeddings\]"):
        Encoder(DEFAULT_ENCODER)
