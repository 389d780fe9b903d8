"""Text files as people save them: each gives the right points, or a message with the cause."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.points.choice import Columns
from core.points.question import Question

XY = [[1.5, -2.0], [1234.5, 0.25], [-0.5, 7.0]]
PLAIN = "p,q,kind\n1.5,-2,a\n1234.5,0.25,b\n-0.5,7,a\n"
BODY = PLAIN.partition("\n")[2]
GERMAN = PLAIN.replace(",", ";").replace(".", ",")

SAME_POINTS = {
    "plain": PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "ends in Ctrl-Z": PLAIN + "\x1a",
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "padded": PLAIN.replace(",", " , "),
    "aligned": "  " + PLAIN.replace(",", "   ").replace("\n", " \n "),
    "decimal commas": GERMAN,
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands spaces": GERMAN.replace("1234", "1\u202f234"),
    "thousands commas": PLAIN.replace("1234.5", '"1,234.5"'),
    "thousands apostrophes": PLAIN.replace("1234", "1'234"),
    "true minus": PLAIN.replace("-", "−"),
    "sep line": "sep=;\n" + GERMAN,
    "titles": "Trial 3, May 2020\nAuthor,Kim\nCount,3\n\n" + PLAIN,
    "comments": '# a "quote, 1, 2\n' + PLAIN.replace("b\n", "b\n# 9,9,b\n"),
    "header in a comment": "# made by hand\n# " + PLAIN,
    "markdown": "p | q | kind\n:--|--:|---\n" + BODY.replace(",", " | "),
    "underlined": "p q kind\n=== === ===\n" + BODY.replace(",", " "),
    "code fence": f"```csv\n{PLAIN}```\n",
    "blank rows and columns": ",,,\n," + PLAIN.replace("\n", ",\n , \n,"),
    "trailing separators": "p,q,kind\n" + BODY.replace("\n", ",\n"),
    "row names of R": 'p q kind\n"4" 1.5 -2 a\n"2" 1234.5 0.25 b\n"9" -0.5 7 a\n',
    "id": "ID,p,q,kind\n17,1.5,-2,a\n5,1234.5,0.25,b\n9,-0.5,7,a\n",
    "a column called #": "#,p,q,kind\n1,1.5,-2,a\n2,1234.5,0.25,b\n3,-0.5,7,a\n",
    "rows that begin with #": "n,p,q,kind\n#1,1.5,-2,a\n#2,1234.5,0.25,b\n#3,-0.5,7,a\n",
    "one row that begins with #": "n,p,q,kind\nu,1.5,-2,a\n#2,1234.5,0.25,b\nw,-0.5,7,a\n",
    "comments without a space": "#run 3 of 4\n" + PLAIN + "#done\n",
    "quoted lines": 'note,p,q,kind\n"x,\n# ""y""",1.5,-2,a\n,1234.5,0.25,b\n,-0.5,7,a\n',
    "arff": "% c\n@RELATION r\n@attribute 'p' real\n@attribute q real\n@attribute kind {a,b}\n"
    "@data\n" + BODY.replace("a", "'a'"),
}


def read(text, **columns):
    return core.read_points(text.encode(), "a.csv", **columns)


@pytest.mark.parametrize("text", SAME_POINTS.values(), ids=SAME_POINTS)
def test_every_form_gives_the_same_points(text):
    points = read(text)
    assert (points.xy.tolist(), points.labels) == (XY, ("a", "b", "a"))
    assert (points.names, points.left_out) == (("p", "q", "kind"), 0)


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("label", ["#1", "#ff0000", "%fat"])
def test_a_label_may_begin_like_a_comment(label, delimiter):
    rows = f"class,p,q\n{label},1,2\nred,3,4\n# red,0,0\n{label},5,6\nred,7,8\n"
    assert read(rows.replace(",", delimiter)).labels == (label, "red", label, "red")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ("µ", "✅", "é")),
        ("utf-16", ("länge", "σ", "k")),
        ("cp1252", ("Länge", "Größe", "Qualität")),
        ("gbk", ("长度", "重量", "类别")),
        ("cp1251", ("длина", "ширина", "класс")),
    ],
)
def test_encodings(encoding, names):
    assert core.read_points(f"{','.join(names)}\n{BODY}".encode(encoding)).names == names


