"""--show puts a record's fields beside its rows."""

import json

import pytest

from command import RAW_COUNTS, failure, text

POSTS = ('{"text":"Oak oak elm","user":{"name":"=ann"},"weight":3}\n'
         '{"text":"yew\\t\\"fir\\""}\n')


def shown(*args):
    return text("-f", "json", "-k", 1, *RAW_COUNTS, "--show", "user.name,text,weight", *args,
                stdin=POSTS)


def test_tsv_and_csv_have_last_columns():
    assert shown() == '1\toak\t2\t=ann\tOak oak elm\t3\n2\tfir\t1\t\tyew\\t"fir"\t\n'
    assert shown("-O", "csv") == ("doc,term,weight,user.name,text,field_weight\n"
                                  "1,oak,2,'=ann,Oak oak elm,3\n"
                                  '2,fir,1,,"yew\t""fir""",\n')


def test_json_has_keys_and_null_for_a_missing_field():
    assert list(map(json.loads, shown("-O", "jsonl").splitlines())) == [
        {"doc": 1, "weights": {"oak": 2}, "user.name": "=ann", "text": "Oak oak elm",
         "weight": "3"},
        {"doc": 2, "weights": {"fir": 1}, "user.name": None, "text": 'yew\t"fir"', "weight": None}]


def test_dense_has_them_after_the_terms():
    assert shown("-O", "dense").split("\n")[:2] == [
        "doc\telm\tfir\toak\tyew\tuser.name\ttext\tweight", "1\t0\t0\t2\t0\t=ann\tOak oak elm\t3"]


def test_the_table_shows_them_once_for_a_document():
    table = text("-f", "json", "--show", "user.name", "-O", "table", stdin=POSTS)
    assert table.count("=ann") == 1 and "elm" in table


def test_transform_and_rare_show_them(fit):
    model = fit(POSTS, "-f", "json")
    assert shown("--ids-out", "/dev/null") == text(
        "transform", "--model", model, "-f", "json", "-k", 1, *RAW_COUNTS, "--show",
        "user.name,text,weight", stdin=POSTS)
    assert text("rare", "-f", "json", "-k", 1, "--show", "user.name", stdin=POSTS).endswith(
        "\tOak oak elm\t=ann\n")


def test_labels_stay_apart_from_shown_fields(tmp_path):
    shown("--label", "weight", "--labels-out", tmp_path / "labels")
    assert (tmp_path / "labels").read_text() == "3\n\n"


@pytest.mark.parametrize("args", [["-O", "mtx"], ["-O", "svmlight"], ["--group-by", "weight"]])
def test_what_has_no_place_for_them_is_refused(args):
    assert "--show" in failure("-f", "json", "--show", "text", *args, status=2)


def test_a_field_that_no_record_has_is_a_failure():
    assert "--show" in failure("-f", "json", "--show", "usr", stdin=POSTS)


def test_an_object_is_shown_as_its_json_and_changes_no_row():
    assert text("-f", "json", "-k", 1, *RAW_COUNTS, "--show", "user", stdin=POSTS) == (
        '1\toak\t2\t{"name":"=ann"}\n2\tfir\t1\t\n')
