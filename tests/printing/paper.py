"""Reading and measuring a printed pack, with a PDF reader that had no part in making it."""

from ctypes import c_float
from functools import cache

import pypdfium2 as pdfium

import kit
from kit.printing.pdf import table_pack

INCH = 72


class Paper:
    def __init__(self, pdf):
        self.document = pdfium.PdfDocument(pdf)
        self.pages = list(self.document)
        self.texts = [" ".join(page.get_textpage().get_text_range().split()) for page in self.pages]
        self.text = " ".join(self.texts)

    def with_words(self, words):
        return [page for page, text in zip(self.pages, self.texts, strict=True) if words in text]


def printed(scenario, paper="a4", part="pack"):
    return Paper(table_pack(scenario, paper, part).pdf)


@cache
def bundled(name, paper="a4"):
    return printed(kit.load(name), paper)


def lines(page):
    """The points of each drawn path, in inches on the page."""
    x, y = c_float(), c_float()
    for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        points, matrix = [], path.get_matrix()
        for index in range(pdfium.raw.FPDFPath_CountSegments(path)):
            pdfium.raw.FPDFPathSegment_GetPoint(pdfium.raw.FPDFPath_GetPathSegment(path, index), x, y)
            points.append(tuple(each / INCH for each in matrix.on_point(x.value, y.value)))
        yield points


def ink_margin(page):
    """From the paper's edge to the nearest ink, in inches."""
    picture = page.render(grayscale=True).to_pil()
    left, top, right, bottom = picture.point(lambda shade: 255 * (shade < 250)).getbbox()
    return min(left, top, picture.width - right, picture.height - bottom) / INCH
