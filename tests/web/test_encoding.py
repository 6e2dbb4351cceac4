import pytest

from sitewalk.web.html import parse_page

JAPANESE = "日本語のページです。東京の天気は晴れ、明日は雨が降るでしょう。"
CHINESE = "欢迎来到我们的网站,这里有最新的新闻和产品信息。"
RUSSIAN = "Добро пожаловать на сайт нашей стоматологической клиники"


def test_a_page_cut_inside_its_declaration():
    assert parse_page("http://a.test/", b"<title>Cut</title><meta").title == "Cut"


@pytest.mark.parametrize(
    ("title", "encoding", "head", "content_type"),
    [
        (JAPANESE, "shift_jis", "", "text/html"),
        ("日本語のページ", "shift_jis", "", "text/html"),
        (JAPANESE, "euc_jp", "", ""),
        (JAPANESE, "iso2022_jp", "<meta charset=iso-2022-jp>", ""),
        (CHINESE, "gbk", '<meta http-equiv=Content-Type content=text/html; charset="gbk>">', ""),
        (CHINESE, "gbk", "<meta charset=gb2312>", "text/html"),
        (RUSSIAN, "cp1251", "", "text/html"),
        (RUSSIAN, "koi8_r", "", "text/html; charset=KOI8-R"),
        (RUSSIAN, "utf-8", "", ""),
        (RUSSIAN, "utf-8", "<meta charset=windows-1251>", "text/html; charset=utf-8"),
        ("Café crème à Noël, déjà vu", "cp1252", "", ""),
        ("Größe", "utf-16", "", ""),
        ("Größe", "utf-8-sig", "<meta charset=nonsense>", "text/html; charset=rot13"),
    ],
)
def test_titles_are_readable_in_any_encoding(title, encoding, head, content_type):
    body = f"<html><head>{head}<title>{title}</title></head><body>{title}</body>".encode(encoding)
    assert parse_page("http://a.test/", body, content_type).title == title
