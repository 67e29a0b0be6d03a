"""Reading tables of texts, and writing them with new columns."""

import csv
import gzip
import io
import json
import re
import zipfile
from collections import Counter
from datetime import datetime

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import PatternFill

from gensim_affect import workbooks
from gensim_affect.corpus import formats, streams, table
from gensim_affect.corpus.columns import text_column, unused_headings
from gensim_affect.corpus.formats import open_table, write_extended
from gensim_affect.corpus.labels import parse_labels
from gensim_affect.corpus.sampling import sample_examples
from gensim_affect.corpus.table import ReadOptions, text_at

TEXTS = ["Great phone, I love it", "Awful battery and a rude seller", "It is fine but not great"]
CLEAN = 'id,review,stars\n007,"{}",5\n008,{},1\n009,{},3\n'.format(*TEXTS)
SEMICOLONS = "id;review;stars\n007;{};4,5\n008;{};1,5\n009;{};3,5\n".format(*TEXTS)
TABS = "id\treview\n1\t{}\n2\t{}\n3\t{}\n".format(*TEXTS)
BODY = CLEAN.partition("\n")[2]
LINES = "\n".join(TEXTS) + "\n"

reuses_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
awkward_text = st.text("ab é😊,;\t\r\n\"'|_x0D\\<&", max_size=8).map("a{}".format)


def texts_in(path, column=None, **options):
    with open_table(str(path), ReadOptions(columns=(column,) if column else (), **options)) as read:
        position = text_column(read, column)
        return [text for row in read.rows() if (text := text_at(row, position))]


