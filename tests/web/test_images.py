import pytest

from sitewalk.web.requisites import requisites_of_page


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<img src=data:, data-original=/a.png>", ["a.png"]),
        ("<img src=/b.gif data-lazy=/a.png>", ["a.png", "b.gif"]),
        ("<img data-lazy-src=/a.png data-srcset='/b.png 2x'>", ["a.png", "b.png"]),
        ("<div data-bg=/a.png></div><div data-bg='url(\"/b.png\")'>", ["a.png", "b.png"]),
        ("<img src=/a.png data-lazy=true><div data-bg=dark></div><p data-bg=#fff>", ["a.png"]),
        ("<x-a><template shadowrootmode=open><img src=/a.png></template></x-a>", ["a.png"]),
    ],
)
def test_images_that_are_loaded_late(markup, expected):
    found = requisites_of_page("https://a.test/", markup)
    assert found == {f"https://a.test/{name}": "image" for name in expected}
