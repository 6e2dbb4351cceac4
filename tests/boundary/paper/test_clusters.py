from collections import Counter
from random import Random

import numpy as np
import pytest

from sitewalk.boundary.paper.clusters import TwoMeans
from sitewalk.boundary.paper.features import words
from sitewalk.boundary.paper.measures import measure


@pytest.mark.parametrize("seed", range(20))
def test_running_sums_agree_with_centroids_worked_out_afresh(seed):
    rng = Random(seed)
    terms = rng.choice([4, 12, 300])
    counts = [Counter(rng.choices(range(terms), k=rng.randrange(9))) for _ in range(40)]
    vectors = np.array([[page[term] for term in range(terms)] for page in counts], float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1)
    clusters, in_site = TwoMeans("0", counts[0]), {0: True}
    for page in rng.choices(range(1, 40), k=300):
        if page not in in_site:
            clusters.learn(str(page), counts[page])
        distances = []
        for side in (True, False):
            members = vectors[[other for other in in_site if in_site[other] == side]]
            centroid = members.mean(axis=0) if len(members) else 0
            distances.append(np.linalg.norm(vectors[page] - centroid))
        in_site[page] = bool(distances[0] <= distances[1] + 1e-9)
        assert clusters.visit(str(page)) == in_site[page]
        assert clusters.placements[str(page)][1:] == pytest.approx(distances, abs=1e-6)
        assert sorted(map(int, clusters.site_pages)) == sorted(p for p in in_site if in_site[p])


def clustered(*titles):
    clusters = TwoMeans(titles[0], Counter(titles[0].split()))
    for title in titles[1:]:
        clusters.learn(title, Counter(title.split()))
        clusters.visit(title)
    return clusters


def test_a_revisited_page_can_change_cluster():
    later = ["x shop", "shop", "shop cart", "lab home x", "lab home y", "lab home x y"]
    clusters = clustered("lab home", "lab x y", *later)
    assert not clusters.is_in_site("lab x y")
    assert clusters.visit("lab x y")
    assert sorted(clusters.site_pages) == sorted(["lab home", "lab x y", *later[3:]])


def test_an_exact_tie_goes_to_the_site():
    assert clustered("lab home", "lab staff").is_in_site("lab staff")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Straße, CAFÉ_2019", ["strasse", "café", "2019"]),
        ("开源社Blog 第1", ["开源", "源社", "blog", "第", "1"]),
        ("ｻｲﾄ・ＡＢ", ["サイ", "イト", "ab"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        (" — ", []),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected


def test_the_measures_of_a_worked_example():
    found = measure(set("abcx?"), set("deyz"), true_site=set("abcdefghij"), true_noise=set("wxyz"))
    four = [5 / 8, 3 / 4, 3 / 5, 2 / 3]
    assert found == pytest.approx([*four, sum(four) / 4, 5 / 10, 3 / 4])
