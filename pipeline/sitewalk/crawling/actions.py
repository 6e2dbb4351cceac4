"""Links that may act when they are requested, as "Log out" and "Delete" do.

Here alone a word decides, because the only way to confirm it would be to do the harm. Each such
link is named, with the rule that would follow it.
"""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote_plus

from sitewalk.boundary.scope import Rule
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import looks_like_file, path_of, place

_SIGN_OUT = (
    r"(?:log|sign) ?(?:me )?(?:out|off)|end session|abmeld(?:en|ung)|ausloggen|uitloggen|afmelden"
    r"|d[eé]connex?(?:ion|cter)|(?:cerrar|tancar) sesi[oó]n?|desconectar|salir|sair|esci"
    r"|disconnetti"
    r"|logga ?ut|logg ?ut|log ?ud|kirjaudu ulos|wyloguj\w*|odhl[aá]\w+|kijelentkez\w+|deconectare"
    r"|[cç][iı]k[iı][sş]|keluar|đăng xuất|выйти|выход|вийти|αποσύνδεση|خروج|התנתק\w*|लॉग ?आउट"
    r"|ออกจากระบบ|ログアウト|サインアウト|退出(?:登录)?|登出|注销|로그아웃"
)
_CHANGE = (
    r"del(?:ete)?|remove|destroy|erase|purge|(?:un)?trash|cancel|revoke|reject|(?:un)?approve"
    r"|(?:un)?subscribe|un(?:follow|watch|like|publish)|(?:up|down)?vote|ban|toggle|revert|rollback"
    r"|(?:de)?activate|(?:en|dis)able|mark \w* ?(?:as )?(?:un)?read|buy now"
    r"|(?:add|empty|clear) ?(?:to )?(?:cart|basket|bag|wishlist|compare)|(?:cart|basket) add"
    r"|l(?:ö|oe?)schen|entfernen|in den warenkorb|supprimer|ajouter au panier|eliminar?|borrar"
    r"|añadir al carrito|excluir|apagar|cancella|verwijder(?:en)?|ta bort|radera|slett?|poista"
    r"|usu[nń]|smazat|törlés|hapus|xóa|удалить|видалити|в корзину|διαγραφή|حذف|מחק|削除\w*"
    r"|删除|刪除|カートに\w+|加入购物车|삭제"
)
_SIGNS_OUT = re.compile(rf"\b(?:{_SIGN_OUT})\b")
_ACTS = re.compile(rf"\b(?:{_SIGN_OUT}|{_CHANGE})\b")
# Software guards an action with one of these, in whatever language it names the action.
_GUARD = re.compile(
    r"(?:^|[&;])[\w-]*(?:(?<!an)nonce|[cx]srf|sesskey|sectok|authenticity)[\w-]*=", re.I
)
_BETWEEN_WORDS = re.compile(r"[-_+.:,!\s]+|(?<=[a-z])(?=[A-Z])")
_MOST_WORDS = 3
"""A button's name is short. "How to delete a branch" is a headline."""


def may_act(url: str, label: str = "") -> bool:
    """Whether a signed-in user had better not request it."""
    if looks_like_file(url):
        return False
    if path_of(url).endswith((".html", ".htm")) and "?" not in url:
        return signs_out(url, label)  # A manual's page on DELETE is a file, and does nothing.
    return _says(_ACTS, _names_in(url, label)) or bool(_GUARD.search(url.partition("?")[2]))


def may_not_be_loaded(url: str, is_code: bool, is_signed_in: bool) -> bool:
    """For what a page's scripts ask for. `Logout-1f.js` and `delete.md` are only files."""
    if "?" not in url and url.endswith((".js", ".mjs") if is_code else ".md"):
        return False
    return may_act(url) if is_signed_in else acts_for_anyone(url)


def signs_out(url: str, label: str = "") -> bool:
    return _says(_SIGNS_OUT, _names_in(url, label))


def offers_sign_out(page: Page) -> bool:
    return any(signs_out(url, label) for url, label in page.links.items())


def acts_for_anyone(url: str) -> bool:
    """Whether its query is an order, as `?add-to-cart=7` is. Its link must be `nofollow` too."""
    return "?" in url and any(
        _ACTS.fullmatch(name) for name in _names_in(f"http://a/?{url.partition('?')[2]}")
    )


def pattern_of(url: str) -> str:
    """With `*` for all but the words that say what it does."""
    path, mark, query = place(url).partition("?")
    host, *segments = path.split("/")
    kept = ["*" if re.search(r"\d", s) and not _says(_ACTS, [_plain(s)]) else s for s in segments]
    pairs = (parameter.partition("=") for parameter in query.split("&"))
    written = (n + e + (v if not v or _says(_ACTS, [_plain(v)]) else "*") for n, e, v in pairs)
    return "/".join([host, *kept]) + mark + "&".join(written)


def is_allowed(url: str, corrections: Sequence[Rule]) -> bool:
    """Including a directory is not enough: the rule must name the action."""
    named = {place(url).removesuffix("/"), pattern_of(url).removesuffix("/")}
    return any(
        rule.prefix.removesuffix("/") in named
        or may_act(f"http://{rule.prefix.replace('*', '/')}/")
        for rule in corrections
        if rule.include and rule.covers(url)
    )


def _names_in(url: str, label: str = "") -> Iterable[str]:
    path, _, query = url[url.index("/", 8) :].partition("?")
    # The last segments say what it does, and those before them to what.
    pieces = [*path.strip("/").split("/")[-3:], *re.split("[&;=/]", unquote_plus(query))]
    return map(_plain, [*pieces, *label.split(" | ")])


def _plain(piece: str) -> str:
    return _BETWEEN_WORDS.sub(" ", unquote_plus(piece[:100])).lower().strip()


def _says(words: re.Pattern[str], names: Iterable[str]) -> bool:
    return any(
        name.count(" ") < _MOST_WORDS + name.endswith(("php", "aspx")) and words.search(name)
        for name in names
    )


class Actions:
    """The links of one crawl that are left alone."""

    def __init__(self) -> None:
        self.corrections: Sequence[Rule] = ()
        self.left: dict[str, list[str]] = {}
        """The URLs that were not requested, by pattern."""
        self._suspects: set[str] = set()

    def note(self, page: Page, *, is_signed_in: bool) -> None:
        self._suspects.update(filter(acts_for_anyone, page.hints.nofollow))
        if is_signed_in:
            links = page.links.items()
            self._suspects.update(url for url, label in links if may_act(url, label))

    def note_buttons(self, fetch: Fetch) -> None:
        """A button acts far more often than a link does, whoever presses it."""
        labels = fetch.page.links if fetch.page else {}
        for url in fetch.scripting.buttons:
            ending = " ".join(path_of(url).split("/")[-2:])  # As in /cart/add
            if may_act(url, f"{labels.get(url, '')} | {ending}"):
                self._suspects.add(url)

    def holds_back(self, url: str, *, is_signed_in: bool) -> bool:
        is_suspect = url in self._suspects or (is_signed_in and may_act(url))
        if is_suspect and not is_allowed(url, self.corrections):
            self.left.setdefault(pattern_of(url), []).append(url)
            return True
        return False
