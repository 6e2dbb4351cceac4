"""Pages that stand in place of content: robot checks, gates, outages, parking, empty app shells."""

import re

from sitewalk.web.page import Page, Wall
from sitewalk.web.urls import origin

# A wall says little. A long page with these words is an article about walls.
_WALL_CHARS = 1_500
_CONSENT_CHARS = 5_000
_NOTICE_CHARS = 600
_SHELL_CHARS = 150
_ARTICLE_CHARS = 300
_MENU_LINKS = 2
_BARE_LINKS = 5
_FOOTER_LINKS = 15

_SENTENCE_END = re.compile(r"(?<=[.!?。])\s")
_ROBOT_TITLE = re.compile(
    r"just a moment\W*|attention required\b.*|access (?:to this page has been )?denied\b.*"
    r"|(?:403 )?forbidden|are you (?:a )?(?:robot|bot|human)\W*|pardon our interruption\W*"
    r"|one more step|ddos-guard|captcha|request rejected|one moment, please\W*|client challenge"
    r"|(?:\w+ )?(?:(?:anti-?)?bot|robot|security|browser|human) (?:check(?:point)?|verification"
    r"|challenge)(?: screen| required)?\W*|(?:checking|verifying) your (?:browser|connection)\b.*",
    re.I,
)
_ROBOT_TEXT = re.compile(
    r"checking if the site connection is secure"
    r"|(?:checking|verifying|validating|while we (?:check|verify)) your (?:browser|connection)"
    r"|(?:verif|confirm|prov|check|ensur|mak(?:e|ing) sure)\w* (?:that |if |whether )?"
    r"you(?: are|.re) (?:(?:a )?(?:real )?human|a real person|not (?:an? )?(?:robot|bot|automat))"
    r"|your request is being verified|enable javascript and cookies to continue"
    r"|unusual traffic from your|complete the (?:security check|captcha)|you have been blocked"
    r"|incapsula incident|your browser (?:\w+ ){1,4}(?:a |the )?(?:\w+ )?proof.of.work"
    r"|(?:dass|ob) (?:sie|du) (?:kein (?:ro)?bot|ein mensch)|n.êtes pas un (?:ro)?bot"
    r"|que no (?:eres|es) un (?:ro)?bot|não é um (?:robô|bot)|non sei un (?:ro)?bot"
    r"|что (?:вы не (?:робот|бот)|запросы отправляли вы)|проверка (?:вашего )?браузера"
    r"|请完成安全验证|人机验证|不是机器人|(?:ロ)?ボット(?:では?ない|でない)こと"
)
# What the vendors put on the challenge alone, in whatever language it is shown.
_CHALLENGE_MARKUP = re.compile(
    r"id=[\"']?anubis_challenge|=[\"']?[^\s\"'<>]{0,200}/(?:\.within\.website/x/cmd/anubis/"
    r"|\.well-known/(?:sgcaptcha|ddos-guard/js-challenge|\.git\.gammaspectra\.live)/"
    r"|\.cerberus/|\.basedflare/)|window\.(?:_cf_chl_opt|gokuProps)|sucuri_cloudproxy_js"
)
# These also load on the pages that they guard.
_GUARD_MARKUP = re.compile(r"_cf_chl_opt|captcha-delivery\.com|_Incapsula_Resource|px-captcha")
# A home-made check works something out, keeps the proof, and asks again.
_PUZZLE = re.compile(r"sha-?(?:1|256)|slowAES|proof.?of.?work|\bdifficulty\b", re.I)
_PROOF = re.compile(r"document\.cookie\s*=|\bnonce\s*(?:\+\+|\+=)|\+\+nonce")
_ASKS_AGAIN = re.compile(r"location\.(?:reload|replace)\(|location(?:\.href)?\s*=[^=]|\.submit\(")

