"""Frames as the documents of the analyses, and what a result can become."""

import datetime
import pickle
import zoneinfo

import pytest

import tfidf

TOKYO = zoneinfo.ZoneInfo("Asia/Tokyo")
COLUMNS = {
    "no": [70, 80, 90, 95],
    "mood": [1, 1, 0, 0],
    "review": ["my bag came very late", "My bag came very late", "thanks for the kind crew", None],
    "at": [datetime.datetime(2026, 3, day, hour, tzinfo=TOKYO)
           for day, hour in ((2, 1), (2, 23), (3, 1), (3, 2))],
}


@pytest.fixture(params=["pandas", "polars", "pyarrow", "stream"])
def make(request):
    module = pytest.importorskip("pyarrow" if request.param == "stream" else request.param)
    if request.param == "pandas":
        return lambda columns: module.DataFrame(columns).set_index(
            module.Index(range(len(next(iter(columns.values()))), 0, -1)))
    if request.param == "stream":
        return lambda columns: module.table(columns).to_reader()
    return module.DataFrame if request.param == "polars" else module.table


def test_columns_are_named_as_in_the_command(make):
    expected = tfidf.keywords(COLUMNS["review"], groups=COLUMNS["mood"])
    assert tfidf.keywords(make(COLUMNS), field="review", group_by="mood") == expected
    assert tfidf.keywords(make(COLUMNS), groups=COLUMNS["mood"]) == expected
    assert set(expected["group"]) == {0, 1}


def test_doc_is_the_position_or_the_id_in_its_own_type(make):
    assert tfidf.search("crew", make(COLUMNS), where="mood=0")["doc"] == [2]
    found = tfidf.similar(make(COLUMNS), id="no", show=["mood", "at"])
    assert (found["doc"], found["other"], found["mood"]) == ([70, 80], [80, 70], [1, 1])
    assert found["other_at"] == COLUMNS["at"][1::-1]
    assert tfidf.dedupe(make(COLUMNS), id="no", assignments=True)[1] == {70: 70, 80: 70, 90: 90}


def test_days_are_those_of_the_zone_of_the_times(make):
    found = tfidf.keywords(make(COLUMNS), time="at", every="1d", k=1)
    assert found["group"] == ["2026-03-02T00:00:00+09:00", "2026-03-03T00:00:00+09:00"]
    assert found == tfidf.keywords(COLUMNS["review"], times=COLUMNS["at"], every="1d", k=1)
    assert tfidf.dedupe(make(COLUMNS), time="at", since="2026-03-03T00:00+09:00")["doc"] == [2]


def test_a_fixed_offset_is_a_zone_too():
    time = datetime.datetime.fromisoformat("2026-03-02T23:00-03:30")
    found = tfidf.keywords(["oak", "elm"], times=[time, time.replace(day=5)], every="1d")
    assert found["group"][0] == "2026-03-02T00:00:00-03:30"


def test_to_may_have_another_shape(make):
    test = {"question": ["Thanks for the kind crew!"], "answer": ["yes"]}
    kept = tfidf.dedupe(make(COLUMNS), field="review", to=make(test), to_field="question")
    assert kept == tfidf.dedupe(make(COLUMNS), field="review", to=test["question"])
    assert kept["doc"] == [0]


def test_errors_name_the_columns(make):
    with pytest.raises(tfidf.UsageError, match=r'"txt" \(found: no, mood, review, at\).*field'):
        tfidf.rare(make(COLUMNS), field="txt")
    with pytest.raises(tfidf.UsageError, match="one of review, reply with field"):
        tfidf.rare(make(COLUMNS | {"reply": COLUMNS["review"]}))


def test_the_text_and_the_time_are_found_as_the_command_finds_them(make):
    columns = {"reason": ["could not say why"] * 3, "Date": COLUMNS["at"][:3],
               "remark": ["bag came late", "crew was kind", "seat was broken"]}
    assert tfidf.dedupe(make(columns), since="2026-03-03T00:00+09:00")["text"] == [
        "seat was broken"]


def test_a_result_is_a_dict_that_shows_text_as_text():
    result = tfidf.rare(["<script>oak</script>"])
    assert isinstance(result, dict) and pickle.loads(pickle.dumps(result)) == result
    assert "&lt;script&gt;oak" in result._repr_html_() and "<script" not in result._repr_html_()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_result_becomes_a_frame(library):
    pytest.importorskip(library)
    result = tfidf.dedupe(COLUMNS["review"])
    frame = getattr(result, f"to_{library}")()
    assert {name: frame[name].to_list() for name in frame.columns} == result


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_result_with_no_rows_keeps_its_types(library):
    pytest.importorskip(library)
    none, some = (getattr(tfidf.search(query, COLUMNS["review"]), f"to_{library}")()
                  for query in ("zzz", "bag"))
    assert len(none) == 0 and list(none.dtypes) == list(some.dtypes)


def test_the_index_of_pandas_may_be_the_id():
    frame = pytest.importorskip("pandas").DataFrame(COLUMNS)
    assert tfidf.search("crew", frame[1:], id="index")["doc"] == [2]
    assert tfidf.search("crew", frame.set_index("no"), id="no")["doc"] == [90]
    with pytest.raises(TypeError, match="not its values"):
        tfidf.search("crew", frame, id=frame.index)
    with pytest.raises(TypeError, match="with groups"):
        tfidf.keywords(frame.review, group_by=frame.mood)
