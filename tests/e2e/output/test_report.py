"""HTML reports, as a browser shows them."""

import itertools
import json
import re
import shlex

import pytest

from browser import CHROMIUM, started_browser
from command import REPOSITORY, cells, failure, output, text
from memory import MIB, stats_of, within_budget
from optional import needs_mecab

SAMPLES = REPOSITORY / "docs/samples"
KEYWORDS = "keywords --group-by product --stop-words english -k 2 tickets.csv"
PHONE = 360

# Each kind of report, on `new.jsonl` and the files that the fixture `hostile` puts beside it.
KINDS = {
    "rows": "-t whitespace -k 50 --id name --show name new.jsonl",
    "transform": "transform --model model -k 50 new.jsonl",
    "groups": "keywords -t whitespace --group-by name -k 50 new.jsonl",
    "windows": "keywords -t whitespace --every 1d -k 50 new.jsonl",
    "patterns": "patterns --show text new.jsonl",
    "diff": "diff old.jsonl new.jsonl",
    "rare": "rare --id name new.jsonl",
    "search": "search --queries queries.txt --show name new.jsonl",
    "similar": "similar --min-score 0 --id name --show name new.jsonl",
    "dedupe": "dedupe --id name new.jsonl",
    "cluster": "cluster -t whitespace --clusters 3 new.jsonl",
    "vocab": "vocab --model model",
}
SCRIPT = "<script>document.title='run'</script>"
HOSTILE = [
    SCRIPT,
    "\"'><img/src=absent.png/onerror=document.title='run'>",
    "</title></style></svg></table><style>*{display:none}</style><!--",
    "&lt;b&gt; {} {0} ]]>",
    "\x00\x1b[2J\x85\u202egnp.exe\u2066",
    "w" * 400,
    "e" + "\u0301" * 200,
]
OUR_ELEMENTS = set("""html head meta title style body header h1 h2 p dl dt dd main div input output
    section table thead tbody tr th td bdi mark figure figcaption span svg a rect path text
    script b br details summary pre h3""".split())


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if CHROMIUM is None:
        pytest.skip("chromium is not on the PATH")
    with started_browser(tmp_path_factory.mktemp("profile")) as started:
        yield started


@pytest.fixture
def show(browser, tmp_path):
    """Opens the report of a command line, and returns its path."""
    numbers = itertools.count()

    def show_report(line, cwd=SAMPLES, stdin="", **view):
        path = tmp_path / f"{next(numbers)}.html"
        output(*shlex.split(line), "-o", path, cwd=cwd, stdin=stdin)
        browser.open(path, **view)
        return path

    return show_report


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    records = [{"name": piece, "time": f"2026-03-0{day}", "text": f"oak {piece}"}
               for day, piece in enumerate(HOSTILE, 1)]
    (folder / "new.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (folder / "old.jsonl").write_text('{"text":"elm"}\n')
    (folder / "queries.txt").write_text(f"oak {SCRIPT}\n")
    output("fit", "-t", "whitespace", "new.jsonl", "-o", "model", cwd=folder)
    return folder


def facts(browser):
    return dict(browser.each("dt", "[e.textContent, e.nextElementSibling.textContent]"))


def bar_lengths(browser, selector="rect"):
    return browser.each(selector, "e.getBoundingClientRect().width")


@pytest.mark.parametrize("kind", KINDS)
def test_hostile_text_stays_text_and_fits_a_phone(browser, show, hostile, kind):
    path = show(KINDS[kind], cwd=hostile, width=PHONE)
    assert browser.requests() == [path.as_uri()] and browser.complaints() == []
    elements = browser.value("[...document.querySelectorAll('*')].map(e => e.localName)")
    assert set(elements) <= OUR_ELEMENTS
    assert elements.count("script") == elements.count("style") == 1
    shown = browser.value("document.querySelector('main').innerText")
    assert "<script>" in shown
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\u2066]", path.read_text("utf-8"))
    assert browser.value("document.documentElement.scrollWidth") <= PHONE