def extend(path, output="out", **options):
    """Adds a column that holds -0.5, and returns the new file."""
    output = path.with_name(output)
    with open_table(str(path), ReadOptions(**options)) as read:
        write_extended(read, ["new"], ((row, [-0.5]) for row in read.rows()), output)
    return output


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def edit_sheet(path, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    members[name], count = re.subn(pattern, replacement, members[name])
    assert count
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


SAVED_FORMS = {
    "clean.csv": CLEAN,
    "capitals.CSV": CLEAN.replace("review", "REVIEW "),
    "marked.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "declared.csv": "sep=;\n" + SEMICOLONS,
    "bars.csv": SEMICOLONS.replace(";", "|"),
    "tabs.csv": TABS,
    "excel.txt": TABS,
    "no-suffix": CLEAN,
    "spaced.csv": re.sub(",(?! )", ", ", CLEAN),
    "titled.csv": "Reviews\n\n" + CLEAN,
    "padded-title.csv": "What our customers said in March,,\n,,\n" + CLEAN,
    "details.csv": "Date:,2024-03-01\nAuthor:,Ann Lee\n\n" + CLEAN,
    "groups.csv": "Order,Customer,\n" + CLEAN,
    "gaps.csv": "\n" + CLEAN.replace("\n008", "\n\n,,\n  \n008") + "\n\n",
    "index.csv": CLEAN.replace("id,", ","),
    "numbered.csv": "0,1,2\n" + BODY,
    "german.csv": "Nummer,Meinung,Sterne\n" + BODY,
    "titled-german.csv": "Reviews\nNummer,Meinung,Sterne\n" + BODY,
    "survey.csv": "Timestamp,What did you think of our service?,How many stars?\n" + BODY,
    "headerless.csv": BODY,
    "headerless-semicolons.csv": SEMICOLONS.partition("\n")[2],
    "one-column.csv": "review\n" + LINES,
    "one-quoted-column.csv": 'Review Text\n"{}"\n{}\n{}\n'.format(*TEXTS),
    "one-titled-column.csv": "What our customers said in March\n\nreview\n" + LINES,
    "one-headerless-column.csv": LINES,
    "lines.txt": LINES,
    "objects.jsonl": "".join(json.dumps({"id": "a1", "said": text}) + "\r\n\n" for text in TEXTS),
    "objects": "".join(json.dumps({"said": text}) + "\n" for text in TEXTS),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", SAVED_FORMS)
def test_a_file_as_people_save_it_gives_the_same_texts(write, name):
    assert texts_in(write(SAVED_FORMS[name], name)) == TEXTS


@pytest.mark.parametrize(
    "texts",
    [
        ['"Great" is not the word', "fine"],
        ['"It opens a quotation', "fine", "fine too"],
        ['"It opens a quotation', "fine", 'and a later row closes it"'],
        ['"All in quotes"', 'a 5" screen'],
    ],
)
def test_stray_quotes_in_unquoted_tsv_are_text(write, texts):
    path = write("id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts)), "in.tsv")
    assert texts_in(path) == texts
    assert [line.split("\t")[1] for line in extend(path).read_text().splitlines()[1:]] == texts


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,fine\n2,"never closed\n3,fine\n', "line 3: a quotation mark opens"),
        ("a.csv", 'id,text\n1,"not closed\n2,fine\n3,"quoted, rightly"\n', "line 2: a quotation mark opens"),
        ("a.csv", 'id,text\n1,"not closed\n2,fine\n3,a screen of 5"\n', "line 2: .* several rows"),
        ("a.csv", 'text\n"not closed\nfine\nof 5"\nsaid "hi" twice\n', "line 2: .* several rows"),
        ("a.tsv", 'id\ttext\n1\t"two\nlines"\n2\t"cut off\n', "line 4: a quotation mark opens"),
        ("a.csv", "id,text,stars\n1,fine,3\n2,Good, but slow,4\n", "line 3: there are too many cells"),
        ("a.csv", "text,\nfine,\nGood, but slow\n", "line 3: there are too many cells"),
        ("a.csv", "1,It was a fine day\n2,Good, but slow\n", "line 2: there are too many cells"),
        ("a.csv", "Good, cheap\nBad, slow\nFine, thanks\n", "--separator ',' or --format lines"),
        ("a.csv", "Meinung\n" + LINES, "--header-row 1 if it does"),
        ("a.csv", "id,title,body\n1,Not what I hoped,It broke on the first day\n", "one of 'title', 'body'$"),
        ("a.csv", "id,stars\n1,5\n", "one of 'id', 'stars'$"),
        ("a.csv", "\n", "is empty"),
        ("a.csv", "text\ncafé\n".encode("cp1252"), "--encoding"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: JSON Lines"),
        ("a.json", '[{"text": "a"}]', "line 1: JSON Lines"),
        ("a.xlsx", CLEAN, "not an xlsx workbook"),
        ("a.xls", CLEAN, "not supported"),
    ],
)
def test_an_unclear_file_is_refused_with_its_cause(write, name, content, message):
    with pytest.raises(ValueError, match=message):
        texts_in(write(content, name))


def test_a_comma_after_a_quoted_line_break_starts_no_row(write):
    assert texts_in(write('id,text\n1,"Good.\nIt cost 1,000"\n', "a.csv")) == ["Good.\nIt cost 1,000"]


def test_options_settle_what_is_unclear(write):
    quotes = write('id,text\n1,"one\n2,two"\n', "a.csv")
    assert texts_in(quotes, quoted=True) == ["one\n2,two"]
    assert texts_in(quotes, quoted=False) == ['"one', 'two"']
    unknown = write("Meinung\nGut\n", "b.csv")
    assert texts_in(unknown, "MEINUNG") == texts_in(unknown, header_row=1) == ["Gut"]
    assert texts_in(unknown, header_row=0) == texts_in(unknown, format="lines") == ["Meinung", "Gut"]
    assert texts_in(write("id:text\n1:a, b\n", "c.csv"), separator=":") == ["a, b"]


def test_names_dates_addresses_and_categories_are_not_taken_for_texts(write):
    row = "Ann Lee,ann@example.org,https://example.org/a-b-c,Mon Jan 05 22:19:45 PDT 2009,Home and garden tools"
    rows = "".join(f"{row},I have had {number} of these\n" for number in range(12))
    assert texts_in(write("who,mail,link,when,shelf,said\n" + rows, "a.csv"))[0] == "I have had 0 of these"


def test_a_repeated_heading_is_chosen_by_position(write):
    path = write("text,text\ngood,bad\n", "a.csv")
    with pytest.raises(ValueError, match=r"one of \[0, 1\]"):
        texts_in(path, "text")
    assert texts_in(path, "1") == ["bad"]


def test_a_value_is_not_taken_for_the_heading_that_was_asked_for(write):
    with pytest.raises(ValueError, match="no column 'comment'"):
        texts_in(write("id,kind,body\n1,comment,good\n2,comment,bad\n", "a.csv"), "comment")


def test_new_columns_never_take_an_old_name():
    assert unused_headings(["valence", "label"], ["Label "]) == ["valence", "predicted_label"]
    assert unused_headings(["label"], ["label", "predicted_label"]) == ["predicted_label_2"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,text,,id\n007,NA\n1,b,c,d,e\n\n", "id,text,,id,,new\n007,NA,,,,-0.5\n1,b,c,d,e,-0.5\n\n"),
        ("\ufeffTitle\r\nid;text\r\n1;é\r\n", "\ufeffTitle\r\nid;text;new\r\n1;é;-0,5\r\n"),
        ("sep=;\ntext;price\na;1.25\n", "sep=;\ntext;price;new\na;1.25;-0.5\n"),
        ("text\tprice\na\t1,25\n", "text\tprice\tnew\na\t1,25\t-0,5\n"),
        ("text\na, b\n\n", 'text,new\n"a, b",-0.5\n,-0.5\n'),
        ("1,It has no header\n2,b\n", "1,It has no header,-0.5\n2,b,-0.5\n"),
        (f"id,text\n1,{'a ' * 99_999}\n", f"id,text,new\n1,{'a ' * 99_999},-0.5\n"),
    ],
    ids=["ragged", "semicolons", "declared", "tabs", "one column", "no header", "long cell"],
)
def test_the_output_keeps_the_inputs_cells_and_dialect(write, content, expected):
    assert extend(write(content, "in.csv"), "out.csv").read_bytes().decode() == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_output_keeps_the_inputs_encoding(write, encoding):
    output = extend(write("id\ttext\n1\tcafé\n".encode(encoding), "in.txt"), encoding=encoding)
    assert output.read_bytes() == "id\ttext\tnew\n1\tcafé\t-0.5\n".encode(encoding)


@reuses_folder
@given(st.lists(st.lists(awkward_text, min_size=2, max_size=2), max_size=4), st.sampled_from(",;\t"))
def test_any_cells_survive_csv(write, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["id", "text"], *rows])
    with extend(write(text.getvalue(), "in.csv"), quoted=True).open(encoding="utf-8", newline="") as file:
        assert [row[:-1] for row in csv.reader(file, delimiter=separator)] == [["id", "text"], *rows]


