import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from sitewalk.ranking import link_shares, rank_pages, similarity
from sitewalk.ranking.pagerank import share_out


def random_links(seed):
    """A 0/1 matrix of any density, with a menu, a sitemap page, a dead end and an orphan."""
    rng = np.random.default_rng(seed)
    pages = int(rng.choice([3, 9, 63, 64, 65, 128, 200]))
    links = rng.random((pages, pages)) < rng.choice([0.01, 0.05, 0.3, 0.9])
    if seed % 2:
        links[:, rng.integers(pages, size=3)] = True
        links[rng.integers(pages)] = True
    if seed % 3 == 0:
        links[rng.integers(pages)] = False
        links[:, rng.integers(pages)] = False
    np.fill_diagonal(links, False)
    return links.astype(float)


def dense_similarity(links):
    def cosines(vectors):
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        units = vectors / np.where(lengths == 0, 1, lengths)
        return units @ units.T

    return cosines(links) + cosines(links.T)


def solved_ranks(links):
    shares = dense_similarity(links) * links
    for row, own_links in zip(shares, links, strict=True):
        if not row.any():
            row[:] = own_links if own_links.any() else 1
        row /= row.sum()
    return np.linalg.solve(np.eye(len(links)) - 0.85 * shares.T, np.full(len(links), 0.15))


def test_the_papers_example_splits_rank_into_two_thirds_and_one_third():
    similarities = csr_array([[0, 0.8, 0.4], [0, 0, 0], [0, 0, 0]])
    assert share_out(similarities).toarray()[0] == pytest.approx([0, 2 / 3, 1 / 3])


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("tiny_batches", [False, True])
def test_similarity_equals_the_dense_cosines(seed, tiny_batches, monkeypatch):
    if tiny_batches:
        monkeypatch.setattr(similarity, "_BATCH_WORDS", 500)
        monkeypatch.setattr(similarity, "_TABLE_WORDS", 7)
    links = random_links(seed)
    expected = dense_similarity(links)[links.nonzero()]
    np.testing.assert_allclose(similarity.link_similarity(csr_array(links)), expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_weighted_ranks_solve_the_papers_formula(seed):
    links = random_links(seed)
    ranks = rank_pages(csr_array(links))
    np.testing.assert_allclose(ranks, solved_ranks(links), rtol=1e-10)
    assert ranks.sum() == pytest.approx(len(links))


@pytest.mark.parametrize("seed", range(20))
def test_plain_ranks_equal_those_of_networkx(seed):
    links = random_links(seed)
    expected = nx.pagerank(nx.DiGraph(links), tol=1e-15, max_iter=1_000)
    ranks = rank_pages(csr_array(links), plain=True) / len(links)
    np.testing.assert_allclose(ranks, list(expected.values()), rtol=1e-9)


def test_a_page_like_none_of_its_targets_shares_equally():
    star = csr_array([[0, 1, 1], [1, 0, 0], [1, 0, 0]])
    assert link_shares(star).toarray().tolist() == [[0, 0.5, 0.5], [1, 0, 0], [1, 0, 0]]


def test_a_link_with_no_share_is_still_listed():
    # Pages 0 and 1 both link to 3. Pages 2 and 3 have no link in common with page 0.
    links = csr_array([[0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]])
    shares = link_shares(links)
    assert shares.indices.tolist() == [1, 2, 3, 3]
    assert shares.data.tolist() == [1, 0, 0, 1]


def test_self_links_repeats_and_stored_zeros_do_not_count_and_the_input_is_kept():
    clean = csr_array([[0, 1, 1], [1, 0, 1], [1, 0, 0]])
    data, indices = [1, 1, 1, 1, 5, 1, 1, 0], [2, 0, 1, 2, 0, 2, 0, 1]
    untidy = csr_array((data, indices, [0, 4, 6, 8]), shape=(3, 3))
    assert rank_pages(untidy).tolist() == rank_pages(clean).tolist()
    assert (untidy.data.tolist(), untidy.indices.tolist()) == (data, indices)


@pytest.mark.parametrize("plain", [False, True])
def test_the_smallest_sites(plain):
    assert rank_pages(csr_array([[0]]), plain=plain).tolist() == [1]
    assert rank_pages(csr_array([[1]]), plain=plain).tolist() == [1]
    assert rank_pages(csr_array((0, 0)), plain=plain).tolist() == []


def test_a_matrix_that_is_not_square_is_refused():
    with pytest.raises(ValueError, match="square"):
        rank_pages(csr_array((2, 3)))
