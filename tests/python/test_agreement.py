"""Random arguments and text give scikit-learn's matrices, or its errors."""

import random
import re
import sys
import unicodedata

import numpy as np
import pytest
from alike import DOCUMENTS, assert_alike, assert_same_matrix, both, many_documents
from sklearn.feature_extraction import text as sklearn_text

import tfidf
from tfidf._analysis import native_rules

pytestmark = pytest.mark.filterwarnings("ignore")

PIECES = [
    "the", "The", "oak", "OAK", "elm", "a", "I", "x_1", "42", "3.14", "don't", "e-mail", "café",
    "cafe\u0301", "İstanbul", "ΟΔΟΣ", "Σ", "ß", "ǅ", "ﬁne", "™", "½", "²", "٣", "Ａ", "東京", "が",
    "한글", "हिन्दी", "👍🏽", "\u200d", "\u00ad", "\0", "\x1c", "\x85", "\u180e", "\ud83d", "\udc00",
    "\U0010ffff", "\U00011f04", "\U0001e030", "\u1c89", "\ua7cb", "\u0295", "\ua7f2",
]
SPACES = [" ", " ", " ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", "\u3000", ", ", ""]
NATIVE_PATTERNS = [r"(?u)\b\w+\b", r"\S+", r"[a-z]{2,}", r"\w+(?:'\w+)?|\d", r"[^\W\d_]+",
                   r"[\w\-#]+?\b", r"\s\S"]
PYTHON_PATTERNS = [r"\w*", r"(\w)\w", r".{2}", r"^\w+", r"\w+$", r"\w{,2}e", r"(?i)[A-Z]+",
                   r"[[:alpha:]]+", r"\w+\Z", r"\b", r"(?:a|\w*)+", r"[^]a]+", r"\v|\u0041"]


def random_documents(generator):
    def piece():
        if generator.random() < 0.05:
            return chr(generator.randrange(generator.choice([0x300, 0x3000, 0x20000])))
        return generator.choice(PIECES)

    return ["".join(piece() + generator.choice(SPACES) for _ in range(generator.randrange(12)))
            for _ in range(generator.randrange(1, 14))] + [generator.choice(SPACES)]


def random_arguments(generator, name):
    choices = {
        "lowercase": [False], "strip_accents": ["unicode", "unicode", "ascii", str.title],
        "analyzer": ["char", "char_wb", "char", "char_wb", str.split],
        "ngram_range": [(1, 2), (2, 3), (3, 3), (1, 17), (0, 1)],
        "token_pattern": NATIVE_PATTERNS * 3 + PYTHON_PATTERNS,
        "stop_words": ["english", ["The", "oak", "", "TM"], ["café", "οδος", "\ua7cb"]],
        "binary": [True], "dtype": [np.float32, np.float64, np.int32, np.int64],
    }
    rare = {"tokenizer": [lambda text: text.split(" ")],
            "preprocessor": [str.upper, str.strip, lambda text: text[3:]]}
    if name == "HashingVectorizer":
        choices |= {"n_features": [1, 7, 64], "norm": ["l1", None], "alternate_sign": [False]}
    else:
        choices |= {"min_df": [2, 0.2], "max_df": [3, 0.7], "max_features": [1, 5, 20]}
        rare["vocabulary"] = [["oak", "", "the", "e", "\ud83d"], {"elm": 1, "é": 0}]
    if name == "TfidfVectorizer":
        choices |= {"norm": ["l1", None], "use_idf": [False], "smooth_idf": [False],
                    "sublinear_tf": [True]}
    return {argument: generator.choice(values)
            for share, table in ((0.3, choices), (0.08, rare))
            for argument, values in table.items() if generator.random() < share}


def outcome(method, documents):
    try:
        return method(documents)
    except ValueError as error:
        return error


