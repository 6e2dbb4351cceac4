"""Pages that a server or a host shows while a domain has no site. They have no topic."""

import re

from sitewalk.web.page import Page

# No real site is called this, however much the page goes on to say.
_SERVER_DEFAULT = re.compile(
    r"welcome to (?:nginx|openresty|tengine|centos)(?: on [\w ]+)?!?"
    r"|iis(?:[5-9]| windows(?: server)?)"
    r"|apache2? \w+ default page\b.*|(?:apache )?http server test page\b.*|caddy works!?"
    r"|test page for (?:the )?(?:apache|nginx|http)\b.*|web server's default page"
    r"|default (?:web ?site|parallels plesk(?: panel)?) page|domain default page",
    re.I,
)
_NO_SITE = re.compile(
    r"(?:this )?(?:account|web ?site|site|hosting) (?:has been |is )?(?:suspended|expired)"
    r"|future home of something quite cool"
    r"|there (?:is no|isn.t a) (?:github pages |web ?)site here"
    r"|domain (?:has (?:just )?been|was (?:recently|just)) registered"
    r"|hier entsteht eine neue (?:internetpräsenz|website|webseite)"
    r"|diese domain wurde (?:soeben|gerade|bereits) registriert"
    r"|(?:сайт|аккаунт|хостинг) (?:временно )?(?:заблокирован|приостановлен)"
    r"|没有找到站点|站点创建成功",
    re.I,
)
_NOT_YET = re.compile(
    r"it works|coming soon|(?:(?:web ?)?site (?:is )?)?under construction|site en construction"
    r"|sitio en construcción|сайт (?:находится )?в разработке|网站(?:正在)?建设中",
    re.I,
)
_SHORT_CHARS = 500
_BARE_CHARS = 120


def is_placeholder(page: Page) -> bool:
    if _SERVER_DEFAULT.fullmatch(page.title):
        return True
    if len(page.text) > _SHORT_CHARS or len(page.links) > 5:
        return False
    words = f"{page.title} {page.text}"
    # A bakery that is "coming soon" and says more than that still has a topic.
    is_bare = len(words + page.description) <= _BARE_CHARS
    heads = (page.title, page.emphasis.get("h1", ""), page.text)
    is_not_yet = is_bare and any(_NOT_YET.fullmatch(head.strip(" .!…")) for head in heads)
    return is_not_yet or _NO_SITE.search(words) is not None
