import gzip
import random
import zlib

import pytest

from sitewalk.web.compression import decompress, pack, unpack, zstd
from sitewalk.web.headers import header_fields
from sitewalk.web.limits import MB, UnreadableError

PAGE = b"<html>" + random.Random(0).randbytes(30_000).hex().encode()


@pytest.mark.parametrize("window_bits", [*range(9, 16), -9, -15])
def test_deflate_with_any_window(window_bits):
    assert decompress(zlib.compress(PAGE, wbits=window_bits), "deflate", MB) == PAGE


@pytest.mark.parametrize(("encoding", "encode"), [("gzip", gzip.compress), ("zstd", pack)])
def test_a_body_in_any_number_of_frames(encoding, encode):
    rng = random.Random(1)
    for count in range(20):
        cuts = sorted(rng.choices(range(len(PAGE)), k=count))
        body = b"".join(encode(PAGE[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True))
        assert decompress(body + b"\n" * (count % 2), encoding, MB) == PAGE
    with pytest.raises(UnreadableError, match="more than 1 MB"):
        decompress(encode(PAGE) * 20, encoding, MB)


def test_a_skippable_zstd_frame():
    assert decompress(b"\x50\x2a\x4d\x18\x02\0\0\0hi" + pack(PAGE), "zstd", MB) == PAGE


def test_encodings_on_several_lines_are_undone_in_order():
    fields = header_fields([(b"Content-Encoding", b"gzip"), (b"content-encoding", b" zstd")])
    assert decompress(pack(gzip.compress(PAGE)), fields["content-encoding"], MB) == PAGE


@pytest.mark.parametrize("encoding", ["compress", "gzip,gzip,gzip,gzip"])
def test_an_encoding_that_is_not_undone_is_named(encoding):
    with pytest.raises(UnreadableError, match="compress"):
        decompress(b"\x1f\x9d\x90", encoding, MB)


def test_damage_to_a_packed_page_is_noticed():
    packed = bytearray(pack(random.Random(0).randbytes(1_000)))
    packed[500] ^= 1
    with pytest.raises(zstd.ZstdError):
        unpack(packed)
