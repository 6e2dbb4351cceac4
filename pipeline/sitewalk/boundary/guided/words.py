"""What a person would guess from a directory's name. The lists are model-written."""

import re
from functools import lru_cache
from itertools import takewhile


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LISTS_OF_OWNERS = _words("""
    u user users home homes homepage homepages people person persons personal staff faculty
    students student grads members member accounts sites blogs weblogs projects project proj
    groups group labs courses course classes
    personen mitarbeiter benutzer projekte gruppen lehre perso personnes membres equipes projets
    cours personas usuarios profesores grupos proyectos cursos persone utenti docenti progetti
    corsi pessoas projetos medewerkers projecten
""")
_HOLDERS_OF_ACCOUNTS = _words("""
    u user users account accounts profile profiles member members c channel channels r
    community communities club clubs team teams org orgs group groups
    artist artists creator creators
""")
_PARTS_OF_A_SITE = _words("""
    about archive archives blog book careers changelog community demo demos developer developers
    doc docs documentation download downloads events example examples faq forum forums gallery
    guide guides handbook help html jobs kb learn manual manuals news press release releases shop
    site slides store support talks tutorial tutorials userguide web wiki
    api ref reference xref coverage
    albums articles assets files images media papers photos pictures pipermail posts publications
    static uploads
    aide ayuda ajuda hilfe aktuelles actualites noticias notizie boutique tienda loja foro
    dokumentation documentacion handbuch
""")
_DOCUMENTATION = re.compile(
    r"(?:.*[-_])?(?:(?:api|testapi|java|scala|js|py|r|go)?docs?|documentation|manual|guide|doxygen)"
    r"|(?:api|docs?|xref)[-_].*"
)
_KINDS_OF_PART = _words("""
    guide manual handbook reference faq howto tutorial api gallery album photos pictures slides
    archive archives blog forum wiki shop news
    anleitung handbuch galerie galeria galleria fotos archiv archivo manuel manuale guia guida
""")
_READERS = _words("user user's users developer developer's programmer's language library")
_UNNAMED = re.compile(r"home ?(?:page)?|index|welcome|untitled(?: document)?", re.I)
_REFERENCE = re.compile(r"api|javadoc|doxygen|xref|coverage")
_LANGUAGES = _words("""
    ar bg ca cn cs da de el en es et fa fi fr he hi hu id it ja jp ko kr lt lv nb nl no pl pt ro
    ru sk sl sr sv th tr tw uk vi zh
    english deutsch francais espanol italiano japanese chinese eng
""")
_LANGUAGE_TAG = re.compile(r"([a-z]+)(?:[-_](?:[a-z]{2}|han[st]|419))?")
_VERSION = re.compile(
    r"(?:v|r|ver|version|release)?[-_]?(?:\d+(?:\.(?:\d+|x))+(?:[-.+]?[a-z]+\.?\d*)*|\d{1,2})"
    r"|.*[-_]v?\d+(?:\.(?:\d+|x))+(?:[-_].*)?"
    r"|latest|stable|unstable|current|dev|devel|development|master|main|trunk|next|nightly"
    r"|snapshot|beta|lts"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?![\d.])")
_TERM = re.compile(
    r"(?:spring|summer|fall|autumn|winter|[sw]s|sose|wise|sp|su|fa|au|wi)[-_]?\d{2,4}"
    r"|\d{2,4}[-_]?(?:spring|summer|fall|autumn|winter|sp|su|fa|au|wi)|(?:19|20)\d\d(?:-\d{2,4})?"
    r"|current|archive"
)


def is_list_of_owners(name: str) -> bool:
    return name.lower() in _LISTS_OF_OWNERS


def holds_accounts(name: str) -> bool:
    return name.lower() in _HOLDERS_OF_ACCOUNTS


def is_usual_part(name: str) -> bool:
    return name.lower() in _PARTS_OF_A_SITE or _DOCUMENTATION.fullmatch(name.lower()) is not None


def names_a_part(name: str) -> bool:
    """Whether a title such as "Acme User Guide" says what kind of part it is."""
    return not _KINDS_OF_PART.isdisjoint(re.findall(r"\w+", name.casefold()))


def name_of_the_whole(name: str) -> str:
    """ "kite" for both "Kite User Guide" and "Kite Reference"."""
    found = re.findall(r"[\w.']+", name.casefold())
    if _KINDS_OF_PART.isdisjoint(found):
        return " ".join(found)
    return " ".join(takewhile(lambda word: word not in _KINDS_OF_PART | _READERS, found))


def is_no_name(name: str) -> bool:
    """Whether a part of a title, such as "Projects" or "2019", could head a section of any site."""
    is_a_heading = is_usual_part(name) or is_list_of_owners(name) or _UNNAMED.fullmatch(name)
    return bool(is_a_heading) or is_term(name) or name.isdigit()


def is_reference(name: str) -> bool:
    return _REFERENCE.search(name.lower()) is not None


def is_version(name: str) -> bool:
    return _VERSION.fullmatch(name.lower()) is not None


def is_term(name: str) -> bool:
    """A year or a term of teaching, which groups courses and is not one."""
    return _TERM.fullmatch(name.lower()) is not None


def is_language(name: str, declared: str = "") -> bool:
    """Whether `name` is a common language's code, or that of the language that a page declares."""
    tag = _LANGUAGE_TAG.fullmatch(name.lower())
    return tag is not None and (tag[1] in _LANGUAGES or tag[1] == declared)


def year_in(name: str) -> str | None:
    year = _YEAR.search(name)
    return year[0] if year else None


@lru_cache(maxsize=4096)
def only_divides(name: str) -> bool:
    """Whether a directory of this name is far more often a part of a site than a site."""
    return is_version(name) or is_language(name) or is_usual_part(name)


def is_in_a_division(location: str, prefix: str) -> bool:
    """Whether a spot lies in a version, a language or a usual part of the section `prefix`."""
    return any(map(only_divides, location[len(prefix) + 1 :].split("/")))
