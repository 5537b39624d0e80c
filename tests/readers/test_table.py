"""What all readers share: finding the table in a file as people really save it."""

import zipfile

import openpyxl
import pytest

from ex8lib.readers import files, read_measurements, read_my_ratings, read_ratings
from ex8lib.readers.cells import tidy

CLEAN = "host,température,load\nweb é,20.5,1500\ndb,-3.25,2\nmail,7,0.125\n"
X = [[20.5, 1500], [-3.25, 2], [7, 0.125]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(tmp_path, content, **options):
    path = tmp_path / "my data é.CSV"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_measurements(str(path), **options)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n") + ",,,\r\n",
        CLEAN.replace("\n", "\n\n  \n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "|"),
        CLEAN.replace("1500", '"1,500"').replace("-", "−"),
        CLEAN.replace("20.5", "2.05E+01"),
        CLEAN.replace("20.5", "２０．５"),
        CLEAN.replace("-3.25", "(3.25)"),
        CLEAN.replace("-3.25", "3.25-"),
        "# made by hand, at home, in March, twice\n" + CLEAN,
        GERMAN,
        GERMAN.replace("1500", "1.500"),
        GERMAN.replace("1500", "1\u202f500,0"),
        "sep=;\n" + GERMAN,
        "Servers, March\n\n" + GERMAN,
        '"A title\nof two lines",,\nRows:,3,\n,,\n' + CLEAN,
        "Details,,Values\n" + CLEAN,
        "where,what,what\n" + CLEAN,
        CLEAN.replace("load\n", "load\n,°C,%\n"),
        CLEAN.replace("load\n", "load\nname,°C,1/min\n"),
        CLEAN + "Total,24.25,1502.125\n",
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_file_saved_another_way_reads_like_the_clean_one(tmp_path, content):
    table = read(tmp_path, content)
    assert table.columns == ["température", "load"]
    assert table.X.tolist() == X
    assert [tidy(name) for name in table.row_names] == ["web é", "db", "mail"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1.5,2\n3,4\n", [[1.5, 2], [3, 4]]),
        ("1.5e+00 2.0e+00\n3.0e+00 4.0e+00\n", [[1.5, 2], [3, 4]]),
        (",a,b\n0,1.5,2\n1,3,4\n", [[1.5, 2], [3, 4]]),
        ("a,pm 2.5,10\n1.5,2,7\n3,4,8\n", [[1.5, 2, 7], [3, 4, 8]]),
        ("a\tb\n1.234\t2\n12.500\t4\n", [[1.234, 2], [12.5, 4]]),
        ("temp\n1,5\n2,25\n3\n", [[1.5], [2.25], [3]]),
        ("temp\n1.5\n\n2.25\n", [[1.5], [2.25]]),
        ("a,b\n1,2\n\nbroken,broken\n3,4\n", [[1, 2], [3, 4]]),
        ("a,b\n1,2\n\na,b\n3,4\n", [[1, 2], [3, 4]]),
        ("a,how\n1,mean\n2,ok\n3,average\n", [[1], [2], [3]]),
        ("a,a\n1,2\n3,4\n", [[1, 2], [3, 4]]),
        ('a,b\n"1.234.567",2\n"2.000.001",4\n', [[1234567, 2], [2000001, 4]]),
    ],
)
def test_no_row_is_lost_or_gained_at_the_header(tmp_path, content, expected):
    assert read(tmp_path, content).X.tolist() == expected


@pytest.mark.parametrize(
    ("content", "point", "comma"),
    [
        ('a,b\n"1,234",2\n5,6\n', 1234, 1.234),
        ("a;b\n1.234;2\n5;6\n", 1.234, 1234),
        ("a\tb\n1.234\t2\n416\t6\n", 1.234, 1234),
    ],
)
def test_an_ambiguous_number_is_not_guessed(tmp_path, content, point, comma):
    with pytest.raises(ValueError, match=r"'a' holds 1.234.*\n.*decimal="):
        read(tmp_path, content)
    assert read(tmp_path, content, decimal=".").X[0, 0] == point
    assert read(tmp_path, content, decimal=",").X[0, 0] == comma


@pytest.mark.parametrize(
    ("content", "header"),
    [
        ("0,1\n1.5,2\n3,4\n", 1),
        ("city,2019,2020\nA,1.5,2\nB,3,4\n", 1),
        ("Station,North\nRows,2\n\nwind,rain\n1.5,2\n3,4\n", 4),
    ],
)
def test_a_doubtful_header_is_asked_about(tmp_path, content, header):
    with pytest.raises(ValueError, match="header="):
        read(tmp_path, content)
    assert read(tmp_path, content, header=header).X.tolist() == [[1.5, 2], [3, 4]]


def test_what_was_skipped_or_assumed_is_noted(tmp_path):
    notes = " ".join(read(tmp_path, f"My report\n{CLEAN}Sum,1,2\n".encode("cp1252")).notes)
    assert "cp1252" in notes
    assert "'My report'" in notes
    assert "totals, were left out: 6." in notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "a picture"),
        (b'[{"a": 1}]', "JSON"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"a,b\n1,2\n1,2,5\n", "row 3 has more cells"),
        (b"a,b\n" + b"1,2\n" * 300 + b"1,2,5\n", "row 302"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "row 3.*stray quote"),
        (b"," * 6000 + b"a\n", "6,001 columns"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("reader", [read_measurements, read_ratings, read_my_ratings])
def test_every_reader_explains_a_wrong_path(tmp_path, monkeypatch, movies, reader):
    extra = [movies] if reader is read_my_ratings else []
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("photo.png", CLEAN)
    for name, cause in [("none.csv", "no file"), ("", "folder"), ("export.zip", "no sheet or CSV")]:
        with pytest.raises(ValueError, match=cause):
            reader(tmp_path / name, *extra)
    monkeypatch.setitem(files.LIMITS, "bytes", 10)
    with pytest.raises(ValueError, match="too large"):
        reader(tmp_path / "export.zip", *extra)


@pytest.mark.parametrize("end", ["\n", "\r"])
@pytest.mark.parametrize(("unit", "size"), [("rows", 3), ("columns", 3), ("cells", 9)])
def test_a_table_may_reach_a_limit_but_not_pass_it(tmp_path, monkeypatch, end, unit, size):
    monkeypatch.setitem(files.LIMITS, unit, size)
    assert read(tmp_path, CLEAN.replace("\n", end)).X.tolist() == X
    monkeypatch.setitem(files.LIMITS, unit, size - 1)
    with pytest.raises(ValueError, match=f"too large: {size} {unit}"):
        read(tmp_path, CLEAN.replace("\n", end))


def test_a_path_may_start_at_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "a.csv").write_text(CLEAN, "utf-8")
    assert read_measurements("~/a.csv").X.tolist() == X


def test_a_workbook_reads_like_a_csv_file(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("March")
    for row in [["Survey"], [], ["Name", 300, "Web 2.0"], ["Zoë", 4, 1.234], ["NA", None, "2,5"]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    movies = read_ratings(tmp_path / "a.xlsx", roles={"300": "rating", "Web 2.0": "rating"})
    assert (movies.titles, movies.people) == (["300", "Web 2.0"], ["Zoë", "NA"])
    assert movies.ratings.stars.tolist() == [4, 1.234, 2.5]
    assert "'March' was read, and not: 'Sheet'." in movies.notes
    sheet["XFD1000000"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="too large"):
        read_ratings(tmp_path / "a.xlsx")
