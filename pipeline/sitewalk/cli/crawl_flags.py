"""Gives a command the flags that CrawlOptions declares."""

import inspect
from collections.abc import Callable, Container
from typing import Annotated, Any, cast, get_type_hints

from typer import Context, Option

from sitewalk.options import FLAGS, AnyPath, CrawlKeywords, CrawlOptions

Command = Callable[..., None]

# Typer knows neither tuples of any length nor unions.
_AS_TYPED: dict[Any, Any] = {tuple[str, ...]: list[str] | None, AnyPath | None: str | None}


def with_crawl_flags(
    *, for_lists: bool = False, only: Container[str] = FLAGS, **defaults: object
) -> Callable[[Command], Command]:
    """The flags arrive in the command's `**` parameter, and stand before its `--db` in the help."""
    types = get_type_hints(CrawlOptions)
    flags = [
        _parameter(name, types[name], defaults.get(name, getattr(CrawlOptions, name)))
        for name, flag in FLAGS.items()
        if name in only and (flag.is_for_lists or not for_lists)
    ]

    def add_flags(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        own = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own]
        at = [parameter.name for parameter in own].index("db")
        parameters = [*own[:at], *flags, *own[at:]]
        vars(command)["__signature__"] = inspect.Signature(parameters)
        command.__annotations__ = {p.name: p.annotation for p in parameters}
        return command

    return add_flags


def only_given(context: Context, flags: CrawlKeywords) -> CrawlKeywords:
    """Those that were typed, so that a stored site's own settings can stand for the rest."""
    sources = {name: context.get_parameter_source(name) for name in flags}
    typed = {name for name, source in sources.items() if source and source.name != "DEFAULT"}
    return cast("CrawlKeywords", {name: value for name, value in flags.items() if name in typed})


def _parameter(name: str, kind: Any, default: object) -> inspect.Parameter:
    flag = FLAGS[name]
    option = Option(
        flag.name or f"--{name.replace('_', '-')}", metavar=flag.metavar, help=flag.help
    )
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None if default == () else default,
        annotation=Annotated[_AS_TYPED.get(kind, kind), option],
    )