@pytest.mark.parametrize("name", ["CountVectorizer", "TfidfVectorizer", "HashingVectorizer"])
@pytest.mark.parametrize("seed", range(4))
def test_random_arguments_and_text(name, seed):
    generator = random.Random(f"{name}{seed}")
    compared = 0
    for _ in range(100):
        arguments = random_arguments(generator, name)
        ours, theirs = both(name, **arguments)
        for method in ("fit_transform", "transform"):
            documents = random_documents(generator)
            print(arguments, ascii(documents))
            got, expected = (outcome(getattr(one, method), documents) for one in (ours, theirs))
            if isinstance(expected, Exception):
                assert isinstance(got, type(expected))
                assert isinstance(got, UnicodeError) or str(got) == str(expected)
                break
            assert_same_matrix(got, expected)
            compared += 1
        else:
            for attribute in ("vocabulary_", "stop_words_", "fixed_vocabulary_"):
                assert getattr(ours, attribute, None) == getattr(theirs, attribute, None)
    assert compared > 80


@pytest.mark.parametrize("arguments", [
    {}, {"strip_accents": "unicode"}, {"token_pattern": r"\w+|\s\d"}, {"analyzer": "char"}])
def test_characters_of_every_block(arguments):
    """Python, ICU and PCRE2 each have their own version of Unicode."""
    codes = [code for code in range(0x80, 0x32000, 13) if unicodedata.category(chr(code)) != "Co"]
    documents = [f"a{chr(code)}Σ {chr(code)}1" for code in codes + [sys.maxunicode]]
    assert_alike("CountVectorizer", documents, later=documents[::50], **arguments)


@pytest.mark.parametrize("arguments", [
    {}, {"analyzer": "char", "ngram_range": (2, 4)}, {"analyzer": "char_wb"},
    {"strip_accents": "unicode", "stop_words": "english", "ngram_range": (1, 3)},
    *({"token_pattern": pattern} for pattern in NATIVE_PATTERNS)])
def test_common_arguments_need_no_python(arguments):
    assert native_rules(tfidf.TfidfVectorizer(**arguments)) is not None


@pytest.mark.parametrize("lowercase", [True, False])
def test_every_character_is_stripped_to_ascii(lowercase):
    characters = "".join(chr(code) for code in range(sys.maxunicode + 1)
                         if unicodedata.category(chr(code)) not in ("Cn", "Co", "Cs"))
    documents = [f"aΣ{characters[at:at + 37]}Z" for at in range(0, len(characters), 37)]
    assert_alike("CountVectorizer", documents + ["㎯" * 500], later=documents[::50], analyzer="char",
                 ngram_range=(1, 2), strip_accents="ascii", lowercase=lowercase)


@pytest.mark.parametrize("arguments", [
    {"strip_accents": "ascii"}, {"strip_accents": str.title}, {"preprocessor": str.upper}])
def test_preprocessed_text_is_cut_natively(arguments):
    ours, _ = assert_alike("TfidfVectorizer", many_documents(5000), **arguments)
    assert native_rules(ours, preprocessed=True) is not None


def test_a_document_that_the_preprocessor_empties_still_counts():
    def idf(documents, **arguments):
        return tfidf.TfidfVectorizer(preset="textbook", **arguments).fit(documents).idf_.tolist()

    without_pines = idf(["oak", "pine", " "], preprocessor=lambda text: text.replace("pine", ""))
    assert without_pines == idf(["oak", "?", " "]) != idf(["oak", " ", " "])


def test_partial_fit_goes_on_from_terms_that_python_made():
    ours = tfidf.CountVectorizer(preprocessor=str.upper, tokenizer=str.split, token_pattern=None)
    ours.partial_fit(["oak elm"]).set_params(tokenizer=None, token_pattern=r"\S+")
    assert ours.partial_fit(["ash oak"]).vocabulary_ == {"ASH": 0, "ELM": 1, "OAK": 2}


@pytest.mark.parametrize("pattern", PYTHON_PATTERNS)
def test_patterns_that_pcre2_may_read_differently(pattern):
    ours, _ = assert_alike("CountVectorizer", DOCUMENTS + ["a\rb\vA :] e"], token_pattern=pattern)
    assert native_rules(ours) is None


def test_a_match_may_start_between_cr_and_lf():
    assert_alike("CountVectorizer", ["oak\r\nelm"], token_pattern=r"\s\S")