@pytest.mark.parametrize(
    ("text", "xy"),
    [
        ("1,2", [[1, 2]]),
        ("0,1\n0.5,2", [[0, 1], [0.5, 2]]),
        ("0,1,2\n0.5,2.5,1", [[0.5, 2.5]]),
        ("land,2019,2020\nPeru,5,6", [[5, 6]]),
        ("Results of the trial\n1 2\n3 4", [[1, 2], [3, 4]]),
        ("Run 7, second try\nmass time\n1.250 12\n2.500 25", [[1.25, 12], [2.5, 25]]),
        ("Jahr;Miete\n2017;960\n2018;1.010\n2019;1.065", [[2017, 960], [2018, 1010], [2019, 1065]]),
        ('Year,Rent\n2017,960\n2018,"1,010"', [[2017, 960], [2018, 1010]]),
        ('Year,Price\n1995,"$123,100"\n1996,"$127,505"', [[1995, 123100], [1996, 127505]]),
        ("Jahr;Preis\n1995;123.100 €\n1996;127.505 €", [[1995, 123100], [1996, 127505]]),
        ("Jahr;Preis\n1995;923.100\n1996;1.027.500", [[1995, 923100], [1996, 1027500]]),
        ("a,b\n1,2\n2,1.250\n3,3", [[1, 2], [2, 1.25], [3, 3]]),
        ("a;b\n1;0,125\n2;1,250", [[1, 0.125], [2, 1.25]]),
        ("dose,450\n1.5,2.5\n2.5,3.5", [[1.5, 2.5], [2.5, 3.5]]),
        ("y,x\n3,1\n5,2\n9,4", [[1, 3], [2, 5], [4, 9]]),
        ("y,t\n3,1\n5,2\n9,4", [[1, 3], [2, 5], [4, 9]]),
        ("Y (m),X (m)\n3,1\n5,2", [[1, 3], [2, 5]]),
        ("x,y,x,y\n1.5,2,3.5,4\n2.5,3,4.5,5", [[1.5, 2], [2.5, 3]]),
        ('```json\n[{"a": 1, "b": 2},\n// one more\n{"a": 3, "b": 5}]\n```', [[1, 2], [3, 5]]),
        ("1.234;2,5\n980;4,5", [[1234, 2.5], [980, 4.5]]),
        ("1,234\t2.5\n980\t4.5", [[1234, 2.5], [980, 4.5]]),
        ("1\t2\tclass 1\n3\t4\tclass 2", [[1, 2], [3, 4]]),
        ("+1 2:5 # c\n-1 1:3 99999999999999:1\n+1", [[0, 5], [3, 0], [0, 0]]),
        ("12 March 2024 1.5 2\n15 April 2024 3 4.5", [[1.5, 2], [3, 4.5]]),
        ("Jan 12 2000\nFeb 14 2300\nMar 11 1800", [[12, 2000], [14, 2300], [11, 1800]]),
        ("2.5 1:1\n3.5 1:2", [[1, 2.5], [2, 3.5]]),
    ],
)
def test_values(text, xy):
    assert read(text).xy.tolist() == xy


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ('Year,Price\n1995,"123,100"\n1996,"127,500"', 123100, 123.1),
        ("Year;Price\n1995;123,100\n1996;127,500", 123100, 123.1),
        ("Year;Price\n1995;123.100\n1996;127.500", 123.1, 123100),
        ("Year\tPrice\n1995\t123.100\n1996\t127.500", 123.1, 123100),
        ("Year;Price\n1995;1.015\n1996;980", 1.015, 1015),
        ("Year Price\n1995 1.015\n1996 980", 1.015, 1015),
        ("Year|Price\n1995|123.100\n1996|127.500", 123.1, 123100),
        ("Year,Fuel\n1995,1.259 €\n1996,1.350 €", 1.259, 1259),
    ],
)
def test_two_readings_are_a_question_that_an_argument_settles(text, with_point, with_comma):
    with pytest.raises(core.InputError, match=f'decimal="." for {with_point}, or decimal=","'):
        read(text)
    assert read(text, decimal=".").xy[0, 1] == with_point
    assert read(text, decimal=",").xy[0, 1] == with_comma


