"""The same terms, columns and weights as the real TfidfVectorizer."""

import lzma
import random

import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from corpus import PLAIN_SYLLABLES, SYLLABLES, as_lines, documents
from matrices import assert_close, matrix_and_terms

STOP_WORDS = ["ka", "lo", "ter"]
SHARED_CHOICES = [
    [("--tf log", {"sublinear_tf": True}), ("--tf binary", {"binary": True})],
    [("--idf plain", {"smooth_idf": False}), ("--idf none --idf-offset 0", {"use_idf": False})],
    [("--norm l1", {"norm": "l1"}), ("--norm none", {"norm": None})],
    [("--min-df 2", {"min_df": 2}), ("--min-df 0.02", {"min_df": 0.02})],
    [("--max-df 30", {"max_df": 30}), ("--max-df 25%", {"max_df": 0.25})],
    [("--keep-case", {"lowercase": False})],
]
WORD_CHOICES = [
    [("--ngrams 1-2", {"ngram_range": (1, 2)}), ("--ngrams 2-3", {"ngram_range": (2, 3)})],
    [("--stop-words stop.txt", {"stop_words": STOP_WORDS})],
    [("--token-pattern [a-z]+", {"token_pattern": "[a-z]+"})],
]


def draw_options(rng, choices):
    """Our options and scikit-learn's arguments for the same settings."""
    options, arguments = ["-p", "sklearn"], {}
    for alternatives in choices:
        if rng.random() < 0.45:
            ours, theirs = rng.choice(alternatives)
            options += ours.split()
            arguments |= theirs
    return options, arguments


def untied_feature_count(texts, arguments):
    """A cut between two different totals, since scikit-learn breaks ties arbitrarily."""
    known = CountVectorizer().get_params()
    counter = CountVectorizer(**{k: v for k, v in arguments.items() if k in known})
    totals = counter.fit_transform(texts).sum(axis=0).A1
    return int((totals >= sorted(totals)[len(totals) * 3 // 4]).sum())


@pytest.fixture
def assert_parity(tmp_path, monkeypatch, fit):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_text(as_lines(STOP_WORDS))

    def check(options, arguments, texts, unseen_texts=()):
        peer = TfidfVectorizer(**arguments)
        expected = peer.fit_transform(texts)
        matrix, terms = matrix_and_terms(tmp_path, *options, stdin=as_lines(texts))
        assert terms == list(peer.get_feature_names_out())
        assert matrix.nnz == expected.nnz
        assert_close(matrix, expected)
        if unseen_texts:
            command = ["transform", "--model", fit(as_lines(texts), *options)]
            matrix, columns = matrix_and_terms(tmp_path, *command, stdin=as_lines(unseen_texts))
            assert columns == terms
            assert_close(matrix, peer.transform(unseen_texts))

    return check


def test_the_preset(assert_parity):
    assert_parity(["-p", "sklearn"], {}, documents(1, 3000), documents(2, 300))


@pytest.mark.parametrize("seed", range(40))
def test_word_options(assert_parity, seed):
    options, arguments = draw_options(random.Random(seed), SHARED_CHOICES + WORD_CHOICES)
    texts = documents(seed, 200)
    if seed % 3 == 0:
        arguments["max_features"] = untied_feature_count(texts, arguments)
        options += ["--max-features", arguments["max_features"]]
    assert_parity(options, arguments, texts, documents(seed + 1000, 50) + texts[:5])


@pytest.mark.parametrize("seed", range(10))
def test_character_ngrams(assert_parity, seed):
    rng = random.Random(seed)
    options, arguments = draw_options(rng, SHARED_CHOICES)
    low, high = rng.choice([(1, 2), (2, 4), (3, 3), (4, 6)])
    options += ["--char-ngrams", f"{low}-{high}"]
    arguments |= {"analyzer": "char_wb", "ngram_range": (low, high)}
    texts = documents(seed, 100, SYLLABLES if seed % 2 else PLAIN_SYLLABLES)
    assert_parity(options, arguments, texts, documents(seed + 1000, 30))


@pytest.mark.parametrize("lowercase", [True, False])
@pytest.mark.parametrize("options, arguments", [
    ([], {}),
    (["--token-pattern", r"(?u)\b\w+\b"], {"token_pattern": r"(?u)\b\w+\b"}),
    (["--char-ngrams", "2-3"], {"analyzer": "char_wb", "ngram_range": (2, 3)}),
    (["--char-ngrams", "1-3", "--across-words"], {"analyzer": "char", "ngram_range": (1, 3)}),
], ids=["words", "pattern", "within words", "across words"])
def test_stripped_accents(assert_parity, options, arguments, lowercase):
    pieces = [*"aIİÉΣςйバ한™ﬁ¨½𝐀ệकि  \u0301\u0345\u3000\u00a0", "كَ"]
    rng = random.Random(1)
    texts = ["x" + "".join(rng.choices(pieces, k=rng.randrange(30))) for _ in range(300)]
    assert_parity(["-p", "sklearn", "--strip-accents", *options, *["--keep-case"][lowercase:]],
                  {"strip_accents": "unicode", "lowercase": lowercase, **arguments}, texts)


def test_a_fixed_vocabulary_with_a_term_found_nowhere(assert_parity, tmp_path):
    listed = ["zu", "absent", "ka", "ox", "ban"]
    (tmp_path / "listed.txt").write_text(as_lines(listed))
    options = ["-p", "sklearn", "--vocabulary", "listed.txt"]
    assert_parity(options, {"vocabulary": listed}, documents(5, 300), ["absent ka ka", "other"])


@pytest.mark.parametrize("name", ["logs", "tweets", "news", "japanese"])
def test_real_corpora(assert_parity, outside_data, name):
    packed = (outside_data / "corpora" / f"{name}.txt.xz").read_bytes()
    assert_parity(["-p", "sklearn"], {}, lzma.decompress(packed).decode().split("\n")[:-1])