_MAINTENANCE_TEXT = re.compile(
    r"(?:^|[.!|:–—-] |\b(?:we|(?:web ?)?site|store|shop|service|server|system|page|wiki|forum|blog"
    r"|portal)(?: is| are|.s|.re)? )(?:(?:currently|temporarily|briefly|now) )*"
    r"(?:(?:down|offline|closed|unavailable) (?:for|due to)|under(?:going)?|in|performing|doing)"
    r" (?:(?:some|scheduled|planned|routine|essential|brief|a little) )*maintenance\b"
    r"|\bis (?:currently|temporarily) (?:under|down for) maintenance|maintenance mode is (?:on|act)"
    r"|briefly unavailable for scheduled maintenance"
    r"|(?:seite|website|shop) (?:\w+ ){0,4}(?:im wartungsmodus|gewartet|wegen wartung)"
    r"|wegen wartungsarbeiten (?:\w+ ){0,5}nicht (?:erreichbar|verfügbar)"
    r"|site (?:web )?(?:est )?(?:\w+ment )?en (?:cours de )?maintenance"
    r"|s?it(?:io|e|o) (?:web )?(?:está |è )?(?:en mantenimiento|em manutenção|in manutenzione)"
    r"|сайт\w* (?:\w+ ){0,3}(?:техническ\w+ (?:работ|обслуж)|на обслуживании)"
    r"|(?:网站|系统)(?:正在)?(?:升级)?维护中|(?:ただいま|只今|現在|サイトは?)メンテナンス中",
    re.I,
)
_MAINTENANCE_TITLE = re.compile(
    r"(?:(?:web ?)?site |scheduled |planned )?(?:maintenance(?: mode| in progress)?|offline)"
    r"|(?:we.ll |we will )?be (?:right back|back (?:soon|shortly))|back soon"
    r"|(?:service |site )?temporarily unavailable|wartung(?:smodus|sarbeiten)?|mantenimiento"
    r"|manutenzione|manutenção|onderhoud|технические работы|メンテナンス中?|维护中",
    re.I,
)
_COME_BACK = re.compile(
    r"\b(?:back (?:soon|shortly|online|later|in a)|right back|(?:try again|check back)"
    r"|unavailable|inconvenience|bald wieder|später|bientôt|volve(?:re)?mos|più tardi|позже)",
    re.I,
)