@settings(reuses_folder, max_examples=25)
@given(st.lists(awkward_text | st.just("a_x000D_"), min_size=1, max_size=4))
def test_any_texts_survive_a_tour_of_the_formats(write, texts):
    path = write("".join(json.dumps({"text": text}) + "\n" for text in texts), "in.jsonl")
    for name in ("a.xlsx", "b.xlsx", "c.tsv.gz", "d.csv"):
        path = extend(path, name, quoted=True)
    assert [
        json.loads(line)["text"] for line in extend(path, "e.jsonl", quoted=True).read_bytes().splitlines()
    ] == texts


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


@reuses_folder
@given(st.lists(st.dictionaries(st.text(max_size=2), json_values, max_size=3), max_size=3), st.booleans())
def test_any_objects_survive_json_lines(write, records, only_ascii):
    records = [{"text": "a"}, *records]
    path = write("".join(json.dumps(record, ensure_ascii=only_ascii) + "\n" for record in records), "in.jsonl")
    assert list(map(json.loads, extend(path).read_bytes().splitlines())) == [old | {"new": -0.5} for old in records]


def test_json_keeps_its_digits_and_half_an_emoji_does_no_harm(write):
    path = write('{"price":1.10,"text":"cut \\ud83d"}\n', "in.jsonl")
    assert extend(path).read_text() == '{"price":1.10,"text":"cut \\ud83d", "new": -0.5}\n'
    assert extend(path, "out.csv").read_text(encoding="utf-8") == "price,text,new\n1.1,cut \ufffd,-0.5\n"


