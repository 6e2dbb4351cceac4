"""A small site with something to find on each page."""

import sitewalk
from tests.support.webs import word, write_warc

HOME = "http://library.test/"
TEXTS = {
    "owls": ("en", "Owls", "Barn owls are hunting voles at dusk, and nest in hollow trees."),
    "code": ("en", "Tools", "We parse with C++ and keep each upload in a SpooledTemporaryFile."),
    "fr": ("fr", "Écuries", "Les chevaux blessés reçoivent des soins de sécurité à l'écurie."),
    "zh": ("zh", "天文", "我们的望远镜可以观测遥远的星系和行星。"),
    "ja": ("ja", "料理", "おいしいラーメンの作り方をていねいに説明します。"),
    "th": ("th", "อาหาร", "ต้มยำกุ้งเป็นอาหารไทยที่มีชื่อเสียง"),
    "ko": ("ko", "안내", "도서관에서는 조용히 해야 합니다."),
    "ru": ("", "Реки", "Мы плавали по широким рекам на байдарках."),
    "hi": ("hi", "नदी", "गंगा भारत की सबसे लंबी नदी है।"),
}


def article(name, language, title, text, footer="Closed on Mondays"):
    menu = "".join(f'<li><a href="/{each}">{each}</a></li>' for each in ("", *TEXTS))
    own = sum(map(ord, name)) * 100
    filler = " ".join(word(own + number) for number in range(60))
    return (
        f'<html lang="{language}"><head><title>{title}</title></head><body>'
        f'<nav><a href="/">Start</a><ul>{menu}</ul></nav><main><h1>{title}</h1><p>{filler}.</p>'
        f'<h2 id="more">More</h2><p>{text}</p></main><footer>{footer}</footer></body></html>'
    )


def library(home=HOME, **changes):
    """A change gives a page another text, or with None takes it away."""
    texts = {"": ("en", "Library", "Come in.")} | TEXTS
    texts |= {name: text and (*texts[name][:2], text) for name, text in changes.items()}
    return {home + name: about and article(name, *about) for name, about in texts.items()}


def crawl_library(db, folder, home=HOME, **changes):
    (folder / "library.warc").unlink(missing_ok=True)
    warc = write_warc(folder / "library.warc", library(home, **changes))
    return sitewalk.crawl(home, archives=warc, db=db, refresh=bool(changes))
