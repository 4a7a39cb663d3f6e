"""SVG in true millimetres: the sheet of each floor, one under another, lowest first."""

from lxml import etree
from lxml.builder import ElementMaker

from planlift.export.drawing.paper import INK, Mark, Sheet, runs
from planlift.export.drawing.sheet import sheets
from planlift.export.drawing.symbols import one_line
from planlift.model.floor import Building

_NAMESPACE = "http://www.w3.org/2000/svg"
svg = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


def write(building: Building) -> bytes:
    pages = sheets(building)
    width, height = f"{pages[0].width_mm:g}", f"{pages[0].height_mm * len(pages):g}"
    root = svg.svg(
        {"font-family": "sans-serif", "fill-rule": "evenodd", "stroke-linejoin": "round"},
        svg.title(one_line(building.name)),
        svg.rect(width=width, height=height, fill="#ffffff"),
        *(_group(sheet, sheet.height_mm * number) for number, sheet in enumerate(pages, 1)),
        width=f"{width}mm",
        height=f"{height}mm",
        viewBox=f"0 0 {width} {height}",
    )
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def _group(sheet: Sheet, bottom_mm: float) -> etree._Element:
    texts = (
        svg.text(
            text.text,
            {"font-size": f"{text.size_mm:.2f}", "text-anchor": "middle" if text.centred else "start"},
            x=f"{text.x_mm:.2f}",
            y=f"{bottom_mm - text.y_mm:.2f}",
        )
        for text in sheet.texts
    )
    facts = {"class": "floor", "data-name": sheet.title, "data-scale": str(sheet.ratio)}
    return svg.g(facts, *(_path(mark, bottom_mm) for mark in sheet.marks), svg.g(*texts, fill=INK))


def _path(mark: Mark, bottom_mm: float) -> etree._Element:
    steps = "".join(
        f"M{' '.join(f'{x:.4f},{bottom_mm - y:.4f}' for x, y in points)}{'Z' * closed}"
        for points, closed in runs(mark.shape)
    )
    style = mark.style
    line = {"stroke": style.stroke, "stroke-width": f"{style.width_mm:g}"} if style.stroke else {}
    names = {name: value for name, value in (("class", mark.kind), ("data-id", mark.id)) if value}
    return svg.path(names, line, d=steps, fill=style.fill or "none")
