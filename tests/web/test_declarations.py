import pytest
from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.declarations import declared_kinds
from sitewalk.web.elements import Elements

JSON_LD = '<script type="application/ld+json">{}</script>'


@pytest.mark.parametrize(
    ("markup", "kinds"),
    [
        (JSON_LD.format('{"@type": ["Dentist", "LocalBusiness"], "name": "Ours",}'), "dentist"),
        (JSON_LD.format('[{"@type":"WebSite"},{"@type":"HVACBusiness"}]'), "hvac business"),
        ('<div itemtype="https://schema.org/BedAndBreakfast">', "bed and breakfast"),
        ('<meta property="og:type" content="product"><p itemtype="/Product">', "product"),
        ('<meta property="og:type" content="website"><p itemtype>"@type": "Dentist"', ""),
    ],
)
def test_declared_kinds(markup, kinds):
    assert declared_kinds(Elements(LexborHTMLParser(markup))) == kinds