_PARKED_TEXT = re.compile(
    r"\b(?:domain(?: name)?(?: [\w.-]+\.\w+)?|[\w-]+\.[a-z]{2,10}) (?:is|may be|might be) "
    r"(?:now |currently )?(?:for sale|available for (?:sale|purchase)|parked)"
    r"|\bdomain (?:name )?(?:for sale|has expired|parking page)|(?:buy|purchase|get) this domain"
    r"|(?:page|website) is parked|parked (?:free|domain)"
    r"|domain (?:steht zum verkauf|kaufen|ist zu verkaufen|kann (?:ge|er)\w+ werden)"
    r"|domaine (?:est )?(?:à|en) ven(?:dre|te)|dom[ií]nio (?:est[aá] |è )?(?:en|a la|à|in) ven[td]"
    r"|домен(?: [\w.-]+)? (?:прода[её]тся|припаркован|выставлен на продажу)"
    r"|срок регистрации домена ист[её]к|域名.{0,6}(?:出售|转让)|ドメイン.{0,8}(?:販売中|売り出し)"
)
_PARKED_MARKUP = re.compile(r"sedoparking\.com|parkingcrew\.net|bodis\.com|/parking-lander/")
_MISSING_TITLE = re.compile(
    r"(?:^|[|:–—-] )(?:(?:error )?404(?: error)?(?:\W+(?:page |file )?not found)?"
    r"|(?:page |file )?not found|seite nicht gefunden|page (?:introuvable|non trouvée)"
    r"|página no encontrada|страница не найдена|页面不存在|ページが見つかりません)"
    r"[.!]?(?:$| [|:(–—-])",
    re.I,
)
_PASSWORD_FIELD = re.compile(r"<input[^<>]{0,500}type\s*=\s*[\"']?password", re.I)
_LOGIN_TITLE = re.compile(
    r"\b(?:log ?[io]n|sign[ -]?in|password|members only|anmeld\w+|connexion|iniciar sesión"
    r"|accedi|entrar|вход|войти|авторизация)\b|登录|ログイン|로그인",
    re.I,
)
_CONSENT_TITLE = re.compile(
    r"before you continue|(?:cookie )?consent required|cookie ?(?:consent|wall)$|privacy gate"
    r"|subscribe to (?:continue|read)|we (?:value|respect|care about) your privacy"
    r"|bevor (?:sie|du) (?:zu .+ weiter|fortf)|avant (?:de continuer|d.accéder)"
    r"|antes de (?:ir a|continuar)|prima di continuare|voordat je (?:verdergaat|doorgaat)"
    r"|прежде чем перейти",
    re.I,
)
_CONSENT_URL = re.compile(
    r"//(?:my)?(?:consent|guce|cmp|privacy|cookies?(?:wall)?)\.|/(?:collect)?consent\b"
    r"|/(?:cookie|privacy)[-_]?(?:wall|gate|consent)|/zustimmung\b",
    re.I,
)
_AGE_TITLE = re.compile(
    r"age (?:verification|check|gate|confirmation)|(?:please )?(?:verify|confirm) your age"
    r"|are you (?:over |at least |of legal |old enough)?(?:1[89]|2[01]|(?:drinking )?age|to enter)"
    r"|how old are you|alters(?:prüfung|verifi|abfrage|bestätigung)|leeftijdscontrole"
    r"|vérification de l.âge|verificación de edad|подтвер\w+ (?:свой )?возраст|年齢(?:確認|認証)",
    re.I,
)
_AGE_URL = re.compile(
    r"[/.](?:age[-_]?(?:check|gate|verif|confirm|restrict)|(?:verify|confirm|check)[-_]?age\b"
    r"|over[-_]?(?:18|21)\b)",
    re.I,
)
_AGE_TEXT = re.compile(
    r"(?:must be|you are|are you) (?:of legal (?:\w+ )?age|(?:over |at least )?(?:1[89]|2[01])\b)"
    r".{0,60}\bto (?:enter|visit|view|access|continue|proceed)|date of birth to (?:enter|continue)",
    re.I,
)
_BIRTH_FIELD = re.compile(
    r"<(?:input|select)[^<>]{0,500}(?:birth|bday|\bdob|type=[\"']?date|name=[\"']?y(?:ear|yyy))",
    re.I,
)
_CHOICE = re.compile(r"<(?:form|button)\b", re.I)
_WAY_BACK = re.compile(
    r"[?&](?:next|continue|done|dest|goto|back|callback|redirect|return)\w{0,12}=(?:/|%2F|http)",
    re.I,
)
_APP_MARKUP = re.compile(
    r"href\s*=\s*[\"']?/?#[/!]|<app-root|\bng-app\b"
    r"|id\s*=\s*[\"']?(?:root|app|__next|__nuxt)[\"']?[^<>]{0,200}>\s*(?:loading\W{0,3})?</",
    re.I,
)


def find_wall(page: Page, markup: str) -> Wall | None:
    if _is_robot_check(page, markup):
        return "blocked"
    if page.forwards_to:
        return None
    if gate := _find_gate(page, markup):
        return gate
    if len(page.text) > _WALL_CHARS:
        return None
    if _has_menu(page) and _prose_beside(page, _PARKED_TEXT) >= _ARTICLE_CHARS:
        return None
    is_bare = len(page.links) <= _BARE_LINKS
    if _PARKED_TEXT.search(_words(page)) or (is_bare and _PARKED_MARKUP.search(markup)):
        return "parked"
    if _MISSING_TITLE.search(page.title):
        return "missing"
    if _is_maintenance(page):
        return "maintenance"
    if _LOGIN_TITLE.search(" ".join(_headings(page))) and _PASSWORD_FIELD.search(markup):
        return "login"
    if len(page.text) < _SHELL_CHARS and not any(url != page.url for url in page.links):
        is_blank_with_script = not page.text and "<script" in markup
        if is_blank_with_script or _APP_MARKUP.search(markup):
            return "app-shell"
    return None


