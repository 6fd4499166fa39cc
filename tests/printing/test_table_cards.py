import pypdfium2
import segno

from kit.printing.table_cards import MARGIN, PADDING, QR_SIDE, WIDTH, TableCard, table_cards

LINK = "http://192.168.1.2:8866/table/abcdefgh"


def test_cards_go_two_to_a_page_and_the_printed_squares_are_the_links_qr_code():
    pages = pypdfium2.PdfDocument(table_cards([TableCard("Table 1", LINK, "", "abcd efgh", [])] * 3))
    picture, wanted = pages[1].render(2).to_pil().convert("L"), segno.make_qr(LINK, error="m").matrix
    left, top, side = MARGIN + WIDTH - PADDING - QR_SIDE, MARGIN + PADDING, QR_SIDE / len(wanted)
    middles = [(number + 0.5) * side for number in range(len(wanted))]
    printed = [[picture.getpixel((2 * (left + x), 2 * (top + y))) < 128 for x in middles] for y in middles]
    assert len(pages) == 2 and printed == [list(map(bool, row)) for row in wanted]
