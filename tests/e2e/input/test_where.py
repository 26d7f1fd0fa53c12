"""--where gives what the same job gives on the kept records alone."""

import json

import pytest

from command import counts, text

POSTS = [{"id": f"p{n}", "lang": "en" if n % 3 else "fr", "day": f"d{n % 4}",
          "text": f"oak w{n % 5} w{n % 7}"} for n in range(40)]


def lines(posts):
    return "".join(json.dumps(post) + "\n" for post in posts)


@pytest.mark.parametrize("job", [
    ("--id", "id"), ("--group-by", "day"), ("-O", "mtx"), ("rare", "--id", "id"),
])
def test_a_rejected_record_is_no_document(job):
    kept = [post for post in POSTS if post["lang"] == "en"]
    expected = text(*job, "-f", "json", stdin=lines(kept))
    assert expected
    assert text(*job, "-f", "json", "--where", "lang=en", stdin=lines(POSTS)) == expected


def test_plain_lines_are_tested_by_their_text_and_keep_their_numbers():
    assert counts("--where", "text~ERROR", stdin="INFO up\nERROR down\n") == {
        "2": {"error": 1, "down": 1}}
