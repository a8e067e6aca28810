"""A row is no comment because it starts with # or %, and a comment is no row."""

import io

import openpyxl
import pytest

import engine

ORDERS = [
    ["Order", "Customer", "Product", "Quantity", "Notes"],
    ["1001", "ann", "tea", "1", "gift"],
    ["1002", "bo", "tea", "2", ""],
    ["1003", "bo", "cup", "1", ""],
    ["1004", "cy", "tea", "1", ""],
    ["1005", "cy", "jam", "3", ""],
    ["1006", "ann", "jam", "1", ""],
]
MARKERS = ["#", "%", "# ", "% ", "##"]


def file(text):
    return io.BytesIO(text.encode())


def pairs(reading):
    table = reading.company
    cells = table.weights.todok().items()
    return {(table.rows[i], table.columns[j]): weight for (i, j), weight in cells}


def marked(marker, rows):
    return [[marker + row[0], *row[1:]] if n in rows else row for n, row in enumerate(ORDERS)]


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("rows", [range(1, 7), [2], [6]], ids=["all", "one", "last"])
@pytest.mark.parametrize("padded", [True, False])
def test_numbered_orders_are_all_read(tmp_path, marker, separator, rows, padded):
    lines = [separator.join(row) for row in marked(marker, rows)]
    path = tmp_path / "orders.csv"
    path.write_text("\n".join(lines if padded else [line.rstrip(separator) for line in lines]))
    reading = engine.read(path, columns=("Customer", "Product", "Quantity"))
    assert pairs(reading) == {(who, what): int(n) for _, who, what, n, _ in ORDERS[1:]}
    assert not reading.receipt.skipped


def test_order_numbers_are_set_aside_unasked():
    reading = engine.read(file("\n".join(map(",".join, marked("#", range(1, 7))))))
    assert (reading.columns, reading.receipt.read) == (("Customer", "Product", "Quantity"), 6)


@pytest.mark.parametrize("marker", MARKERS)
def test_numbered_orders_in_a_workbook(marker):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in marked(marker, range(1, 7)):
        book.active.append(row)
    book.save(saved)
    reading = engine.read(io.BytesIO(saved.getvalue()), columns=("Order", "Product"))
    assert reading.company.rows == [marker + row[0] for row in ORDERS[1:]]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("from,to,weight\n#tag,b,\nc,d,2\nd,c,1", 3),
        ("#1,x,2\nc,d\nd,c", 3),
        ("#tag,c,\nc,d,2\nd,c,1", 3),
        ("a,b\nb,c\n#tag,d,2\nc,a", 4),
        ("a #tag 2\n#tag b\nb a 1", 3),
        ("order,item\n# 1,tea\n# 2,cup\n# 3,tea", 3),
        ("#go,a,b,c,d\n#py,e,f\n#js,g,h\n#ml,i,j,k", 11),
    ],
)
def test_a_marked_row_of_another_width_is_read(text, links):
    receipt = engine.read_links(file(text), two_sided=None).receipt
    assert (receipt.read, receipt.skipped) == (links, {})


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("#made by us, today\na,b,1\nb,c,2", {"comments": 1}),
        ("# from,to\na,b\nb,c", {"comments": 1}),
        ("a,b\n#later\nb,c", {"comments": 1}),
        ("a b\n#the second half\nb c", {"comments": 1}),
        ("from,to,day\na,b,Mon\n# sick, late, or away\n# a gap,,\nb,c,Tue", {"comments": 2}),
        ("from,to,weight\na,b,1\n# c,a,5\nb,c,2", {"rows commented out": 1}),
    ],
)
def test_a_comment_is_skipped_and_counted(text, skipped):
    reading = engine.read_links(file(text))
    assert set(pairs(reading)) == {("a", "b"), ("b", "c")}
    assert reading.receipt.skipped == skipped


def test_a_line_break_in_a_cell_is_not_counted_as_a_comment():
    text = 'from,to,body\na,b,"Hello,\n# one,two,three\nbye"\nb,c,thanks'
    for read in (engine.read_links, engine.read_messages):
        receipt = read(file(text)).receipt
        assert (receipt.read, receipt.skipped) == (2, {})


@pytest.mark.parametrize("marker", MARKERS)
def test_marked_rows_of_songs_and_of_messages(marker):
    songs = f"Title,Artist,Album\nSOS,ABBA,Gold\n{marker}1 Crush,Garbage,\n"
    assert engine.read_playlists(file(songs)).playlists == [
        ["SOS — ABBA", f"{marker}1 Crush — Garbage"]
    ]
    mail = f"Ticket,From,To,Subject\n1,ann,bo,hello\n{marker}2,bo,cy,\n"
    assert set(pairs(engine.read_messages(file(mail)))) == {("ann", "bo"), ("bo", "cy")}


def test_a_track_whose_file_starts_with_a_hash():
    m3u = "#EXTM3U\nSOS.mp3\n#1 Crush.mp3\n#Left out.mp3\n#02 Left out.mp3"
    assert engine.read_playlists(file(m3u)).playlists == [["SOS", "#1 Crush"]]
