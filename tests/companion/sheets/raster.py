import pypdfium2

MM_PER_INCH = 25.4


def rasterise(pdf, dpi):
    """Each page as a BGR image."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dpi / 72).to_numpy()[..., :3].copy() for page in document]


def text_of(pdf):
    """Each page's text."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_bounded() for page in document]
