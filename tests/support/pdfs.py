"""Small PDF files, written out object by object."""

import zlib


def pdf(*pages, title="", bookmarks=(), trailer=""):
    """A page is its lines, or the bytes of its content. A bookmark is a title and a page."""
    first_mark = 6 + 2 * len(pages)
    kids = " ".join(f"{6 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /Outlines 5 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({title}) >>",
        f"<< /First {first_mark} 0 R >>" if bookmarks else "<< >>",
    ]
    for n, page in enumerate(pages):
        if not isinstance(page, bytes):
            shown = " ".join(f"({line}) '" for line in page)
            page = f"BT /F 10 Tf 12 TL 40 800 Td {shown} ET".encode("cp1252")
        stream = zlib.compress(page).decode("latin-1")
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {7 + 2 * n} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(stream)} /Filter /FlateDecode >>\nstream\n{stream}\nendstream",
        ]
    for n, (name, page) in enumerate(bookmarks, 1):
        following = f"/Next {first_mark + n} 0 R" if n < len(bookmarks) else ""
        objects.append(f"<< /Title ({name}) /Dest [{6 + 2 * page} 0 R /Fit] {following} >>")
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R /Info 4 0 R {trailer} >>\nstartxref\n{len(file)}"
    return f"{file}xref\n0 {size}\n{table}{end}\n%%EOF\n".encode("latin-1")


SCAN = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
SCANNED = pdf(SCAN)
ENCRYPTED = pdf(
    ["Secret"],
    trailer=f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}>"
    f" /U <{'cd' * 32}> >>",
)
DAMAGED = pdf(["Cut short"])[:90]
