"""Pages that stand in place of content: challenges, logins, parked domains, empty app shells."""

import re

from sitewalk.web.page import Page, Wall

# A wall says little. A long page with these words is an article about walls.
_WALL_CHARS = 1_500
_SHELL_CHARS = 150

_BLOCKED_TITLE = re.compile(
    r"just a moment\W*|attention required\b.*|access (?:to this page has been )?denied\b.*"
    r"|(?:403 )?forbidden|are you (?:a )?(?:robot|human)\W*|pardon our interruption\W*"
    r"|one more step|ddos-guard|(?:robot|bot|security|browser|human) (?:check|verification)\W*"
    r"|captcha|request rejected|making sure you.re not a bot\W*|checking your browser\b.*",
    re.I,
)
_BLOCKED_TEXT = re.compile(
    r"checking (?:your browser|if the site connection is secure)"
    r"|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re) "
    r"(?:a human|human|not a (?:ro)?bot)"
    r"|enable javascript and cookies to continue|unusual traffic from your"
    r"|complete the (?:security check|captcha)|you have been blocked|incapsula incident"
    r"|подтвердите, что (?:вы не робот|запросы отправляли вы)|проверка (?:вашего )?браузера"
    r"|请完成安全验证|人机验证",
    re.I,
)
_BLOCKED_MARKUP = re.compile(r"_cf_chl_opt|captcha-delivery\.com|_Incapsula_Resource|px-captcha")
_PARKED_TEXT = re.compile(
    r"\b(?:domain(?: name)?(?: [\w.-]+\.\w+)?|[\w-]+\.[a-z]{2,10}) (?:is|may be|might be) "
    r"(?:now |currently )?(?:for sale|available for (?:sale|purchase)|parked)"
    r"|\bdomain (?:name )?(?:for sale|has expired|parking page)|(?:buy|purchase|get) this domain"
    r"|(?:page|website) is parked|parked (?:free|domain)"
    r"|domain (?:steht zum verkauf|kaufen|ist zu verkaufen|kann (?:ge|er)\w+ werden)"
    r"|domaine (?:est )?(?:à|en) ven(?:dre|te)|dom[ií]nio (?:est[aá] |è )?(?:en|a la|à|in) ven[td]"
    r"|домен(?: [\w.-]+)? (?:прода[её]тся|припаркован|выставлен на продажу)"
    r"|срок регистрации домена ист[её]к|域名.{0,6}(?:出售|转让)|ドメイン.{0,8}(?:販売中|売り出し)",
    re.I,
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
    r"(?:before you continue|cookie consent|consent required|age (?:verification|check)"
    r"|subscribe to (?:continue|read))\b.*",
    re.I,
)
_APP_MARKUP = re.compile(
    r"href\s*=\s*[\"']?/?#[/!]|<app-root|\bng-app\b"
    r"|id\s*=\s*[\"']?(?:root|app|__next|__nuxt)[\"']?[^<>]{0,200}>\s*(?:loading\W{0,3})?</",
    re.I,
)


def find_wall(page: Page, markup: str) -> Wall | None:
    if len(page.text) > _WALL_CHARS or page.forwards_to:
        return None
    words = f"{page.title} {page.text}"
    is_bare = len(page.links) <= 5
    if is_bare and (
        _BLOCKED_TITLE.fullmatch(page.title)
        or _BLOCKED_TEXT.search(words)
        or (len(page.text) < _SHELL_CHARS and _BLOCKED_MARKUP.search(markup))
    ):
        return "blocked"
    if _PARKED_TEXT.search(words) or (is_bare and _PARKED_MARKUP.search(markup)):
        return "parked"
    if _MISSING_TITLE.search(page.title):
        return "missing"
    if is_bare and _CONSENT_TITLE.fullmatch(page.title):
        return "login"
    heading = f"{page.title} {page.emphasis.get('h1', '')}"
    if _LOGIN_TITLE.search(heading) and _PASSWORD_FIELD.search(markup):
        return "login"
    if len(page.text) < _SHELL_CHARS and not any(url != page.url for url in page.links):
        is_blank_with_script = not page.text and "<script" in markup
        if is_blank_with_script or _APP_MARKUP.search(markup):
            return "app-shell"
    return None
