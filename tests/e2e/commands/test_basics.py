"""The main job on small inputs whose answers can be worked out by hand."""

import gzip
import json
from math import log10

import pytest

from command import RAW_COUNTS, REPOSITORY, counts, failure, output, run, text, weights
from optional import needs_stemmer
from memory import stats_of

FRUIT = REPOSITORY / "docs/samples/fruit.txt"


def test_the_reference_example_to_the_last_digit():
    printed = text("--terms", "リンゴ,ゴリラ,ラッパ", "-O", "dense", "--precision", "full", FRUIT)
    assert printed.splitlines() == [
        "doc\tリンゴ\tゴリラ\tラッパ",
        "1\t0.17609125905568124\t0\t0",
        "2\t0.08804562952784062\t0.08804562952784062\t0",
        "3\t0\t0.08804562952784062\t0.23856062735983122",
    ]


def test_rows_come_in_order_of_first_appearance_with_zero_weights():
    assert text(stdin="west wind west\nwind\n") == "1\twest\t0.200687\n1\twind\t0\n2\twind\t0\n"


@pytest.mark.parametrize("options, third_line, documents", [
    ([], " ", 2), (["--count-blank"], " ", 3), ([], "...", 3),
])
def test_which_lines_count_in_n(options, third_line, documents):
    rows = weights(*options, stdin=f"oak\nelm\n{third_line}\n")
    assert rows["1"] == pytest.approx({"oak": log10(documents)})


def test_ids_are_line_numbers_whatever_the_line_ends():
    assert counts(stdin="\ufeffoak\r\n\r\n \r\nelm") == {"1": {"oak": 1}, "4": {"elm": 1}}


def test_numbers_run_on_across_files_and_stdin(tmp_path):
    (tmp_path / "a").write_text("oak\n\nelm")
    (tmp_path / "b").write_text("yew\n")
    assert counts(tmp_path / "a", "-", tmp_path / "b", stdin="ash\n") == {
        "1": {"oak": 1}, "3": {"elm": 1}, "4": {"ash": 1}, "5": {"yew": 1},
    }


def test_empty_input_gives_no_rows():
    assert output() == b""


def test_listed_terms_overlap_each_other_but_not_themselves():
    rows = counts("--terms", "大学,学生,oo", stdin="大学生 ooo\n")
    assert rows == {"1": {"大学": 1, "学生": 1, "oo": 1}}


def test_a_listed_term_found_nowhere_keeps_its_column(tmp_path):
    (tmp_path / "terms").write_text("yew\noak\n")
    printed = text("--terms-file", tmp_path / "terms", "-O", "dense", stdin="oak\nelm\n")
    assert printed == "doc\tyew\toak\n1\t0\t0.30103\n2\t0\t0\n"


@pytest.mark.parametrize("options, line, terms", [
    ([], "ゴリラとiPad", "ゴリラ と ipad"),
    ([], "ﾊﾞｽ ＵＳＢ RE\u0301SUMÉ İNCİ", "バス usb résumé inci"),
    ([], "it’s 'x' a\1b नमस्ते", "it's x a b नमस्ते"),
    (["-t", "sklearn"], "İnci I won't ΝΑΟΣ v_2", "nci won ναος v_2"),
    (["-t", "tweets"], "#Dawn &amp; 🌅 https://t.co/x1", "#dawn 🌅"),
    (["-t", "logs"], "from 192.0.2.7 code 31", "from <ip> code <num>"),
    pytest.param(["--stem", "english", "--stop-words", "english"], "the jumping", "jump",
                 marks=needs_stemmer),
])
def test_term_options_reach_the_tokenizer(options, line, terms):
    assert list(counts(*options, stdin=line)["1"]) == terms.split()


@pytest.mark.parametrize("name, content", [
    ("in.JSONL", b'{"id":"a","text":"oak"}\n{"id":"b","text":"elm"}\n'),
    ("in.csv", b'id;Text\r\na;"oak"\r\nb;elm\r\n'),
    ("in.tsv.gz", gzip.compress(b"id\ttext\na\toak\nb\telm\n")),
], ids=["json", "csv", "compressed"])
def test_the_extension_chooses_the_format(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert counts("--id", "id", tmp_path / name) == {"a": {"oak": 1}, "b": {"elm": 1}}


def test_an_invalid_byte_is_reported_and_separates_words():
    done = run(*RAW_COUNTS, stdin=b"oak\nna\xefve\n")
    assert (done.returncode, done.stdout) == (0, b"1\toak\t1\n2\tna\t1\n2\tve\t1\n")
    assert "stdin:2:" in done.stderr and "--encoding" in done.stderr


def test_an_invalid_byte_fails_a_strict_run():
    assert "stdin:2:" in failure("--strict", stdin=b"oak\nna\xefve\n")


def test_top_terms_are_heaviest_first_with_ties_in_byte_order():
    assert text("-k", 2, *RAW_COUNTS, stdin="oak yew elm yew\n") == "1\tyew\t2\n1\telm\t1\n"


def test_jsonl_has_a_line_for_a_blank_document():
    lines = text("-O", "jsonl", *RAW_COUNTS, stdin="oak oak\n\n").splitlines()
    assert [json.loads(line) for line in lines] == [
        {"doc": 1, "weights": {"oak": 2}}, {"doc": 2, "weights": {}},
    ]


def test_csv_keeps_a_formula_as_text():
    printed = text("-t", "whitespace", "-O", "csv", *RAW_COUNTS, stdin="=A1 x,y\n")
    assert printed == 'doc,term,weight\n1,\'=A1,1\n1,"x,y",1\n'


def test_stats_go_to_stderr_and_count_the_weights():
    done = run("--stats", stdin="oak elm\noak\n")
    assert done.stdout == output(stdin="oak elm\noak\n")
    assert "weights: 3" in done.stderr and "serial share:" in done.stderr


def test_stages_share_the_cpu_time_when_threads_outnumber_cores(many_terms):
    stats = stats_of(many_terms, "-j", 128)
    in_stages = sum(seconds for name, seconds in stats.items() if name.startswith("stage "))
    assert in_stages <= stats["cpu time"] + 0.01
    assert 0 < stats["serial share"] <= 100


def test_stats_count_a_lone_decoder_as_serial(tmp_path):
    packed = tmp_path / "trees.gz"
    packed.write_bytes(gzip.compress(b"oak elm\n"))
    assert "stage decompress (serial):" in run("--stats", packed).stderr
    assert "stage decompress (serial):" not in run("--stats", "-j2", packed, packed).stderr


def test_a_column_named_by_a_number_is_found_under_a_title():
    table = "Survey,Monday\nid,2024\n1,good\n2,bad\n"
    done = run("-f", "csv", "--field", "2024", "--idf", "none", stdin=table)
    assert done.stdout == b"1\tgood\t1\n2\tbad\t1\n"
