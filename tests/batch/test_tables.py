import csv
import io
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk import InputError
from sitewalk.batch import workbooks
from sitewalk.batch.labels import read_labels
from sitewalk.batch.tables import open_table

CLEAN = "url,label,split\nhttp://a.test/,café,train\nhttp://b.test/,law,train\nc.test,law,test\n"
EXPECTED = [("http://a.test/", "café", "train"), ("http://b.test/", "law", "train")]
EXPECTED += [("c.test", "law", "test")]


@pytest.fixture
def save(tmp_path):
    def write(content):
        (tmp_path / "f.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "f.csv"

    return write


def cells(path):
    with open_table(path) as table:
        return [row.cells for row in table.rows()]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,,\n")),
        CLEAN.replace("url,label,split", " URL ,Label,SPLIT"),
        CLEAN.replace("url,label", "Website,Category"),
        "Websites\nSaved in May, by hand\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + CLEAN,
        CLEAN + "https://www.B.test/index.html,LAW,Train\n# a note\nd.test,,\n",
        CLEAN.replace("é", "e\u0301").replace("law,train", "law\xa0,"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_label_file_as_people_save_it(save, content):
    assert [(r.url, r.label, r.split) for r in read_labels(save(content))] == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1251", ["Стоматология", "Юридические услуги", "Мебель для дома"]),
        ("cp1252", ["Niños", "Educación"]),
        ("cp1250", ["Zdrowie i żywność", "Sklep odzieżowy", "Szkoła"]),
        ("cp932", ["歯科", "法律事務所", "家具"]),
    ],
)
def test_a_few_labels_in_a_windows_code_page(save, encoding, labels):
    labels = ["law"] * 300 + labels
    text = "url;label\n" + "".join(f"s{n}.test;{label}\n" for n, label in enumerate(labels))
    assert [row.label for row in read_labels(save(text.encode(encoding)))] == labels


def workbook(**sheets):
    """The least that makes an .xlsx file."""

    def cell(value):
        if value is None:
            return "<c/>"
        is_text = isinstance(value, str)
        return (
            f'<c t="inlineStr"><is><t>{value}</t></is></c>' if is_text else f"<c><v>{value}</v></c>"
        )

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    related = "".join(
        f'<Relationship Id="{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in sheets
    )
    main = f'<Relationship Id="a" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{related}</Relationships>")
        for name, rows in sheets.items():
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
    return packed.getvalue()


def test_an_excel_file_is_read_from_the_sheet_that_has_urls(save, caplog):
    leads = [
        ["Leads for May"],
        [],
        ["Id", "Website", "Note"],
        [7, "a.test", "é, 東\nx"],
        [1.5, "b.test"],
    ]
    book = workbook(
        Notes=[["From", "the fair"], ["By", "us"]], May=leads, June=[["url"], ["c.test"]]
    )
    assert cells(save(book)) == [["7", "a.test", "é, 東\nx"], ["1.5", "b.test", ""]]
    assert "reading the sheet May, and not June" in caplog.text
    assert cells(save(workbook(Plain=[["a.test"], ["b.test/x,y"]]))) == [["a.test"], ["b.test/x,y"]]


def test_a_list_may_start_anywhere_in_its_sheet(save):
    book = workbook(Empty=[], Plain=[[], [None, None, "a.test"], [], [None, None, "b.test"]])
    assert cells(save(book)) == [["a.test"], ["b.test"]]


def test_a_workbook_past_the_limit_is_refused(save, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to over"):
        cells(save(workbook(One=[["a.test"]])))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "b.test,news,train\n", "lines 3 and 5.*'law' and also 'news'"),
        (CLEAN + "b.test,law,test\n", "lines 3 and 5.*split"),
        (CLEAN + "d.test,law,dev\n", "line 5: the split is 'dev'"),
        ("url,label\nd.test/a,b,law\n", "line 2: it has 3 cells"),
        ("url,kind\na.test,law\n", "no column named label"),
        ("a.test,law\nb.test,news\n", "none named url"),
        ("url,label,Label\na.test,law,news\n", "two columns named label"),
        ("url,label\n", "no labelled row"),
        ("", "no column named url or label"),
        (b"PK\x03\x04 a workbook", "save as CSV"),
    ],
)
def test_an_ambiguous_label_file_names_the_row_and_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_labels(save(content))


@pytest.mark.parametrize("header", ["", "URL\n"])
def test_a_plain_list_keeps_commas_and_repeats(save, header):
    listed = ["a.test", "http://b.test/x,y;z", "a.test", "not a url"]
    assert cells(save(header + "# mine\n" + "\n\n".join(listed))) == [[url] for url in listed]


def test_a_url_with_a_header_word_in_it_is_no_header(save):
    listed = ["a.test", "http://b.test/x,link", "c.test"]
    assert cells(save("\n".join(listed))) == [[url] for url in listed]


def test_a_quote_that_never_closes_spoils_only_its_row(save):
    path = save('url,note\na.test,"5 inch\nb.test,"two\nlines"\nc.test,"x"\n')
    assert cells(path) == [["a.test", "5 inch"], ["b.test", "two\nlines"], ["c.test", "x"]]


def test_a_column_with_no_name_is_kept(save):
    with open_table(save("url,note,\na.test,x,y\n")) as table:
        assert [row.cells for row in table.rows()] == [["a.test", "x", "y"]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text('ab ,;"\né\t', max_size=8), min_size=1, max_size=5), st.sampled_from(",;\t")
)
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, notes, delimiter):
    rows = [[f"s{n}.test", f"n{note}"] for n, note in enumerate(notes)]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([["url", "note"], *rows])
    assert cells(path) == rows


def test_a_damaged_file_is_read_or_refused(save):
    rng, outcomes = random.Random(0), set()
    for _ in range(400):
        content = bytearray(CLEAN.encode(rng.choice(["utf-8", "utf-16"])))
        for _ in range(rng.randint(1, 5)):
            content.insert(rng.randrange(len(content)), rng.choice(b'",;\n\r\0\xff\xfe#[ '))
        try:
            outcomes.add(all(row.url and row.label for row in read_labels(save(bytes(content)))))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("line", ["# Sites", "Websites", "url"])
def test_nothing_below_the_first_url_is_a_header(tmp_path, line):
    path = tmp_path / "list.txt"
    path.write_text(f"a.test\nb.test\n{line}\nc.test\n")
    with open_table(path) as table:
        urls = [row.cells[0] for row in table.rows()]
    assert [url for url in urls if "." in url] == ["a.test", "b.test", "c.test"]