@given(
    st.lists(st.integers(1, 3_000_000), min_size=2, max_size=8),
    st.sampled_from(".,"),
    st.sampled_from([0, 2, 3]),
    st.sampled_from(";\t"),
)
def test_prices_with_thousands_marks_are_read_rightly_or_asked_about(prices, mark, places, gap):
    marks = str.maketrans(".,", ".," if mark == "." else ",.")
    cells = [f"{price:,.{places}f}".translate(marks) for price in prices]
    text = "\n".join(f"{2000 + i}{gap}{cell}" for i, cell in enumerate(cells))
    assert read(text, decimal=mark).xy[:, 1].tolist() == prices
    with suppress(Question):
        assert read(text).xy[:, 1].tolist() == prices


@pytest.mark.parametrize("heading", ["Note", "Zusatz"])
def test_remarks_cost_no_row(heading):
    rows = [f"{1990 + i},{100 + 7 * i},{'sold ' * (i % 6 == 0)}" for i in range(30)]
    points = read("\n".join([f"Year,Price,{heading}", *rows]))
    assert (len(points), points.labels) == (30, None)


def test_a_number_among_remarks_is_no_label_and_proves_no_decimal_mark():
    text = "Jahr;Preis;Bemerkung\n1995;123.100;\n1996;127.500;neu\n1997;135.250;1,5"
    with pytest.raises(Question):
        read(text)
    assert len(read(text, decimal=",")) == 3


def test_the_columns_that_cost_rows_are_named():
    assert read(PLAIN + "1,,a").lacking == ("q",)
    assert read(PLAIN + "1,2,").lacking == ("kind",)


@pytest.mark.parametrize(
    "types", ["c,c,d\n,,class", "continuous,continuous,discrete", "<dbl>,<dbl>,<chr>"]
)
def test_rows_of_types_are_passed_over(types):
    points = read(f"p,q,kind\n{types}\n{BODY}")
    assert (points.names, points.xy.tolist(), points.left_out) == (("p", "q", "kind"), XY, 0)


def test_units_join_the_names():
    assert read("p,q,kind\ncm,[kg],\n" + BODY).names == ("p (cm)", "q (kg)", "kind")
    assert read("p,q,kind\n,(s),\n" + BODY).names == ("p", "q (s)", "kind")
    assert read("p,q\nkg,furlongs\n1,2\n3,5").names[:2] == ("p (kg)", "q (furlongs)")
    assert read("Trial 2,May\ns,t\n1,2\n3,5").names[:2] == ("s", "t")


@pytest.mark.parametrize(
    "row", ["NA,1,a", ",1,a", "#N/A,1,a", "#DIV/0!,1,a", "1,?,a", "1,2,", "1,2", "1,2,NA", ",,a"]
)
def test_a_row_that_lacks_a_value_is_left_out_and_counted(row):
    for text in (f"p,q,kind\n{row}\n{BODY}", f"{row}\n{BODY}", PLAIN + row):
        points = read(text)
        assert (points.xy.tolist(), points.left_out) == (XY, 1)


def test_a_note_below_the_table_is_counted_too():
    assert read(PLAIN + "Source: our own survey").left_out == 1


def test_average_can_be_a_class():
    grades = ["average", *["good", "poor"] * 5]
    assert len(read("\n".join(f"{i}.5,{i % 3},{grade}" for i, grade in enumerate(grades)))) == 11


