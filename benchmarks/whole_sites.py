"""The ready-made model on whole sites, and the paper's claim that weighted PageRank chooses best.

    python -m benchmarks.whole_sites TOPICS WEBS [--parts PART...] [--db FOLDER]

TOPICS/whole-sites.csv gives each site's web, URL and acceptable topics, divided by `|`.
WEBS has a folder for each web, with pages.warc.gz.
"""

import argparse
import csv
import logging
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

import numpy as np

import sitewalk
from benchmarks.ready_made.examples import training_sites
from sitewalk.db import open_store
from sitewalk.stages import rank
from sitewalk.topics.readymade import ready_made_model
from sitewalk.topics.site import SiteText
from sitewalk.topics.training import Settings, train_model

MOST_PAGES = 500


def with_error(values):
    return f"{mean(values):.3f} ± {stdev(values) / len(values) ** 0.5:.3f}"


def report(title, rows, topics):
    print(f"\n{title}\n")
    for row, topic in zip(rows, topics, strict=True):
        mark = " " if topic.label in row["topics"] else "x"
        answer = f"{topic.status} {topic.confidence} {topic.label} > {topic.subtopic}"
        print(f"{mark} {row['url']:<48} {answer}")
    right = [topic.label in row["topics"] for row, topic in zip(rows, topics, strict=True)]
    sure = [topic.status == "ok" for topic in topics]
    print(f"Ok and right: {with_error(np.multiply(right, sure).astype(float).tolist())}")
    print(f"Right when ok: {np.compress(sure, right).sum()} of {sum(sure)}; right: {sum(right)}")


def as_a_list(rows, db):
    topics = [
        sitewalk.classify(row["url"], archives=row["archive"], db=db / row["web"])[0]
        for row in rows
    ]
    report("By classify", rows, topics)
    stores = {row["web"] for row in rows}
    fetched = sum(site.fetched for web in stores for site in sitewalk.sites(db=db / web))
    print(f"Pages fetched for a site: {fetched / len(rows):.1f}")


def crawl(row, db):
    options = {"archives": row["archive"], "max_pages": MOST_PAGES, "seed_is_home": True}
    return sitewalk.crawl(row["url"], db=db / row["web"], **options)


def choices_of(row, db):
    """The pages of the site, best first, by each way of choosing."""
    home = crawl(row, db).site
    named = [page.url for page in sitewalk.key_pages(home, top=20, db=db / row["web"])]
    with open_store(db / row["web"], "write") as store:
        site = store.site(home)
        return {
            name: list(store.pages(urls[:20] or [home]))
            for name, urls in {
                "weighted PageRank": rank.ranked_pages(store, site),
                "plain PageRank": rank.ranked_pages(store, site, plain=True),
                "key pages": named,
            }.items()
        }


def papers_claim(rows, db, data):
    texts, labels = zip(*training_sites(data / "dmoz-topics"), strict=True)
    models = {
        "the paper's classifier": train_model(texts, labels, Settings(method="paper")),
        "the ready-made model": ready_made_model(),
    }
    choices = [choices_of(row, db) for row in rows]
    for count in (5, 20):
        urls = [{name: {p.url for p in own[:count]} for name, own in c.items()} for c in choices]
        differing = sum(own["weighted PageRank"] != own["plain PageRank"] for own in urls)
        print(f"\nThe best {count} pages; the PageRanks differ on {differing} of {len(rows)} sites")
        for title, model in models.items():
            right, chance = defaultdict(list), defaultdict(list)
            for row, chosen in zip(rows, choices, strict=True):
                is_acceptable = np.isin(model.classes, row["topics"])
                for name, pages in chosen.items():
                    read = SiteText.of_own_text if model.is_translating else SiteText.of
                    chances = model.probabilities(read(pages[:count]))
                    right[name].append(float(is_acceptable[chances.argmax()]))
                    chance[name].append(float(chances[is_acceptable].sum()))
            print(
                f"\n| By {title} | Right | Weighted's lead | Chance of a right topic | Its lead |"
            )
            print("|---|---|---|---|---|")
            for name in right:
                cells = []
                for scores in (right, chance):
                    leads = np.subtract(scores["weighted PageRank"], scores[name]).tolist()
                    cells += [with_error(scores[name]), with_error(leads)]
                print(f"| {name} | {' | '.join(cells)} |")


def main():
    parts = ["classify", "crawl", "claim"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("topics", type=Path)
    parser.add_argument("webs", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--db", type=Path, help="keep the whole crawls here, for the next run")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    with (arguments.topics / "whole-sites.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row["topics"] = row["topics"].split("|")
        row["archive"] = arguments.webs / row["web"] / "pages.warc.gz"
    with tempfile.TemporaryDirectory() as scratch:
        db = arguments.db or Path(scratch, "whole")
        if "classify" in arguments.parts:
            as_a_list(rows, Path(scratch, "sampled"))
        if "crawl" in arguments.parts:
            report("By crawl", rows, [crawl(row, db).topic for row in rows])
        if "claim" in arguments.parts:
            papers_claim(rows, db, arguments.topics)


if __name__ == "__main__":
    main()
