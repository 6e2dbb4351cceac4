"""The commands that learn and name topics."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.crawl_flags import with_crawl_flags
from sitewalk.cli.show import show_json, show_line
from sitewalk.cli.summary import topic_in_words
from sitewalk.cli.topic_tables import TopicPrinter, show_evaluation
from sitewalk.content.plain import counted
from sitewalk.errors import InputError
from sitewalk.topics.answer import DEFAULT_THRESHOLD, LIST_TIMEOUT, SUPER_PAGES, Method, Taxonomy

commands = typer.Typer()

_LABELS_HELP = "The columns url, label and, if you like, split."
TagWeightOption = Annotated[
    list[str] | None,
    Option("--tag-weight", metavar="TAG=N", help="For the paper's method: title=10. Repeatable."),
]
_with_list_flags = with_crawl_flags(for_lists=True, max_pages=SUPER_PAGES)
_METHOD_HELP = "Our own method, the paper's, or one of its two baselines."


@commands.command()
@with_crawl_flags(for_lists=True, max_pages=SUPER_PAGES, timeout=LIST_TIMEOUT)
def classify(
    urls: Annotated[
        list[str] | None, Argument(metavar="URL", help="Each site's entry page.")
    ] = None,
    list_file: Annotated[
        str | None,
        Option(
            "--list",
            metavar="FILE",
            help="A URL on each line, or a CSV or Excel file with a url column.",
        ),
    ] = None,
    out: Annotated[
        str | None, Option(metavar="FILE.csv", help="Write a row for each input row, as it comes.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="FILE", help="From `train`. Default: the ready-made model.")
    ] = None,
    labels: Annotated[
        str | None,
        Option(metavar="A,B,C", help="Choose among these names, in any language, untrained."),
    ] = None,
    taxonomy: Annotated[
        Taxonomy | None,
        Option(help="The ready-made classes: DMOZ's 13 topics, or the IAB's.  [default: dmoz]"),
    ] = None,
    threshold: Annotated[
        float, Option(metavar="P", help="Below this confidence, the status is unsure.")
    ] = DEFAULT_THRESHOLD,
    why: Annotated[
        bool, Option("--why", help="Show the runners-up, and the words and pages that decided.")
    ] = False,
    queue: Annotated[
        str | None, Option(metavar="URI", help="Let workers crawl, through this redis:// queue.")
    ] = None,
    embedding_model: flag.EmbeddingModelOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **crawling: Any,
) -> None:
    """Name the topic of each site, or say that it is dead, blocked, parked or empty.

    After an interruption, the same command goes on where it stopped.

    Example: sitewalk classify --list urls.csv --out topics.csv
    """
    if bool(urls) == bool(list_file):
        raise InputError("Give either some URLs or --list FILE.")
    job: dict[str, Any] = {"labels": labels, "embeddings": embedding_model or False, "db": db}
    job |= {"threshold": threshold, "out": out, "queue": queue, "taxonomy": taxonomy, **crawling}
    with TopicPrinter(as_json=as_json, why=why) as printer:
        if list_file:
            each = printer.show if as_json or why or not out else None
            statuses = sitewalk.classify_list(list_file, model, each=each, **job)
            counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
            if out and not as_json:
                show_line(f"Wrote {sum(statuses.values()):,} rows to {out}: {counts}.")
        else:
            for topic in sitewalk.classify(urls or (), model, **job):
                printer.show(topic)


@commands.command()
def label(
    site: Annotated[str, Argument(metavar="SITE", help="Any URL of a stored site.")],
    topic: Annotated[
        str | None, Argument(metavar="TOPIC", help="A ready-made topic, or any name of your own.")
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Let the models speak again.")] = False,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Give a site your own topic. No later command overwrites it, and `train` learns from it.

    Example: sitewalk label https://uni.test/boat-club/ Sports
    """
    result = sitewalk.label(site, topic, remove=remove, db=db)
    if as_json:
        show_json(result)
    else:
        show_line(f"{result.site}: {topic_in_words(result.topic)}")


@commands.command()
@_with_list_flags
def train(
    model: Annotated[str, Option(metavar="FILE", help="Where to write the model.")],
    labels: Annotated[
        str | None,
        Argument(metavar="LABELS.csv", help=f"{_LABELS_HELP} Default: those given with `label`."),
    ] = None,
    method: Annotated[Method, Option(help=_METHOD_HELP)] = "best",
    embeddings: flag.EmbeddingsFlag = False,
    embedding_model: flag.EmbeddingModelOption = None,
    tag_weights: TagWeightOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **crawling: Any,
) -> None:
    """Learn from labelled sites: improve the ready-made model, or learn your own classes.

    For your own, ten sites a class are a fair start. It crawls the sites that the store lacks, and
    leaves out the rows marked test.

    Example: sitewalk train labels.csv --model trades.model
    """
    result = sitewalk.train(
        labels,
        model,
        method=method,
        embeddings=embedding_model or embeddings,
        tag_weights=_by_tag(tag_weights),
        db=db,
        **crawling,
    )
    if as_json:
        show_json(result)
        return
    skipped = f"; {result.skipped:,} more could not be read" if result.skipped else ""
    what = "the ready-made model, improved by"
    what = what if result.from_ready_made else f"{len(result.classes)} classes from"
    show_line(f"Wrote {model}: {what} {counted(result.sites, 'site')}{skipped}.")
    show_line(f"Classes: {', '.join(result.classes)}")


@commands.command()
@_with_list_flags
def evaluate(
    labels: Annotated[str, Argument(metavar="LABELS.csv", help=_LABELS_HELP)],
    model: Annotated[
        str | None,
        Option(metavar="FILE", help="The model to score, or ready-made. Default: train one first."),
    ] = None,
    method: Annotated[Method | None, Option(help=f"{_METHOD_HELP}  [default: best]")] = None,
    plot: Annotated[
        str | None,
        Option(metavar="FILE.png", help="Draw the confusion matrix (the plots extra)."),
    ] = None,
    embeddings: flag.EmbeddingsFlag = False,
    embedding_model: flag.EmbeddingModelOption = None,
    tag_weights: TagWeightOption = None,
    random_seed: Annotated[int, Option(metavar="N", help="For dealing sites into folds.")] = 0,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **crawling: Any,
) -> None:
    """Measure how well topics are named, on the rows marked test.

    With no such rows it cross-validates, keeping each host on one side.

    Example: sitewalk evaluate labels.csv --plot confusions.png
    """
    result = sitewalk.evaluate(
        labels,
        model,
        method=method,
        embeddings=embedding_model or embeddings,
        tag_weights=_by_tag(tag_weights),
        plot=plot,
        random_seed=random_seed,
        db=db,
        **crawling,
    )
    show_evaluation(result, as_json=as_json)


def _by_tag(settings: list[str] | None) -> dict[str, float]:
    try:
        return {tag.lower(): float(n) for tag, n in (s.split("=") for s in settings or ())}
    except ValueError:
        raise InputError("Write --tag-weight as a tag and a number: --tag-weight h1=5") from None
