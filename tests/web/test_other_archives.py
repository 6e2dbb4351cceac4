"""ARC and Zstandard files."""

import gzip

import pytest
from fastwarc.stream_io import ZstdWriter, zstd_train_dictionary_from_samples

from sitewalk.web.archives import Archive
from tests.support.webs import html, word, write_warc

WEB = {f"http://a.test/{n}": html(word(n), text=word(n) * 50) for n in range(40)}


def arc(folder, pack):
    about = b"1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n\n"
    records = [("filedesc://a.arc", about), ("dns:a.test", b"a.test. IN A 192.0.2.1")]
    head = "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n"
    records += [(url, (head + page).encode()) for url, page in WEB.items()]
    line = "{} 192.0.2.1 20040310120000 text/html {}\n"
    written = (line.format(url, len(body)).encode() + body + b"\n" for url, body in records)
    return b"".join(map(pack, written))


def zstandard(folder, has_dictionary):
    plain = write_warc(folder / "plain", WEB).read_bytes()
    records = [b"WARC/1.1\r\n" + each for each in plain.split(b"WARC/1.1\r\n")[1:]]
    dictionary = zstd_train_dictionary_from_samples(records, 2_000) if has_dictionary else None
    with ZstdWriter(str(folder / "packed"), dictionary=dictionary) as writer:
        for record in records:
            writer.write(record)
            writer.finish()
    return (folder / "packed").read_bytes()


@pytest.mark.parametrize(
    ("name", "make", "setting"),
    [
        ("a.arc", arc, bytes),
        ("a.arc.gz", arc, gzip.compress),
        ("a.warc.zst", zstandard, False),
        ("a.warc.zst", zstandard, True),
    ],
)
def test_it_is_read_whole_or_up_to_a_cut(tmp_path, caplog, name, make, setting):
    def titles():
        with Archive([tmp_path]) as archive:
            return {url: archive.fetch(url)[0].page.title for url in archive.urls()}

    data = make(tmp_path, setting)
    (tmp_path / name).write_bytes(data)
    whole = titles()
    assert (whole, caplog.text) == ({url: word(n) for n, url in enumerate(WEB)}, "")
    (tmp_path / name).write_bytes(data[:-60])
    assert titles() == {url: title for url, title in whole.items() if url != "http://a.test/39"}
    assert "cut short or damaged" in caplog.text