def test_labels_take_one_spelling_and_signs_are_labels():
    assert read("1,2,+1\n3,5,1.0\n4,4,-1\n0,9,1").labels == ("+1", "+1", "-1", "+1")
    assert read("1,2,+\n3,5,-\n4,4,None").labels == ("+", "-", "None")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "a.csv. It is empty"),
        ("%PDF-1.4\n1 0 obj", "a PDF document"),
        ('{"x": 1}', "JSON file holds no table"),
        ("mass\n1,5\n2,25\n3,75", "one number or two.*decimal="),
        ("1,05\n2,25\n3,75", "one number or two"),
        ("Homework for week 3\nRead chapters 4 and 5\nBring a calculator", "sentences"),
        ("Read chapters 4 and 5\nDo problems 6 and 7", "sentences"),
        ("Dear all,\nplease do 3, 4, 5, and 6\nThanks", "sentences"),
        ("1. Read chapter 4\n2. Do problem 7", "sentences"),
        (",Jan,Feb,Mar\nPrice,1,2,3\nSales,4,5,9", "along the rows"),
        ("Month,Price\nJan 2020,5\nFeb 2020,6", "“Month” holds dates"),
        ("x,1,2,3\ny,2,4,7", "along the rows"),
        ("1 2 3 4 5\n2.5 4 7 8 9", "along the rows"),
        ("Year;2018;2019;2020;2021\nPrice;5;6;7;9", "along the rows"),
        ("Date,Price\n2020-01-31,5\n2020-02-29,6", "“Date” holds dates"),
        ("Sales\nTag;Preis\n31.01.2020;5,5\n29.02.2020;6", "“Tag” holds dates"),
        ("Monat;Preis\n09.2020;5,5\n10.2020;6", "“Monat” holds dates"),
        ("12 March 2024\n15 April 2024", "holds dates"),
        ("Mar 12 2024\nApr 15 2024", "holds dates"),
        ("Day Price\n12 March 2024 5.5\n15 April 2024 6", "holds dates"),
        ("Day,Price\n12 March 2024,5\n15 April 2024,6", "“Day” holds dates"),
        ("Call 555 1234", "sentences"),
        ("1,2,3,4,5,6", "along the rows"),
        ("x = [1, 2, 3, 4]\ny = [2, 4, 5, 9]", "a program's code"),
        ("Year,Price\n2016,1,200\n2017,1,350", "Row 2 has 3 values"),
        ("Year Price\n2016 1 200\n2017 1 350", "Row 2 has 3 values"),
        (PLAIN + "3,4,Mean\n1,1,SD\n0,0,Min\n9,9,Max", "Row 5 has “Mean”"),
        ("p,q\n", "No row holds two numbers"),
        (PLAIN + "3,about 4,a", "Row 5 has “about 4” in the column “q”"),
        (PLAIN + "inf,4,a", "Row 5 has “inf”"),
        (PLAIN + "1_0,4,a", "Row 5 has “1_0”"),
        ("1,2,cat\n3,4,cat\n5,6,Cat.", "Row 3 has “Cat.” .* other rows have “cat”"),
        (PLAIN + PLAIN, "Row 5 has “p”"),
        ("p,q,r\n1 kg,2.5,3.5\n4 kg,5.5,6.5", "Row 2 has “1 kg”"),
        ("oops,3,a\n" + BODY, "Row 1 mixes numbers and words"),
        (PLAIN + "1,234.5,2,a", "Row 5 has 4 values"),
        ("p,q\n1,5,2,5\n3,5,4,5", "Row 2 has 4 values"),
        ("1 2 3 4\n5 6 7\n8 9 1 2", "Row 2 has 3 values"),
        ('p,q\n"1,234",5\n"2,345",6', "Row 2 has “1,234” .* decimals or thousands"),
        ("p;q\n1,5;5\n2.5;6", "Row 2 has “1,5”"),
        (PLAIN.replace("b", '"b'), "Row 3 has a quotation mark"),
        (PLAIN + "1235.5,5.25,Total", "Row 5 has “Total”"),
        ("1,2\n" * 6 + "6,12", "Row 7 is the sum"),
        ("1 1:2 2:3\n" * 3 + "1 1:2 1:3", "Row 4 has “1:3”"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(core.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("n,t,v", "{i},{a},{b}", (1, 2, None)),
        ("t,v", "{i},{a}", (0, 1, None)),
        ("a,b", "{a},{k}", (0, 1, None)),
        ("t,v,k", "{i},{a},{k}", (0, 1, 2)),
        ("y,x1,x2", "{k},{a},{b}", (1, 2, 0)),
        ("name,a,b", "n{i},{a},{b}", (1, 2, None)),
        ("a,class,b,c", "{a},{k},{b},{a}", (0, 2, 1)),
        ("mass,y,x", "{a},{b},{a}", (2, 1, None)),
        ("kind,a,b,year", "k{k},{a},{b},200{k}", (1, 2, 0)),
        ("x1,x2,y,note", "{a},{b},{k},seen {i}", (0, 1, 2)),
        ("x1,x2,y,who", "{a},{b},{k},p{k}", (0, 1, 2)),
        ("a,b,k,why", "{a},{b},{k},seen {i}", (0, 1, 2)),
        ("Year,Price,Sales", "20{i:02},{a},{b}", (0, 1, None)),
        ("Day,Price,Sales", "{i},{a},{b}", (0, 1, None)),
        ("Year,Price,Agent", "20{i:02},{a},agent {m}", (0, 1, None)),
        ("Probe,a,b", "{gaps},{a},{b}", (1, 2, None)),
        ("Patient,a,b", "9{m}3{i},{a},{b}", (1, 2, None)),
        ("PassengerId,a,b", "9{m}3{i},{a},{b}", (1, 2, None)),
        ("Matrikel,a,b", "4{m:02}7{i:02},{a},{b}", (1, 2, None)),
        ("Tier,a,b", "{shuffled},{a},{b}", (1, 2, None)),
        ("Ring,a,b", "{wide},{a},{b}", (1, 2, None)),
        ("timestamp,a,b", "170000{wide},{a},{b}", (0, 1, None)),
        ("height,a,b", "{gaps},{a},{b}", (0, 1, None)),
        ("Semester,mean,sd", "{i},{a},{b}", (0, 1, None)),
        ("n,a,b", "{doubled},{a},{b}", (0, 1, None)),
        ("load,a,b", "{i}0,{a},{b}", (0, 1, None)),
        ("bias,a,b", "1.0,{a},{b}", (1, 2, None)),
        ("smokes,a,b,class", "{k},{a},{b},c{k}", (1, 2, 3)),
        ("day,a,b", "2020-01-{i:02},{a},{b}", (1, 2, None)),
    ],
)
def test_the_choice_of_columns(header, row, columns):
    def cells(i):
        measured = {"a": i * 0.7, "b": 5 - i * 0.3, "k": i % 2, "m": i % 12, "doubled": 2**i // 2}
        ids = {"gaps": 100 + i // 2 * 3 + i // 7, "shuffled": 7 * i % 23}
        return row.format(i=i, wide=1000 + 300 * i + i**3 % 97, **measured, **ids)

    rows = map(cells, range(1, 21))
    assert core.choose_columns(core.read_table("\n".join([header, *rows]).encode())) == columns


def test_a_wide_table_needs_no_names_for_its_identifiers_to_be_set_aside():
    codes = [842302, 84300903, 8670, 843786, 91504, 8510426]
    rows = [f"{code},{'MB'[i % 2]},{i}.5,{9 - i}.25,0.{i}1,7.{i}" for i, code in enumerate(codes)]
    assert core.choose_columns(core.read_table("\n".join(rows).encode())) == (2, 3, 1)


def test_a_preview_and_a_choice_of_ones_own():
    table = core.read_table(PLAIN.encode())
    assert (table.numeric, table.first_rows(1)) == ((True, True, False), [("1.5", "-2", "a")])
    assert core.table_points(table, Columns(1, 0, None)).labels is None
    assert read(PLAIN, x="q").names == read(PLAIN, y=0).names == ("q", "p", "kind")
    assert read(PLAIN, label=False).labels is None
    with pytest.raises(core.InputError, match="no column “r”"):
        read(PLAIN, x="r")
    with pytest.raises(core.InputError, match="Row 2 has “a”"):
        read(PLAIN, x="kind")


@pytest.mark.parametrize(
    ("file", "count", "names"),
    [
        ("testSet.txt", 100, "column 1,column 2,column 3"),
        ("ex2data1.txt", 100, "column 1,column 2,column 3"),
        ("synth.tr", 250, "xs,ys,yc"),
        ("synth.te", 1000, "xs,ys,yc"),
        ("mixture.csv", 200, "x1,x2,y"),
        ("penguins.csv", 342, "bill_length_mm,bill_depth_mm,species"),
        ("iris.data.txt", 150, "column 1,column 2,column 5"),
        ("banana.dat", 5300, "At1,At2,Class"),
        ("fourclass_scale", 862, "feature 1,feature 2,label"),
        ("watermelon_3a_gbk.csv", 17, "密度,含糖率,好瓜"),
        ("faithful.csv", 272, "eruptions,waiting"),
        ("koerperwerte_maenner.csv", 252, "Gewicht,Koerperdichte"),
        ("mcycle.csv", 133, "times,accel"),
        ("ex6data1.mat", 51, "X1,X2,y"),
        ("anscombe.json", 44, "X,Y,Series"),
        ("iris.tab", 150, "sepal length,sepal width,iris"),
        ("ex0.txt", 200, "column 2,column 3"),
    ],
)
def test_public_files_open_unasked(data, file, count, names):
    points = core.read_points((data / file).read_bytes(), file)
    assert (len(points), ",".join(points.names[: 3 if points.labels else 2])) == (count, names)
