"""No word in a class or a label overrules a page's own prose."""

import random

import pytest

from sitewalk.content.text import names
from tests.support.texts import main_text, template_of
from tests.support.webs import word

CLASSES = sorted(set().union(*(v for v in vars(names).values() if isinstance(v, frozenset))))
LABELS = ["Related posts", "Share this", "Table of contents", "Leave a reply", "Most read"]
NONSENSE = [word(n) for n in range(9_000, 9_050)]
HEADS = ["", "<meta property=article:published_time content=2024-03-05>"]
HEADS += ["<meta property=og:type content=product>", "<meta name=news_keywords content=a>"]


def sentence(number, length):
    return " ".join(word(100 * number + n) for n in range(length)) + "."


def site(seed, classes, labels):
    """Each page, with its prose. The seed alone decides the prose and the structure."""
    rng, naming = random.Random(seed), random.Random(seed)
    given = [naming.choice(classes) + naming.choice(["", "-care"]) for _ in range(8)]
    head, label = rng.choice(HEADS), naming.choice(labels)
    menu = "".join(f"<li><a href=/{n}>Page {n}</a>" for n in range(6))
    for n in range(6):
        prose = [sentence(8 * n + k, rng.choice([16, 30, 90])) for k in range(5)]
        yield (
            f"""<title>Page {n}</title>{head}<ul class={given[0]}>{menu}</ul>
            <div class={given[1]}><h1>Page {n}</h1>
            <div class={given[2]}><p>{prose[0]}<p class={given[3]}>{prose[1]}</div>
            <div class={given[4]}><h2>{label}</h2><p>{prose[2]} <a href=/x class={given[5]}>x{n}</a>
            <p>{prose[3]}</div><div class={given[6]}>{prose[4]}</div></div>
            <div class={given[7]}>Printed by the boat club, with all rights reserved.</div>""",
            prose,
        )


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize(("classes", "labels"), [(NONSENSE, NONSENSE), (CLASSES, LABELS)], ids="ab")
def test_renaming_classes_and_labels_leaves_the_prose_alone(seed, classes, labels):
    pages = dict(site(seed, classes, labels))
    template = template_of(pages)
    for markup, prose in pages.items():
        text = main_text(markup, template=template)
        assert [paragraph for paragraph in prose if paragraph not in text] == [], markup
        assert "boat club" not in text
        assert "[Page" not in text


def texts(page):
    pages = [f"<title>{n}</title>{page(n)}" for n in range(5)]
    return [main_text(markup, template=template_of(pages)) for markup in pages]


@pytest.mark.parametrize("name", ["social-care", "share-price", "water-filters"])
def test_prose_stays_whatever_its_class_is_called(name):
    def page(n):
        return (
            f"<h1>Page {n}</h1><p>{sentence(n, 90)}<div class={name}><p>{sentence(9 + n, 25)}</div>"
        )

    assert sentence(10, 25) in texts(page)[1]
    assert sentence(10, 25) in main_text(page(1))


@pytest.mark.parametrize(
    "block",
    [
        "<div class=related><div><a href=/{n}>Another story, {n}</a></div><p>{prose}</div>",
        "<div class=comments><div><b>Reader {n}</b></div><p>{prose}</div>",
        "<div class=share><span>{n} shares</span></div>",
    ],
    ids=["teaser", "comment", "counter"],
)
def test_a_block_that_bears_its_name_out_still_goes(block):
    def page(n):
        story = f"{HEADS[1]}<h1>Page {n}</h1><p>{sentence(n, 90)}</p>"
        return story + block.format(n=n, prose=sentence(9 + n, 25))

    assert texts(page)[1] == f"# Page 1\n\n{sentence(1, 90)}"


@pytest.mark.parametrize("fact", ["Winning time: 2:1%d:30", "Visitors in the year: 168%d"])
@pytest.mark.parametrize(
    "layout",
    [
        "<h1>Race {n}</h1><p>{prose}<p>{fact}</p>",
        "<div><h1>Race {n}</h1><p>{prose}<div class=result>{fact}</div></div><div>The club</div>",
        "<main><h1>Race {n}</h1><p>{prose}</p>{fact}</main>",
    ],
    ids=range(3),
)
def test_a_pages_own_last_figure_is_no_clock(layout, fact):
    found = texts(lambda n: layout.format(n=n, prose=sentence(n, 30), fact=fact % n))
    assert found[1].endswith(fact % 1)
