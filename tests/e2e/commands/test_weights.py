"""Every formula against a plain statement of it, and the rules that drop terms."""

import itertools
import math
from collections import Counter

import pytest

from command import cells, counts, output, run, text, weights
from corpus import as_lines, plain_documents

DOCUMENTS = [line + " everywhere" if line.strip() else line for line in plain_documents(3, 40)]
LOGS = {"10": math.log10, "2": math.log2, "e": math.log}
TFS = ["relative", "count", "log", "binary", "augmented", "bm25"]
IDFS = ["plain", "smooth", "probabilistic", "bm25", "none"]


def expected_rows(tf, idf, base, norm, count_blank=False, offset=0, k1=1.2, b=0.75):
    log = LOGS[base]
    bags = [Counter(line.split()) for line in DOCUMENTS]
    n = len(bags) if count_blank else sum(map(bool, bags))
    dfs = Counter(term for bag in bags for term in bag)
    mean_length = sum(bag.total() for bag in bags) / n

    def weight(term, bag):
        c, df, length = bag[term], dfs[term], bag.total()
        return {
            "relative": c / length, "count": c, "log": 1 + log(c), "binary": 1,
            "augmented": 0.5 + 0.5 * c / max(bag.values()),
            "bm25": c / (c + k1 * (1 - b + b * length / mean_length)),
        }[tf] * (offset + {
            "plain": log(n / df), "smooth": log((1 + n) / (1 + df)), "none": 1,
            "probabilistic": log(max(1, (n - df) / df)),
            "bm25": log(1 + (n - df + 0.5) / (df + 0.5)),
        }[idf])

    def row(bag):
        raw = [weight(term, bag) for term in bag]
        size = {"none": 1, "l1": sum(map(abs, raw)), "l2": math.hypot(*raw)}[norm] or 1
        return pytest.approx({term: w / size for term, w in zip(bag, raw)}, rel=0, abs=1e-12)

    return {str(number): row(bag) for number, bag in enumerate(bags, 1) if bag}


@pytest.mark.parametrize("tf, idf", itertools.product(TFS, IDFS))
def test_each_formula(tf, idf):
    for base, norm in itertools.product(LOGS, ["none", "l1", "l2"]):
        options = ["--tf", tf, "--idf", idf, "--log-base", base, "--norm", norm]
        assert weights(*options, stdin=as_lines(DOCUMENTS)) == expected_rows(tf, idf, base, norm)


@pytest.mark.parametrize("options, formula", [
    ("", ("relative", "plain", "10", "none")),
    ("-p sklearn", ("count", "smooth", "e", "l2", True, 1)),
    ("-p gensim", ("count", "plain", "2", "l2", True)),
    ("-p spark", ("count", "smooth", "e", "none", True)),
    ("-p bm25", ("bm25", "bm25", "e", "none")),
    ("-p bm25 --k1 2 --b 0.5", ("bm25", "bm25", "e", "none", False, 0, 2, 0.5)),
    ("--idf plain -p sklearn --tf log", ("log", "plain", "e", "l2", True, 1)),
])
def test_presets_and_their_overrides(options, formula):
    rows = weights(*options.split(), "-t", "words", stdin=as_lines(DOCUMENTS))
    assert rows == expected_rows(*formula)


TREES = "oak oak oak oak yew\nelm yew\nelm yew ash\nyew\n"


@pytest.mark.parametrize("options, kept", [
    ("--min-df 2", "elm yew"),
    ("--max-df 1", "ash oak"),
    ("--max-df 1.0", "ash elm oak yew"),
    ("--max-df 50%", "ash elm oak"),
    ("--min-df 0.3", "elm yew"),
    ("--max-features 1", "oak"),
    ("--max-features 2 --min-df 2", "elm yew"),
    ("--terms oak,elm --min-df 2", "elm"),
])
def test_limits_keep_these_terms(options, kept):
    rows = counts(*options.split(), stdin=TREES)
    assert sorted({term for row in rows.values() for term in row}) == kept.split()


def test_binary_tf_ranks_features_by_df():
    rows = weights("--tf", "binary", "--max-features", 1, stdin=TREES)
    assert list(rows["1"]) == ["yew"]


@pytest.mark.parametrize("preset", ["textbook", "sklearn", "bm25"])
def test_terms_are_dropped_before_tf_and_the_norm(preset):
    without_rare_terms = "yew\nelm yew\nelm yew\nyew\n"
    pruned = output("-p", preset, "--min-df", 2, stdin=TREES)
    assert pruned == output("-p", preset, stdin=without_rare_terms)


def test_top_is_chosen_after_the_norm():
    whole = weights("-p", "sklearn", stdin=TREES)
    assert weights("-p", "sklearn", "-k", 1, stdin=TREES)["3"] == {"ash": whole["3"]["ash"]}


def test_a_row_of_zeros_stays_zero():
    assert text("--norm", "l2", stdin="oak\noak\n") == "1\toak\t0\n2\toak\t0\n"


def test_ngrams_bridge_stop_words():
    rows = counts("--ngrams", "1-2", "--stop-words", "english", stdin="bark of the oak\n")
    assert list(rows["1"]) == ["bark", "bark oak", "oak"]


def test_a_warning_names_the_rule_that_left_no_term():
    done = run("--min-df", 9, stdin=TREES)
    assert (done.returncode, done.stdout) == (0, b"")
    assert "--min-df" in done.stderr


def test_df_limits_apply_to_a_vocabulary(tmp_path):
    (tmp_path / "listed").write_text("oak\nelm\n")
    rows = counts("--vocabulary", tmp_path / "listed", "--min-df", 2, stdin=TREES)
    assert rows == {"2": {"elm": 1}, "3": {"elm": 1}}


@pytest.mark.parametrize("option, idf, expected", [
    ("--terms-file", "smooth", 0),
    ("--vocabulary", "smooth", math.log10(5) + 1),
    ("--vocabulary", "plain", 0),
])
def test_the_idf_of_a_listed_term_found_nowhere(tmp_path, option, idf, expected):
    listed, written = tmp_path / "listed", tmp_path / "written"
    listed.write_text("pine\noak\n")
    output(option, listed, "--idf", idf, "--idf-offset", 1, "--vocabulary-out", written,
           stdin=TREES)
    term, df, total, printed = cells(written.read_text())[0]
    assert (term, df, total) == ("pine", "0", "0")
    assert float(printed) == pytest.approx(expected, rel=1e-5)
