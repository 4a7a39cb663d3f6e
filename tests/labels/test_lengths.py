import pytest

from planlift.labels.figures import possible_lengths_m, possible_sizes_m, stated_ratio, take_area
from planlift.labels.lengths import InvalidLength, parse_length
from planlift.labels.terms import use_of

TYPED = {
    3.5: [
        "3,5 m",
        "3.5m",
        "350 cm",
        "3500mm",
        " 3,50\u00a0M\r\n",
        "3 500 mm",
        "3,500 mm",
        "3.500 mm",
        "3.500 m",
        "3m50",
        "3 m 50 cm",
        "3.5 metres",
        "3,5 Meter",
        "3,5 mètres",
        "\uff13.\uff15\uff4d",
        "3½ m",
        "\ufeff3.5 m.",
    ],
    0.5: [".5 m", "0,5 m"],
    1.2345: ["1,234.5 mm", "1.234,5 mm"],
    3.5052: [
        "11'6\"",
        "11' 6\"",
        "11'-6\"",
        "11\u20196\u201d",
        "11\u20326\u2033",
        "11'6''",
        "11'6",
        "11 ft 6 in",
        "11.5 ft",
        "11,5 feet",
        '138"',
        "11½'",
        "11' - 6\"",
    ],
    3.5179: ["11' 6 1/2\"", "11'-6-1/2\"", "11'6½\"", "11 ft 6.5 in"],
}


@pytest.mark.parametrize(("text", "metres"), [(text, m) for m, texts in TYPED.items() for text in texts])
def test_typed_lengths(text, metres):
    assert parse_length(text) == pytest.approx(metres)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("350", "no unit"),
        ("1,200 cm", "decimal or a thousands"),
        ("0 m", "more than 0"),
        ("99999 m", "at most"),
        ("9" * 5000 + " m", "too long"),
        *(
            (text, "not a length")
            for text in ["", "-3 m", "3 m2", "1.2.3 m", "5'14\"", "1/0 in", "nan m", "3 4 m"]
        ),
    ],
)
def test_what_is_no_length_says_why(text, cause):
    with pytest.raises(InvalidLength, match=cause):
        parse_length(text)


@pytest.mark.parametrize(
    ("text", "area_m2", "rest"),
    [
        ("12,5 m²", 12.5, ""),
        ("A: 21 m2", 21, ""),
        ("22.31'm2", 22.31, ""),
        ("8,40| m²", 8.4, ""),
        ("12.5sqm", 12.5, ""),
        ("Küche (5,89 qm)", 5.89, "Küche"),
        ("3,89 m2 DEGAGEMENT", 3.89, "DEGAGEMENT"),
        ("CHAMBRE 2 11,84 m²", 11.84, "CHAMBRE 2"),
        ("Office 1 120 SF", 11.15, "Office 1"),
        ("1,214 sq. ft", 112.78, ""),
        ("100 SF", 9.29, ""),
        ("2.50 m", None, "2.50 m"),
        ("45 m3", None, "45 m3"),
        (",06 m2", None, ",06 m2"),
    ],
)
def test_printed_areas(text, area_m2, rest):
    assert take_area(text) == (pytest.approx(area_m2, abs=0.01), rest)


def test_dimensions_with_no_unit_keep_every_meaning():
    assert possible_lengths_m("3,35") == [3.35]
    assert possible_lengths_m("1 330") == pytest.approx([1330, 13.3, 1.33])
    assert possible_lengths_m("007") == []
    assert possible_sizes_m("10\u20190\u201d x 5\u2019") == [pytest.approx((1.524, 3.048))]
    assert possible_sizes_m("4,2 \u00d7 3,5 m") == [(3.5, 4.2)]


@pytest.mark.parametrize(
    ("text", "ratio"),
    [
        ("Mål:1: 200", 200),
        ("échelle 1/100é", 100),
        ('SCALE 1/8" = 1\'-0"', 96),
        ('1" = 20\'-0"', 240),
        ("Sheet 1/12", None),
        ("01/20/2024", None),
        ("Ramp 1:20", None),
    ],
)
def test_stated_ratios(text, ratio):
    assert stated_ratio(text) == pytest.approx(ratio)


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("MEETING ROOM #1", "meeting"),
        ("Master Bath", "bathroom"),
        ("Office kitchen", "kitchen"),
        ("Salle de bains", "bathroom"),
        ("Salle à manger", "dining"),
        ("DÉGT.", "corridor"),
        ("Küche", "kitchen"),
        ("Mieterkeller", "storage"),
        ("Treppenhaus", "stair"),
        ("Baño 2", "bathroom"),
        ("Tekøkken", "kitchen"),
        ("KPH/WC", "bathroom"),
        ("Elexator", "lift"),
        ("High Bay Open to Below", "void"),
        ("Zimmer 2", ""),
        ("Smith et Fils", ""),
    ],
)
def test_uses(name, use):
    assert use_of(name) == use