def test_text_stays_text_and_numbers_stay_numbers(write):
    formulas = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\tx", '"=1', "\uff1d1", "\uff0b1", "\uff0dA1", "\uff20a"]
    harmless = ["-2", "+3.5", "-1,234.50", "-1e-05", "-5%", "-$4", "-", "a=1", "#N/A", "007"]
    path = write("".join(json.dumps({"=text": text}) + "\n" for text in formulas + harmless), "in.jsonl")
    for name, separator in (("out.csv", ","), ("out.tsv", "\t")):
        with extend(path, name).open(encoding="utf-8") as file:
            cells = [row[0] for row in csv.reader(file, delimiter=separator)]
        assert cells == [f"'{text}" for text in ["=text", *formulas]] + harmless
    sheet = openpyxl.load_workbook(extend(path, "out.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(x, "s") for x in ["=text", *formulas, *harmless]]
    assert sheet["B2"].value == -0.5
    assert extend(write("id,text\n1,a;=1\n", "in.csv")).read_text().endswith('1,"a;=1",-0.5\n')


def test_a_workbook_keeps_all_but_the_new_cells(tmp_path):
    path = tmp_path / "in.xlsx"
    day = datetime(2024, 1, 5)
    rows = [["March"], [], ["id", "date", "review", "twice"], ["007", day, TEXTS[0], "=2*2"], [], [8, day, TEXTS[1]]]
    book = save_workbook(path, Data=rows, Notes=[["Exported from the shop by Ann"]])
    for reference in ("E4", "G4"):
        book["Data"][reference].fill = PatternFill("solid", "FFFF00")
    chart = BarChart()
    chart.add_data(Reference(book["Data"], 4, 4))
    book["Notes"].add_chart(chart)
    book.save(path)
    edit_sheet(path, rb"<v ?/>|<v></v>", b"<v>4</v>")

    output = extend(path, "out.xlsx")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(output) as new:
        assert [name for name in old.namelist() if old.read(name) != new.read(name)] == ["xl/worksheets/sheet1.xml"]
    values = list(openpyxl.load_workbook(output, read_only=True, data_only=True)["Data"].values)
    assert [row[:5] for row in values[2:4]] == [(*rows[2], "new"), ("007", day, TEXTS[0], 4, -0.5)]
    assert values[5][:5] == (8, day, TEXTS[1], None, -0.5)
    sheet = openpyxl.load_workbook(output)["Data"]
    assert (sheet["D4"].value, sheet["G4"].fill.fill_type) == ("=2*2", "solid")
    assert f'007,2024-01-05,"{TEXTS[0]}",4,-0.5' in extend(path, "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "edits",
    [
        [(rb' r="\w+"', b"")],
        [(rb"<(/?)(?=\w)", rb"<\1x:"), (rb"xmlns=", b"xmlns:x=")],
        [(rb'ref="A1:B2"', b'ref="A1"')],
    ],
    ids=["no references", "prefixed", "wrong size"],
)
def test_other_programs_workbooks_gain_columns(tmp_path, edits):
    path = tmp_path / "in.xlsx"
    save_workbook(path, Data=[["id", "text"], [1, "good"]])
    for edit in edits:
        edit_sheet(path, *edit)
    sheet = openpyxl.load_workbook(extend(path, "out.xlsx")).active
    assert list(sheet.values) == [("id", "text", "new"), (1, "good", -0.5)]


def test_a_workbooks_carriage_returns_survive(tmp_path):
    path = tmp_path / "in.xlsx"
    save_workbook(path, Data=[["text"], ["a & b"]])
    edit_sheet(path, b"a &amp; b", b"a &amp;&#13;b")
    assert texts_in(extend(path, "out.xlsx")) == ["a &\rb"]


def test_several_sheets_of_texts_are_listed(tmp_path):
    path = tmp_path / "in.xlsx"
    save_workbook(path, May=[["text"], ["good"]], June=[["text"], ["bad"]])
    with pytest.raises(ValueError, match="--sheet with one of 'May', 'June'"):
        texts_in(path)
    assert texts_in(path, sheet="june") == ["bad"]


@pytest.mark.parametrize(
    ("module", "limit", "name", "message"),
    [
        (streams, "LONGEST_LINE", "in.csv", "line 1: a line may have up to 2 characters"),
        (table, "MOST_COLUMNS", "in.csv", "over 2 columns"),
        (workbooks, "LARGEST_WORKBOOK_BYTES", "in.xlsx", "the limit for a workbook"),
        (formats, "MOST_SHEET_ROWS", "in.csv", "up to 2 rows"),
    ],
)
def test_input_past_a_limit_is_refused(write, monkeypatch, module, limit, name, message):
    path = extend(write(CLEAN, "clean.csv"), name)
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(ValueError, match=message):
        extend(path, "out.xlsx")


def test_a_cell_too_long_for_xlsx_is_not_cut_short(write):
    with pytest.raises(ValueError, match="row 2 has a cell of over 32,767"):
        extend(write("text\n" + "a" * 40_000, "in.csv"), "out.xlsx")


def test_labels_are_numbers_or_classes():
    assert parse_labels(["5", None, "4,5"], ",", "stars") == [5, None, 4.5]
    assert parse_labels(["happy", None, "0"], ".", "mood") == ["happy", None, "0"]
    with pytest.raises(ValueError, match="stars holds numbers, but also 'five'"):
        parse_labels(["1", "2", "five"], ".", "stars")
    with pytest.raises(ValueError, match="no label"):
        parse_labels([None], ".", "stars")


def test_the_sample_is_bounded_seeded_and_takes_labelled_rows_first():
    examples = [(f"{number:04}", "yes" if number % 100 == 0 else None) for number in range(1000)]
    sample = sample_examples(examples, 1, most_texts=50)
    assert (len(sample), sum(label == "yes" for _, label in sample)) == (50, 10)
    assert sample == sorted(sample) == sample_examples(examples, 1, most_characters=200)
    assert sample != sample_examples(examples, 2, most_texts=50)
    assert sample_examples(examples, 1) == examples


def test_the_sample_favours_neither_early_nor_short_texts():
    examples = [(text, None) for text in ("a", "b" * 9, "c", "d" * 9) for _ in range(250)]
    drawn = Counter(text[0] for seed in range(40) for text, _ in sample_examples(examples, seed, most_characters=500))
    assert list(drawn.values()) == pytest.approx([1000] * 4, rel=0.1)


def test_a_formula_that_was_never_computed_is_no_missing_text(tmp_path):
    rows = [["id", "text", "sum"], [1, "good", "=A2"]]
    save_workbook(tmp_path / "a.xlsx", Data=rows)
    assert texts_in(tmp_path / "a.xlsx") == ["good"]
    save_workbook(tmp_path / "a.xlsx", Data=[*rows, [2, "=B2", 1]])
    with pytest.raises(ValueError, match="row 3: the formula '=B2'"):
        texts_in(tmp_path / "a.xlsx")