@pytest.mark.parametrize("name", ["CountVectorizer", "TfidfVectorizer", "HashingVectorizer"])
def test_many_batches(name):
    limits = {"n_features": 512} if name == "HashingVectorizer" else {"max_features": 3001}
    assert_alike(name, many_documents(40_000), **limits)


@pytest.mark.parametrize("arguments", [
    {}, {"stop_words": "english"}, {"strip_accents": "ascii"}, {"strip_accents": "unicode"},
    {"ngram_range": (1, 2), "stop_words": ["oak"]}, {"analyzer": "char_wb"}, {"analyzer": "char"},
    {"token_pattern": r"\S+"}, {"preprocessor": str.upper}, {"analyzer": str.split}])
def test_odd_documents_among_many_short_ones(arguments):
    """Short documents are analysed many at a time, and a long one is converted in parts."""
    generator = random.Random(1)
    documents = many_documents(6000)
    odd = [f"{one}oak {other}" for one in PIECES + SPACES for other in ("", one)] + SPACES
    odd += [f"{letter * length} elm {last}" for letter in "é猫𝐚" for length in range(505, 515)
            for last in ("", "\ua7cb", "\udc00")]
    for document in odd:
        documents.insert(generator.randrange(len(documents)), document)
    assert_alike("TfidfVectorizer", documents, later=documents, **arguments)


def test_threads_and_budget_change_nothing():
    documents = many_documents(60_000, words=10**9)
    expected = tfidf.TfidfVectorizer(ngram_range=(1, 2)).fit_transform(documents)
    spilled = tfidf.TfidfVectorizer(ngram_range=(1, 2), n_jobs=1, memory="64M")
    assert (spilled.fit_transform(documents) != expected).nnz == 0


def test_tokens_that_are_not_strings():
    def pairs(text):
        words = text.split()
        return list(zip(words, words[1:]))

    ours, theirs = assert_alike("TfidfVectorizer", DOCUMENTS, analyzer=pairs, max_features=9)
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    assert_alike("CountVectorizer", [[3, 10, 3], [2]], analyzer=iter)
    assert_alike("HashingVectorizer", [[b"\xff", "", b"oak", "oak"]], analyzer=iter)


def test_a_subclass_keeps_its_say():
    def subclasses(base):
        class Reversing(base):
            def build_analyzer(self):
                analyze = super().build_analyzer()
                return lambda text: [term[::-1] for term in analyze(text)]

        class Doubling(base):
            def _count_vocab(self, documents, fixed_vocab):
                vocabulary, counts = super()._count_vocab(documents, fixed_vocab)
                return vocabulary, counts * 2

        return Reversing(norm=None), Doubling(norm=None)

    for ours, theirs in zip(subclasses(tfidf.TfidfVectorizer),
                            subclasses(sklearn_text.TfidfVectorizer)):
        assert_same_matrix(ours.fit_transform(DOCUMENTS), theirs.fit_transform(DOCUMENTS))
        assert_same_matrix(ours.fit(DOCUMENTS).transform(DOCUMENTS), theirs.transform(DOCUMENTS))


def test_changes_after_the_fit_take_effect():
    ours, theirs = assert_alike("TfidfVectorizer", DOCUMENTS)

    def rename(one):
        one.vocabulary_["yew"] = one.vocabulary_.pop("oak")

    def reverse(one):
        one.vocabulary_ = dict(zip(sorted(one.vocabulary_, reverse=True), range(99)))

    for change in (rename, reverse, lambda one: one.set_params(lowercase=False, binary=True),
                   lambda one: setattr(one, "idf_", one.idf_ ** 2)):
        change(ours)
        change(theirs)
        assert_same_matrix(*(one.transform(DOCUMENTS + ["yew yew"]) for one in (ours, theirs)))


@pytest.mark.parametrize("name", ["CountVectorizer", "TfidfVectorizer", "HashingVectorizer"])
def test_arguments_and_their_defaults(name):
    ours, theirs = both(name)
    assert ours.get_params().items() >= theirs.get_params().items()
    assert isinstance(ours, type(theirs))
    assert re.fullmatch(rf"{name}\(\)", repr(ours))
