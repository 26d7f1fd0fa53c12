"""Stop lists, and MeCab with other dictionaries than its default."""

import os
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from command import counts, failure, output
from optional import needs_mecab

COMPILER = Path("/usr/lib/mecab/mecab-dict-index")
IPADIC = "/var/lib/mecab/dic/ipadic-utf8"


@pytest.mark.parametrize("language, sentence, left", [
    ("german", "Der Hund und die Katze", "hund katze"),
    ("french", "C’est le chat de la reine", "chat reine"),
    ("spanish", "El perro y el gato", "perro gato"),
    ("russian", "Кошка и её дом", "кошка дом"),
    ("arabic", "الولد في البيت", "الولد البيت"),
    ("hindi", "घर में पानी है", "घर पानी"),
])
def test_stop_lists_leave_the_content_words(language, sentence, left):
    assert list(counts("--stop-words", language, stdin=sentence)["1"]) == left.split()


def test_a_language_names_its_list_whatever_files_there_are(tmp_path):
    (tmp_path / "german").write_text("hund\n")
    assert counts("--stop-words", "german", stdin="der Hund", cwd=tmp_path) == {"1": {"hund": 1}}
    assert counts("--stop-words", "./german", stdin="der Hund", cwd=tmp_path) == {"1": {"der": 1}}


def compile_user_dictionary(folder, words):
    (folder / "user.csv").write_text("".join(
        f"{word},1288,1288,100,名詞,固有名詞,一般,*,*,*,{word},*,*\n" for word in words))
    subprocess.run([COMPILER, "-d", IPADIC, "-u", "user.dic", "-f", "utf-8", "-t", "utf-8",
                    "user.csv"], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def user_folder(tmp_path):
    if not COMPILER.exists():
        pytest.skip("mecab-dict-index is not installed")
    folder = tmp_path / "a,b"
    folder.mkdir()
    compile_user_dictionary(folder, ["生成AI", "乃木坂４６", "Ｂ級グルメ", "モーニング娘。"])
    return folder


@needs_mecab
def test_user_entries_match_in_any_width_and_from_any_directory(user_folder):
    output("fit", "--segmenter", "mecab", "--mecab-user-dictionary", "user.dic", "-o", "model",
           stdin="猫\n", cwd=user_folder)
    rows = counts("transform", "--model", user_folder / "model", "--keep-unseen", stdin=(
        "生成AIと生成ａｉと乃木坂46と乃木坂４６とB級グルメとモーニング娘。\n生成AIDSと乃木坂467\n"))
    assert rows["1"] == {"生成ai": 2, "と": 5, "乃木坂46": 2, "b級グルメ": 1, "モーニング娘。": 1}
    assert rows["2"] == {"生成": 1, "aids": 1, "と": 1, "乃木坂": 1, "467": 1}


def fit_with_dictionary(dictionary, model, text):
    output("fit", "--segmenter", "mecab", "--mecab-user-dictionary", dictionary, "-o", model,
           stdin=text)
    return model


@needs_mecab
def test_models_merge_in_any_order_wherever_their_user_dictionary_lay(user_folder, tmp_path):
    here = user_folder / "user.dic"
    elsewhere = shutil.copy(here, tmp_path / "copy.dic")
    one = fit_with_dictionary(here, tmp_path / "one", "生成AIと猫\n")
    other = fit_with_dictionary(elsewhere, tmp_path / "other", "乃木坂46と猫\n")
    both = fit_with_dictionary(here, tmp_path / "both", "生成AIと猫\n乃木坂46と猫\n")
    assert output("merge", one, other, "-o", "-") == both.read_bytes()
    assert output("merge", other, one, "-o", "-") == both.read_bytes()


@needs_mecab
def test_models_with_different_user_dictionaries_are_not_merged(user_folder, tmp_path):
    one = fit_with_dictionary(user_folder / "user.dic", tmp_path / "one", "猫\n")
    compile_user_dictionary(user_folder, ["生成AI"])
    other = fit_with_dictionary(user_folder / "user.dic", tmp_path / "other", "猫\n")
    assert "another Japanese dictionary" in failure("merge", one, other, "-o", "-")


@pytest.fixture
def unidic():
    folder = os.environ.get("TFIDF_TEST_UNIDIC")
    if not folder:
        pytest.skip("TFIDF_TEST_UNIDIC is not set")
    return ["--segmenter", "mecab", "--mecab-dictionary", folder]


@needs_mecab
def test_unidic_gives_written_base_forms(unidic):
    terms = counts(*unidic, stdin="私は東京で勉強した")["1"]
    assert list(terms) == ["私", "は", "東京", "で", "勉強", "する", "た"]


@needs_mecab
def test_unidic_agrees_with_the_treebank(unidic, outside_data):
    lines = (outside_data / "samples/japanese-words.tsv").read_text().splitlines()[1:]
    sentences, answers = zip(*(line.split("\t") for line in lines))
    rows = counts(*unidic, stdin="\n".join(sentences))
    shared = total = 0
    for number, answer in enumerate(answers, 1):
        found, wanted = Counter(rows.get(str(number), {})), Counter(answer.casefold().split())
        shared += (found & wanted).total()
        total += found.total() + wanted.total()
    print("F1", 2 * shared / total)
    assert 2 * shared / total >= 0.97


@needs_mecab
def test_an_entity_for_a_line_feed_ends_a_sentence_as_one_does():
    """MeCab gets a long text in parts, which end at line feeds if there is no full stop."""
    choose = random.Random(1).choice
    phrases = ["その本は先生に", "よって書かれた", "人と", "して大切なこと", "東京に", "ついて話す"]
    text = "\n".join("".join(choose(phrases) for _ in range(5)) for _ in range(300))
    job = ("-t", "tweets", "--segmenter", "mecab", "-f", "files")
    assert counts(*job, stdin=text.replace("\n", "&#10;")) == counts(*job, stdin=text)


@pytest.mark.parametrize("tokenizer, revision", [("tweets", 4), ("words", 2), ("logs", 2)])
def test_only_tweets_has_the_revision_of_its_entities(tokenizer, revision):
    preamble, frame_head, fields_before = 12, 12, 3
    model = output("fit", "-t", tokenizer, "-o", "-", stdin="oak\n")
    assert model[preamble + frame_head + fields_before] == revision
