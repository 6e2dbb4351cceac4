"""Topics and evaluations, as they are printed."""

import dataclasses
import json
from typing import TYPE_CHECKING, Self

from sitewalk.cli.show import show_json, show_line, show_table

if TYPE_CHECKING:
    from sitewalk import Evaluation, Topic

_CONFUSIONS = 5


class TopicPrinter:
    """Prints each topic as it comes, so that a list of any length needs no memory."""

    def __init__(self, *, as_json: bool, why: bool) -> None:
        self._as_json, self._why = as_json, why
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._as_json and self._has_begun:
            show_line("]")

    def show(self, topic: "Topic") -> None:
        if self._as_json:
            show_line(("," if self._has_begun else "[") + json.dumps(dataclasses.asdict(topic)))
        else:
            if not self._has_begun:
                show_line(_row("Status", "Sure", "Topic", "URL"), bold=True)
            self._show_row(topic)
        self._has_begun = True

    def _show_row(self, topic: "Topic") -> None:
        sure = "" if topic.confidence is None else f"{topic.confidence:.0%}"
        note = f"  ({topic.reason})" if topic.reason and (self._why or not topic.label) else ""
        label = " > ".join(filter(None, (topic.label, topic.subtopic)))
        moved = f" -> {topic.moved_to}" if topic.moved_to else ""
        show_line(_row(topic.status, sure, label, " ".join(topic.url.split()) + moved + note))
        others = [f"{guess.label} {guess.confidence:.0%}" for guess in topic.runners_up]
        for name, items in (("then", others), ("words", topic.words), ("pages", topic.pages)):
            if self._why and items:
                show_line(f"{name:>13}  {', '.join(items)}")


def _row(status: str, sure: str, label: str, url: str) -> str:
    return f"{status:<7}  {sure:>4}  {label:<28}  {url}"


def show_evaluation(result: "Evaluation", *, as_json: bool) -> None:
    if as_json:
        show_json(result)
        return
    how = f", by {result.folds}-fold cross-validation" if result.folds else ""
    unread = f"; {result.unanswered:,} not read, so counted wrong" if result.unanswered else ""
    show_table(
        [],
        [
            ("Sites", f"{result.sites:,}{how}{unread}"),
            ("Macro precision", f"{result.macro_p:.3f}"),
            ("Macro recall", f"{result.macro_r:.3f}"),
            ("Macro F1", f"{result.macro_f1:.3f} (standard error {result.macro_f1_error:.3f})"),
            ("Micro precision", f"{result.micro_p:.3f}"),
            ("Calibration error", f"{result.calibration_error:.3f}"),
        ],
    )
    show_line()
    show_table(
        ("Class", "Sites", "Precision", "Recall", "F1"),
        (
            (name, score.sites, f"{score.precision:.2f}", f"{score.recall:.2f}", f"{score.f1:.2f}")
            for name, score in result.per_class.items()
        ),
    )
    if mistakes := [c for c in result.confusions if c.taken_for][:_CONFUSIONS]:
        show_line()
        show_table(
            ("Class", "Taken for", "Sites"), ((c.label, c.taken_for, c.sites) for c in mistakes)
        )
