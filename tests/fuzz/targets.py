"""What must hold for any bytes at all. To search with coverage, install atheris and run:

python -m tests.fuzz.targets NAME -max_total_time=60 CORPUS_FOLDER
"""

import gzip
import io
import logging
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

PAGE = (
    b'<html lang=en><head><meta charset=shift_jis><base href="/d/"><title>T</title>'
    b'<meta http-equiv=refresh content="0;url=/x"><link rel=stylesheet href=s.css></head><body>'
    b'<nav><a href="//b.test:80/?a=1&amp;sid=2"><img alt=L src=l.png></a></nav><h1>\x93\xfa</h1>'
    b"<script>location='/y'</script><a href=../%7e;jsessionid=1>x</a></body></html>"
)
HTTP = (
    b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n3\r\n<p>\r\n0"
)
RECORD = (
    b"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <http://a.test/>\r\n"
    b"Content-Length: %d\r\n\r\n%s\r\n\r\n" % (len(HTTP), HTTP)
)


def _wacz():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        package.writestr(zipfile.ZipInfo("archive/a.warc"), RECORD)
        package.writestr(zipfile.ZipInfo("archive/b.warc"), RECORD, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def url(data):
    from sitewalk.boundary.scope import Scope, correction
    from sitewalk.errors import InputError
    from sitewalk.store.lookup import variants
    from sitewalk.web import urls

    text = data.decode("utf-8", "surrogateescape")
    if found := urls.try_normalize(text, "http://a.test/d/"):
        assert urls.normalize(found) == found
        urls.registered_domain(urls.hostname(found))
        assert urls.path_of(found).startswith("/")
    with suppress(InputError):
        variants(text)
        urls.login_in(text)
        assert Scope([correction(text, include=True)]).rules()


def page(data):
    from sitewalk.content.kinds import judge_pages
    from sitewalk.content.site import SiteModel
    from sitewalk.store.codec import pack_fetch, unpack_answer, unpack_page
    from sitewalk.web.fetch import Response
    from sitewalk.web.responses import read_response

    for kind in ("text/html", "text/xml"):
        fetch, body = read_response(
            Response("http://a.test/p?q", 200, {"content-type": kind}, data)
        )
        answer, packed_page, _ = pack_fetch(fetch, body)
        stored = unpack_answer(answer)
        stored.page = packed_page and unpack_page(packed_page)
        assert stored == fetch
        if fetch.page:
            model = SiteModel(fetch.page.url)
            model.add(fetch.page)
            model.catch_up(is_final=True)
            model.regroup()
            assert set(judge_pages(model, model.pages.values())) == {fetch.page.url}
            assert not any("\n" in text or "\0" in text for text in fetch.page.links.values())


def archive(data):
    from sitewalk.errors import InputError
    from sitewalk.web.archives import Archive

    with tempfile.NamedTemporaryFile() as file, suppress(InputError):
        Path(file.name).write_bytes(data)
        with Archive([file.name]) as opened:
            assert all(opened.fetch(found)[0].url == found for found in opened.urls())


def labels(data):
    from sitewalk.batch.labels import read_labels
    from sitewalk.errors import InputError

    with tempfile.NamedTemporaryFile(suffix=".csv") as file, suppress(InputError):
        Path(file.name).write_bytes(data)
        assert all(row.label for row in read_labels(file.name))


LABELS = 'url,label,split\na.test,"x, y",train\r\nhttp://b.test/,z,test\n'
SAMPLES = {
    url: [b"HTTP://me:pw@a.test.:80/a/../%7e;sid=1/index.html?utm_a=1&b#/c", b"a.test:8/x*"],
    page: [PAGE, b"<urlset><url><loc><![CDATA[http://a.test/]]></loc></url></urlset>"],
    archive: [
        RECORD * 2,
        gzip.compress(RECORD, mtime=0) * 2,
        gzip.compress(RECORD * 2, mtime=0),
        _wacz(),
    ],
    labels: [LABELS.encode(), LABELS.replace(",", ";").encode("utf-16")],
}

if __name__ == "__main__":
    import atheris

    logging.disable()
    target, corpus = globals()[sys.argv.pop(1)], Path(sys.argv[-1])
    corpus.mkdir(exist_ok=True)
    with atheris.instrument_imports(include=["sitewalk"]):
        for number, sample in enumerate(SAMPLES[target]):
            (corpus / f"sample-{number}").write_bytes(sample)
            target(sample)
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