def test_so_do_the_names_of_files_and_fields(browser, show, tmp_path):
    name = "\"'><img src=absent.png>"
    (tmp_path / f"{name}.jsonl").write_text(json.dumps({"text": "oak", name: "elm"}) + "\n")
    line = shlex.join(["rare", "--show", name, f"{name}.jsonl"])
    show(line, cwd=tmp_path)
    assert browser.value("document.title").endswith(f"{name}.jsonl")
    assert browser.each("th")[-1] == browser.each("td.name", "e.dataset.label")[0] == name
    assert shlex.split(facts(browser)["Command"]) == ["tfidf", *shlex.split(line)]


def test_the_policy_would_stop_a_script_that_got_in(browser, show):
    path = show(KEYWORDS)
    path.write_text(path.read_text("utf-8").replace("<main>", "<main>" + SCRIPT), "utf-8")
    browser.open(path)
    assert browser.value("document.title") != "run" and browser.complaints()


def test_it_states_the_command_the_input_and_the_formula(browser, show):
    show(KEYWORDS + " -j 1")
    stated = facts(browser)
    assert stated["Command"] == f"tfidf {KEYWORDS}"
    assert stated["Input"] == "tickets.csv (15 records)"
    assert "G²" in stated["Formula"] and "Left out" not in stated
    show("-p sklearn -k 1", stdin="oak\nelm\n")
    assert facts(browser)["Input"] == "stdin (2 documents)"
    assert "c × (ln((1 + N) / (1 + df)) + 1)" in facts(browser)["Formula"]
    show("similar --to suppliers.txt invoices.txt")
    assert facts(browser)["Input"] == "invoices.txt, suppliers.txt (7 documents)"


