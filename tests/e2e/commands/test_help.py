"""What -h and --help say of each command, held against what the command does."""

import re

import pytest

from command import output, run, text

# The least that each command needs, run among the files of `samples`.
RUNS = {
    "": "posts.txt",
    "cluster": "--clusters 2 posts.txt",
    "dedupe": "--min-score 0.3 posts.txt",
    "diff": "other.txt posts.txt",
    "fit": "posts.txt -o -",
    "keywords": r"--group-pattern ^\w+ posts.txt",
    "merge": "posts.model -o -",
    "patterns": "posts.txt",
    "rare": "posts.txt",
    "search": "oak posts.txt",
    "similar": "--min-score 0 posts.txt",
    "transform": "--model posts.model posts.txt",
    "vocab": "--model posts.model",
}
ENTRY = re.compile(r"^  (?:-\w, |    )(--[\w-]+)(.*(?:\n {10}.*)*)", re.MULTILINE)

every_command = pytest.mark.parametrize("command", RUNS, ids=lambda name: name or "main")


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.txt").write_text(
        "oak oak elm at 10.0.0.1\nelm ash a tree\n\noak yew #tree 12\nelm elm elm fir at 7\n")
    (tmp_path / "other.txt").write_text("all is well\n")
    output("fit", "-p", "gensim", "posts.txt", "-o", "posts.model")


def entries(command, flag="--help"):
    """{option: its text on one line}"""
    page = text(*command.split(), flag)
    return {option: " ".join(rest.split()) for option, rest in ENTRY.findall(page)}


def run_with(command, *options):
    return run(*command.split(), *RUNS[command].split(), *options)


def test_the_main_pages_list_every_command():
    for flag in "-h", "--help":
        assert set(re.findall(r"(?m)^  ([a-z]+)  ", text(flag))) == set(RUNS) - {""}


@every_command
def test_the_short_page_is_one_screen_that_leads_to_the_long_one(command):
    page = text(*command.split(), "-h")
    assert len(page.splitlines()) < 24
    assert " ".join(["tfidf", *command.split(), "--help"]) in page
    assert set() < set(entries(command, "-h")) < set(entries(command))
    assert text(*command.split(), "-qh") == page


@pytest.mark.parametrize("command", [name for name in RUNS if name])
def test_shared_options_take_one_line_each(command):
    own, shared = text(command, "--help").split("The options below are shared")
    rests = dict(ENTRY.findall(shared))
    assert "--threads" in rests and [name for name in rests if "\n" in rests[name]] == []
    assert not set(rests) & set(dict(ENTRY.findall(own)))


@every_command
def test_no_summary_speaks_of_an_option_that_the_page_lacks(command):
    listed = entries(command)
    summaries = [entry.split(". ")[0] for entry in listed.values()]
    assert set(re.findall(r"--[a-z][\w-]*", " ".join(summaries))) <= set(listed)


@every_command
def test_giving_a_stated_default_changes_nothing(command):
    usual = run_with(command)
    assert usual.returncode == 0 and usual.stdout
    for option, entry in entries(command).items():
        stated = re.search(r"\(default ([^,)]+)", entry) or re.search(r"(\w+) \(default\)", entry)
        if not stated or option in (*RUNS[command].split(), "--temp-dir", "--k1", "--b"):
            continue
        if command == "cluster" and option in ("--tokenizer", "--preset"):  # -t keeps numbers
            continue
        assert run_with(command, option, *stated[1].split()).stdout == usual.stdout, entry


@pytest.mark.parametrize("command", [name for name in RUNS if name not in ("fit", "merge")])
def test_the_formats_listed_are_those_that_work(command):
    def formats(name):
        entry = entries(name)["--output-format"].removeprefix("FORMAT ")
        return re.split(", ?| or ", entry.split("[")[-1].rstrip("]"))

    needed = {"": ["-k", 2], "transform": ["-k", 2], "patterns": ["--pattern", 1]}.get(command, [])
    working = [name for name in [*formats(""), "records"]
               if run_with(command, *needed, "-O", name).returncode == 0]
    assert formats(command) == working


@pytest.mark.parametrize("command", ["transform", "vocab", "merge"])
def test_with_a_model_the_defaults_are_the_models(command):
    assert "weights are the model's" in text(command, "--help")
    assert "default" not in entries(command)["--idf"]


@pytest.mark.parametrize("command, option, value", [
    ("rare", "--norm", "l2"), ("vocab", "--norm", "l1"), ("fit", "--first-id", 7),
    ("keywords", "--first-id", 7), ("patterns", "--precision", 2), ("diff", "--precision", 2),
    ("dedupe", "--precision", 2), ("cluster", "--precision", 2),
])
def test_an_option_with_no_effect_is_accepted_but_not_listed(command, option, value):
    assert option not in entries(command)
    assert run_with(command, option, value).stdout == run_with(command).stdout