def holds_way_back(url: str) -> bool:
    """Whether the URL names a page to go on to, as that of a gate does."""
    return _WAY_BACK.search(url) is not None


def _is_robot_check(page: Page, markup: str) -> bool:
    if len(page.text) > 2 * _WALL_CHARS or len(page.links) > _FOOTER_LINKS:
        return False
    if _CHALLENGE_MARKUP.search(markup):
        return True
    if len(page.text) > _WALL_CHARS or len(page.links) > _BARE_LINKS:
        return False
    is_puzzle = len(page.text) < _NOTICE_CHARS and all(
        part.search(markup) for part in (_PROOF, _PUZZLE, _ASKS_AGAIN)
    )
    if is_puzzle or page.forwards_to:
        return is_puzzle
    is_guarded_shell = len(page.text) < _SHELL_CHARS and _GUARD_MARKUP.search(markup)
    is_named = _ROBOT_TITLE.fullmatch(page.title) or _ROBOT_TEXT.search(_words(page))
    return bool(
        is_guarded_shell
        or (is_named and not (_has_menu(page) and _prose_beside(page, _ROBOT_TEXT)))
    )


def _has_menu(page: Page) -> bool:
    """A wall stands in front of the site, and seldom knows the way around it."""
    host = origin(page.url) + "/"
    return sum(url.startswith(host) and url != page.url for url in page.links) >= _MENU_LINKS


def _prose_beside(page: Page, notice: re.Pattern[str]) -> int:
    """How much it says in other sentences than those that raised the suspicion."""
    sentences = (sentence for text in page.prose() for sentence in _SENTENCE_END.split(text))
    return sum(len(sentence) for sentence in sentences if not notice.search(sentence.lower()))


def _find_gate(page: Page, markup: str) -> Wall | None:
    """A banner or a dialog over a page's own text is no gate: the page must be the question."""
    if len(page.text) > _CONSENT_CHARS:
        return None
    is_short = len(page.text) <= _WALL_CHARS and len(page.links) <= _FOOTER_LINKS
    is_bare = is_short and len(page.links) <= _BARE_LINKS

    def is_named_by(address: re.Pattern[str], heading: re.Pattern[str]) -> bool:
        if address.search(page.url) and (is_short or holds_way_back(page.url)):
            return bool(_CHOICE.search(markup)) or holds_way_back(page.url)
        if is_bare and heading.match(page.title):
            return True
        return is_short and any(map(heading.match, _headings(page))) and holds_way_back(page.url)

    asks_for_birth = is_short and len(page.text) < _NOTICE_CHARS and _BIRTH_FIELD.search(markup)
    if is_named_by(_AGE_URL, _AGE_TITLE) or (
        asks_for_birth
        and (_AGE_TEXT.search(page.text) or any(map(_AGE_TITLE.match, _headings(page))))
    ):
        return "age-check"
    if is_named_by(_CONSENT_URL, _CONSENT_TITLE) and (
        _CONSENT_TITLE.match(page.title)
        or "cookie" in page.text.lower()
        or holds_way_back(page.url)
    ):
        return "consent"
    return None


def _is_maintenance(page: Page) -> bool:
    if len(page.text) > _NOTICE_CHARS:
        return False
    parts = [part.strip(" .!…") for h in _headings(page) for part in re.split(" [|:–—-] ", h)]
    is_bare = len(page.links) <= _BARE_LINKS
    if any(map(_MAINTENANCE_TITLE.fullmatch, parts)):
        is_all = is_bare and _MAINTENANCE_TITLE.fullmatch(page.text.strip(" .!…"))
        if is_all or _COME_BACK.search(page.text):
            return True
    # Among a site's menus, only a heading counts: a banner may announce the same.
    return any(map(_MAINTENANCE_TEXT.search, [*parts, page.text] if is_bare else parts))


def _headings(page: Page) -> tuple[str, str]:
    return page.title, page.emphasis.get("h1", "")[:_SHELL_CHARS]


def _words(page: Page) -> str:
    """In lower case, since a pattern that ignores case takes several times as long."""
    return f"{page.title} {page.text}".lower()