@pytest.mark.parametrize("line, names", [
    ("rare --stop-words ~/b/stop ~/a/app.log", ["--stop-words stop app.log"]),
    ("patterns ~/a/app.log ~/b/stop", [">app.log:1<", ">stop:1<"]),
    ("diff ~/a/app.log ~/b/app.log", ["diff a/app.log b/app.log", "a/app.log, b/app.log"]),
    ("search disk ~/a/app.log ~/b/app.log", ["search disk a/app.log", ">a/app.log:1<"]),
    ("similar --min-score 0 --idf none ~/a/app.log --to ~/b/app.log", ["--to b/app.log"]),
    ("similar --min-score 0 --idf none -f files ~/a ~/b", [">a/app.log<", ">b/app.log<"]),
    ("-k 1 -f files ~/b/", [">b/app.log<", ">b/stop<"]),
    ("vocab --model ~/b/../m", ["--model m<"]),
])
def test_it_names_files_without_saying_where_they_lie(tmp_path, line, names):
    home = tmp_path / "private"
    for name, line_of_file in ("a/app.log", "disk full"), ("b/app.log", "no disk"), ("b/stop", "a"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(f"{line_of_file}\n")
    output("fit", home / "a/app.log", "-o", home / "m")
    page = text(*(word.replace("~", str(home)) for word in line.split()), "-q", "-O", "html")
    assert "private" not in page
    assert [name for name in names if name not in page] == []


@pytest.mark.parametrize("kind", ["transform", "rare", "similar", "vocab"])
def test_the_input_is_counted_whole(hostile, kind):
    page = text(*KINDS[kind].split(), "-O", "html", cwd=hostile)
    assert re.search(r"\((\d+) (documents|lines)\)", page)[1] == str(len(HOSTILE))


def test_keywords_have_bars_in_proportion_even_without_scripts(browser, show):
    show(KEYWORDS, scripts=False)
    rows = cells(text(*KEYWORDS.split(), cwd=SAMPLES))
    assert browser.each("h2") == ["app", "router", "billing"]
    assert browser.each(".note") == ["5 records, against 10 in the rest"] * 3
    assert browser.each("td.name summary") == [row[1] for row in rows]
    first, second, *_ = bar_lengths(browser)
    assert second / first == pytest.approx(float(rows[1][2]) / float(rows[0][2]), abs=0.01)
    assert browser.each("input") == []


def test_windows_make_a_heat_map(browser, show):
    show("keywords -f twitter --every 1d --stop-words english -k 1 tweets.jsonl")
    assert browser.each(".heat text") == ["2026-03-02", "2026-03-03", "2026-03-04"]
    assert browser.each(".heat .line span") == ["ferry", "market", "#festival"]


def test_the_heat_map_has_a_terms_share_in_windows_that_do_not_list_it(browser, show):
    days = {1: ["oak", "elm", "elm", "elm"], 2: ["oak", "oak"], 3: ["oak yew", "yew"], 4: ["fir"]}
    show("keywords -f csv --every 1d --against past -k 1", stdin="time,text\n" + "".join(
        f"2026-03-0{day},{line}\n" for day in days for line in days[day]))
    assert browser.each(".heat .line span") == ["oak", "yew", "fir"]
    first_line = "document.querySelector('.heat .line').querySelectorAll('title')"
    assert browser.value(f"[...{first_line}].map(e => e.textContent)") == [
        "2026-03-01T00:00:00Z: 25%, 1 of 4", "2026-03-02T00:00:00Z: 100%, 2 of 2",
        "2026-03-03T00:00:00Z: 50%, 1 of 2"]


def test_a_keyword_opens_to_a_few_of_its_records(browser, show):
    lines = ["a,Lost bag at Oslo"] * 5 + ["a,the bag is wet", "a,no bag tag", "b,fine crew"]
    show("keywords -f csv --group-by kind -k 1", stdin="\n".join(["kind,text", *lines]),
         width=PHONE)
    assert "Oslo" not in browser.value("document.querySelector('main').innerText")
    browser.value("document.querySelector('summary').click()")
    assert "Oslo" in browser.value("document.querySelector('main').innerText")
    assert set(browser.each("#g0 details p")) == {line[2:] for line in lines[:-1]}
    assert browser.each("#g0 mark") == ["bag"] * 3
    assert browser.each("#g0", "e.scrollWidth <= e.clientWidth") == [True]


def test_diff_has_a_section_for_each_change(browser, show, tmp_path):
    steady = "disk is mounted\nuser came in\n" * 20
    (tmp_path / "old").write_text(steady + "cache was missed\n" * 20 + "backup began\n" * 50)
    (tmp_path / "new").write_text(steady + "cache was missed\n" * 200)
    show("diff old new", cwd=tmp_path)
    assert browser.each("h2") == ["more", "gone"]
    assert browser.each("td.number") == ["20", "200", "50", "0"]


def test_a_log_has_a_timeline_and_kinds_that_open_to_their_values(browser, show):
    log = "".join(f"2026-03-02 14:0{minute}:00 INFO job {minute % 2} done\n" for minute in range(3))
    show("patterns", stdin=log + "2026-03-02 14:09:00 ERROR disk 3 is full\n", scripts=False)
    assert browser.each(".timeline b") == browser.each("td.level") == ["error", "info"]
    assert browser.each("summary") == ["ERROR disk 3 is full", "INFO job <*> done"]
    browser.value("document.querySelectorAll('details')[1].open = true")
    assert browser.each(".variables p") == ["20", "11"]
    errors, others = browser.each(".timeline path", "e.getBoundingClientRect().left")
    assert errors > others


def test_clusters_show_their_sizes(browser, show):
    show("cluster --clusters 2 -k 1", stdin="Oak tree\noak leaf\noak\nold oak\ncod\ncod fish\n",
         width=PHONE)
    larger, smaller = bar_lengths(browser)
    assert smaller / larger == pytest.approx(0.5, abs=0.01)
    assert browser.each("mark") == ["oak", "cod"]


@pytest.mark.parametrize("width", [800, 1000])
def test_clusters_of_tweets_fit_a_small_window(browser, show, width):
    tweet = {"id": "505874903094939648", "text": "the north bridge is closed until late on Friday"}
    show("cluster -f twitter --clusters 1", stdin=json.dumps(tweet), width=width)
    assert browser.each("section", "e.scrollWidth - e.clientWidth") == [0]


@pytest.mark.parametrize("line, marked", [
    ("search 'OAK fir'", ["Oak", "oak"]),
    ("-k 1", ["Oak", "oaks", "oak"]),
    ("rare -k 1", ["oaks"]),
    ("similar -k 1 --min-score 0.3", ["oak and elm", "and elm", "Oak and elm"]),
])
def test_the_words_that_earned_the_score_are_marked(browser, show, line, marked):
    show(line, stdin="Oak and elm\noaks and elm\noak and elm\n")
    assert browser.each("mark") == marked


def test_so_is_what_varies_in_a_pattern(browser, show):
    show("patterns", stdin="order 17 took 3 ms\norder 18 took 4 ms\n")
    assert browser.each("mark") == ["<*>", "<*>"]


def test_japanese_is_marked_and_set_as_japanese(browser, show):
    show("search 図書館", stdin="雨の日は図書館で読む\n海へ行く\n")
    assert browser.each("td :lang(ja) mark") == ["図書館"]


def test_the_filter_keeps_the_rows_with_every_word(browser, show):
    show(KEYWORDS)
    browser.type("input", "ＷｉFi")
    assert (browser.each("h2"), browser.each("summary")) == (["router"], ["wifi"])
    assert browser.each("output") == ["1 of 6 rows"]
    browser.type("input", "billing charge")
    assert browser.each("summary") == ["charged"]
    browser.type("input", " ")
    assert len(browser.each("td.name")) == 6 and browser.complaints() == []


def test_dark_mode_swaps_ink_and_page(browser, show):
    def brightness(name):
        colour = browser.value(f"getComputedStyle(document.body).{name}")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    path = show(KEYWORDS)
    assert brightness("color") < 60 and brightness("backgroundColor") > 200
    browser.open(path, scheme="dark")
    assert brightness("color") > 200 and brightness("backgroundColor") < 60


def test_it_says_what_it_left_out(browser, show):
    lines = "".join(f"w{number}\n" for number in range(2500))
    show("dedupe", stdin=lines + "w2499\n")
    assert "top 2,000 of the 2,500" in facts(browser)["Left out"]
    texts = browser.each("td.text")
    assert len(texts) == 2000 and texts[:2] == ["w2499", "w0"]
    show("-k 1", stdin=lines)
    assert "first 400 of the 2,500 documents" in facts(browser)["Left out"]
    assert browser.each("td.name") == lines.split()[:400]
    show("search oak", stdin="elm " * 2000 + "oak\n")
    assert "long text" in facts(browser)["Left out"] and browser.each("mark") == ["oak"]


def test_an_empty_answer_is_still_a_page(browser, show):
    show("diff today.log today.log")
    assert browser.each("main > p") == ["No kind of line has changed."]
    show("search nowhere today.log")
    assert browser.each("main p") == ["There is nothing to list."] and browser.complaints() == []


@pytest.mark.parametrize("args", [["-k", 3], ["rare"]])
def test_the_bytes_depend_on_neither_threads_nor_memory_nor_the_name(many_terms, tmp_path, args):
    output(*args, many_terms, "-j", 4, "-S", "64M", "-o", tmp_path / "page.HTM")
    assert output(*args, many_terms, "-j", 1, "-O", "html") == (tmp_path / "page.HTM").read_bytes()


def test_a_full_report_of_long_texts_keeps_to_the_budget(tmp_path):
    field = "\U00020000" * 1100
    records = (f'{{"text":"w{number}","a":"{field}"}}\n' for number in range(2000))
    (tmp_path / "long.jsonl").write_text("".join(records), "utf-8")
    within_budget(64, "dedupe", "--show", ",".join("a" * 8), tmp_path / "long.jsonl", "-O", "html")


@needs_mecab
def test_marking_shares_mecabs_dictionary():
    kanji = [chr(code) for code in range(0x4E00, 0x9FA0)]
    lines = "".join("の".join(kanji[start::300]) + "\n" for start in range(300))
    rows, page = (stats_of("-k", 1, "--segmenter", "mecab", "-O", name, stdin=lines)["peak memory"]
                  for name in ("tsv", "html"))
    assert page - rows < 16 * MIB


@pytest.mark.parametrize("line, remedy", [
    ("-o page.html", "-k"),
    ("transform --model absent -O html", "-k"),
    ("diff --follow old - -O html", "--follow"),
    ("patterns --assignments page.html", ".tsv"),
])
def test_what_cannot_be_a_report_is_a_usage_error(tmp_path, line, remedy):
    assert remedy in failure(*line.split(), status=2, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []
