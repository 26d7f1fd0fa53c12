"""Archives, parallel decompression and large folders."""

import bz2
import gzip
import io
import lzma
import os
import random
import resource
import shutil
import subprocess
import tarfile
import zipfile
from types import SimpleNamespace

import pytest

from command import cells, counts, failure, output, run, text
from memory import within_budget

COMPRESS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def tar_of(members, form=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=form) as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


PACKERS = {
    "x.tar": tar_of,
    "gnu.tar": lambda members: tar_of(members, tarfile.GNU_FORMAT),
    "x.tar.gz": lambda members: gzip.compress(tar_of(members), 1),
    "x.tbz2": lambda members: bz2.compress(tar_of(members), 1),
    "x.zip": zip_of,
    "stored.zip": lambda members: zip_of(members, zipfile.ZIP_STORED),
}


def piped_zip_of(members, method):
    """A writer that cannot seek puts the size of each member after its data."""
    packed = io.BytesIO()
    with zipfile.ZipFile(SimpleNamespace(write=packed.write, flush=packed.flush), "w",
                         method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def log_of(lines, seed=0):
    chance = random.Random(seed)
    return "".join(f"w{chance.randrange(9999)} w{chance.randrange(99)} said\n"
                   for _ in range(lines)).encode()


def saved(path, data):
    path.write_bytes(data)
    return path


@pytest.fixture(scope="module")
def mixed_members():
    members = {"empty.log": b"", "t.csv": b"id,text\n1,cell\n", "j.jsonl": b'{"text":"value"}',
               "wide.txt": "wide\n".encode("utf-16"), "long" * 30 + ".log": b"no line end"}
    for number, suffix in enumerate(list(COMPRESS) * 3):
        members[f"{number}.log{suffix}"] = COMPRESS[suffix](log_of(number * 600, number))
    return members


@pytest.mark.parametrize("name", PACKERS)
def test_an_archive_reads_as_its_members_do(tmp_path, mixed_members, name):
    expected = output(*(saved(tmp_path / member, data) for member, data in mixed_members.items()))
    packed = PACKERS[name](mixed_members)
    for resources in (("-j1",), ("-j4",), ("-j4", "-S64M")):
        assert output(saved(tmp_path / name, packed), *resources) == expected
        assert output(*resources, stdin=packed) == expected


@pytest.mark.parametrize("name", PACKERS)
def test_members_are_named_after_their_archive(tmp_path, name):
    saved(tmp_path / name, PACKERS[name]({"./logs/東京.log": b"same\nodd\n", "b": b"same\n"}))
    assert list(counts("-f", "files", name, cwd=tmp_path)) == [f"{name}/logs/東京.log", f"{name}/b"]
    assert cells(text("rare", name, cwd=tmp_path))[0][0] == f"{name}/logs/東京.log:2"


def test_only_regular_files_are_members(tmp_path):
    folder = tmp_path / "d"
    folder.mkdir()
    for name in ("a", "._a", ".DS_Store"):
        saved(folder / name, b"word\n")
    os.link(folder / "a", folder / "hard")
    os.symlink("a", folder / "soft")
    with tarfile.open(tmp_path / "x.tar", "w") as archive:
        archive.add(folder, "d")
    assert list(counts("-f", "files", "x.tar", cwd=tmp_path)) == ["x.tar/d/a"]


def test_archives_may_be_empty_joined_or_nested(tmp_path):
    assert output(saved(tmp_path / "e.tar", tar_of({})), saved(tmp_path / "e.zip", zip_of({})),
                  stdin=b"") == b""
    one, two = {"a": b"one\n"}, {"b": b"two\n"}
    expected = {"1": {"one": 1}, "2": {"two": 1}}
    assert counts(stdin=tar_of(one) + tar_of(two)) == expected
    assert counts(stdin=zip_of({"a.tgz": gzip.compress(tar_of(one)), "b.zip": zip_of(two)})) \
        == expected
    nested = b"deep\n"
    for _ in range(5):
        nested = tar_of({"in.tar": nested})
    assert "nested more than 4 deep" in failure(stdin=nested)


@pytest.mark.parametrize("name", PACKERS)
def test_an_empty_file_among_others_is_no_archive_whatever_its_name(tmp_path, name):
    members = {name: b"", "z.txt": b"oak\n"}
    (tmp_path / "folder").mkdir()
    paths = [saved(tmp_path / "folder" / member, data) for member, data in members.items()]
    for files in [tmp_path / "folder"], paths, [saved(tmp_path / "all.tar", tar_of(members))]:
        assert output("-f", "files", "--idf", "none", "-O", "jsonl", *files).count(b"\n") == 2
    assert counts(tmp_path / "all.tar") == {"1": {"oak": 1}}


@pytest.mark.parametrize("name", PACKERS)
def test_a_cut_archive_fails(tmp_path, name):
    packed = PACKERS[name]({"a": log_of(100), "b": log_of(3000)})
    # A tar archive is whole once its first block of zeros is.
    end = len(packed.rstrip(b"\0")) // 512 * 512 + 1024 if name.endswith("tar") else len(packed)
    for size in (0, 60, 300, 512, 1024, 2048, 2560, end // 2, end - 512, end - 30, end - 1):
        assert name in failure(saved(tmp_path / name, packed[:size])), size
        if size >= 300:
            assert "stdin: " in failure(stdin=packed[:size]), size


def test_a_damaged_archive_fails(tmp_path):
    members = {"a": b"first\n", "b": b"second\n", "c": b"third\n"}
    tar, stored = tar_of(members, tarfile.GNU_FORMAT), zip_of(members, zipfile.ZIP_STORED)
    second = stored.index(b"PK\3\4", 4)
    checked = gzip.compress(tar)
    for packed in (tar[:1024] + b"X" + tar[1025:],
                   tar[:1024] + bytes(512) + tar[1536:],
                   checked[:-8] + bytes(4) + checked[-4:],
                   stored.replace(b"second", b"sekond"),
                   stored[:second] + b"XX" + stored[second + 2:]):
        assert "damaged" in failure(saved(tmp_path / "x", packed))
        assert "damaged" in failure(stdin=packed)


def test_joined_zip_archives_are_refused(tmp_path):
    one, two = zip_of({"a": b"one\n"}), zip_of({"b": b"two\n"})
    large = zip_of({"c": log_of(9000)}, zipfile.ZIP_STORED)
    for packed in one + two, large + two, one + large, zip_of({}) + two, one + two[:-30]:
        assert "several ZIP archives" in failure(saved(tmp_path / "x.zip", packed))
        assert "several ZIP archives" in failure(stdin=packed)


def test_a_zip_stream_skips_a_nested_archive_exactly():
    inner = piped_zip_of({"x.txt": b"wrong", "y.txt": b"wrong"}, zipfile.ZIP_DEFLATED)
    packed = piped_zip_of({"a.txt": b"oak", "old.zip": inner, "z.txt": b"elm"}, zipfile.ZIP_STORED)
    assert counts("--include", "*.txt", stdin=packed) == {"1": {"oak": 1}, "2": {"elm": 1}}


def test_unusual_archives_are_not_called_damaged(tmp_path, monkeypatch):
    members = {"empty": b"", "a": b"oak\n"}
    plain, tar = zip_of(members), tar_of(members)
    archives = [plain[:-2] + b"\xff\xff" + b"x" * 0xffff, plain + bytes(5000), plain + b"\n",
                zip_of(members, zipfile.ZIP_LZMA), zip_of(members, zipfile.ZIP_BZIP2),
                lzma.compress(tar + b"an index\0"), tar + b"a long index\0" * 20_000]
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 0)  # makes it write ZIP64's end records
    for packed in archives + [zip_of(members)]:
        assert counts(saved(tmp_path / "x", packed)) == counts(stdin=packed) == {"1": {"oak": 1}}
    assert counts(saved(tmp_path / "x.zip", b"MZ\0 unpacker" * 99 + plain)) == {"1": {"oak": 1}}


def test_joined_tar_archives_are_read_whole(tmp_path):
    logs = [log_of(lines, lines) for lines in (1, 9000, 2, 2100, 30_000, 3)]
    packed = b"".join(tar_of({"a.gz": gzip.compress(log), "b": log}) for log in logs)
    expected = output(stdin=b"".join(log * 2 for log in logs))
    for threads in "-j1", "-j4":
        assert output(threads, saved(tmp_path / "x.tar", packed)) == expected
        assert output(threads, stdin=packed) == expected


def test_a_hole_in_a_tar_archive_is_not_taken_for_its_end(tmp_path):
    for members in {"a": b"one", "b": log_of(300)}, {"a": b"one", "b": log_of(300), "c": b"two"}:
        tar = tar_of(members)
        packed = tar[:1024] + bytes(2048) + tar[3072:]
        assert "damaged" in failure(saved(tmp_path / "x", packed))
        assert "damaged" in failure(stdin=packed)


@pytest.mark.parametrize("name", ["x.log.gz", "x.ZST", "x.tar", "x.tar.xz", "x.tgz", "x.zip",
                                  "x.xlsx", "x.PDF", "x.7z", "x.feather"])
def test_a_failed_download_fails(tmp_path, name):
    for data in b"", bytes(4096), b"<html>403</html>\n":
        assert name in failure(saved(tmp_path / name, data))
    done = run("-f", "files", tmp_path)
    assert (done.returncode, done.stdout) == (0, b"") and "its name promises" in done.stderr


def test_a_name_need_not_give_the_right_compression(tmp_path):
    assert counts(saved(tmp_path / "x.gz", bz2.compress(b"oak\n"))) == {"1": {"oak": 1}}
    assert "its name promises" in failure(saved(tmp_path / "x.tgz", gzip.compress(b"oak\n")))


def test_an_office_file_is_refused_whatever_its_first_member(tmp_path):
    packed = zip_of({"customXml/item1.xml": b"<a/>", "word/document.xml": b"<w:t>oak</w:t>"})
    assert "office document" in failure(stdin=packed)
    assert "x.zip: this is a workbook or an office" in failure(saved(tmp_path / "x.zip", packed))
    (tmp_path / "x.zip").rename(tmp_path / "x.docx")
    done = run("-f", "files", tmp_path)
    assert (done.returncode, done.stdout) == (0, b"") and "office document" in done.stderr


def test_a_glob_counts_characters(tmp_path):
    for name in ("é".encode(), b"\xff", b"ab"):
        saved(tmp_path / os.fsdecode(name), b"oak\n")
    for glob, names in ("?", ["./é", "./\\xff"]), ("[éè]", ["./é"]):
        found = counts("-f", "files", "--include", glob, ".", cwd=tmp_path)
        assert [name.replace("\\\\", "\\") for name in found] == names


def test_include_chooses_members_and_files(tmp_path):
    members = {"data/a.log": b"aa\n", "data/b.txt": b"bb\n", "c.log": b"cc\n",
               "data/photo.jpg": b"\xff\xd8\xff\xe0"}
    saved(tmp_path / "x.zip", zip_of(members))
    zipfile.ZipFile(tmp_path / "x.zip").extractall(tmp_path / "d")

    def terms(*args, **options):
        return [term for row in counts(*args, cwd=tmp_path, **options).values() for term in row]

    assert terms("x.zip", "--include", "*.log") == ["aa", "cc"]
    assert terms("--include", "c.*", "--include", "data/b*", stdin=tar_of(members)) == ["bb", "cc"]
    assert terms("-f", "files", "d", "--include", "*.log") == ["cc", "aa"]
    assert terms("-f", "files", "./d", "--include", "d/data/*.log") == ["aa"]
    assert terms("-f", "files", "d/c.log", "d/data/b.txt", "--include", "b*") == ["bb"]
    assert "matches no file (the first is data/a.log)" in failure(
        tmp_path / "x.zip", "--include", "a")
    assert "applies to archives" in failure("--include", "a", stdin="line\n")
    message = failure("x.zip", cwd=tmp_path)
    assert "x.zip/data/photo.jpg: this is a JPEG image" in message and "--include" in message


def test_a_binary_file_in_a_folder_is_a_blank_document(tmp_path):
    saved(tmp_path / "a.pdf", b"%PDF-1.7\nobj stream\n")
    saved(tmp_path / "b.txt", b"word\n")
    done = run("-f", "files", ".", cwd=tmp_path)
    assert [row[:2] for row in cells(done.stdout.decode())] == [["./b.txt", "word"]]
    assert done.returncode == 0 and "a.pdf:1: this is a PDF file" in done.stderr
    assert "pdftotext" in failure("-f", "files", "--strict", tmp_path)
    assert "pdftotext" in failure("-f", "files", tmp_path / "a.pdf")


def test_fields_are_checked_against_each_member(tmp_path):
    path = saved(tmp_path / "x.tar", tar_of({"a.csv": b"n,text\n7,aa\n", "README": b"bb\n"}))
    assert counts(path, "--id", "n", "--include", "*.csv") == {"7": {"aa": 1}}
    assert "x.tar/README:1: --id needs records with fields" in failure(path, "--id", "n")


def test_json_in_an_unannounced_archive_has_a_lower_record_limit(tmp_path):
    packed = tar_of({"a.json": b'{"text":"' + b"word " * 200_000 + b'"}\n'})
    late = tar_of({"a.txt": b"word\n", "b.json": b'{"text":"' + b"word " * 200_000 + b'"}\n'})
    assert "or use --format json" in failure("-S64M", stdin=late)
    assert counts("-S64M", stdin=packed) == {"1": {"word": 200_000}}
    assert counts("-S64M", saved(tmp_path / "x.tar", packed)) == {"1": {"word": 200_000}}


def test_the_lower_json_limit_is_the_same_at_any_thread_count():
    late = tar_of({"a.txt": b"word\n", "b.json": b'{"text":"' + b"word " * 60_000 + b'"}\n'})
    for threads in ("-j1", "-j8"):
        assert "larger than 256 KiB" in failure("-S64M", threads, stdin=late)


def test_file_names_that_are_not_utf8_stay_apart(tmp_path):
    for name in (b"\x93\x8c", b"\x8b\x9e"):
        saved(tmp_path / os.fsdecode(name), b"word\n")
    ids = list(counts("-f", "files", ".", cwd=tmp_path))
    assert len(ids) == 2 and "x8b" in ids[0]


@pytest.mark.skipif(not shutil.which("xz"), reason="xz is not installed")
def test_xz_blocks_give_the_same_rows_on_any_number_of_threads():
    log = log_of(100_000)
    packed = subprocess.run(["xz", "-0", "-T2", "--block-size=100k"], input=log,
                            stdout=subprocess.PIPE, check=True).stdout
    expected = output(stdin=log * 2)
    for threads in ("-j1", "-j4"):
        assert output(threads, stdin=packed * 2) == expected
        assert "truncated" in failure(threads, stdin=packed[:len(packed) // 2])
        assert "damaged" in failure(threads, stdin=packed[:99_000] + b"damage" + packed[99_006:])


def test_decompression_goes_on_without_threads(tmp_path):
    def make_stacks_too_large():
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 46, resource.RLIM_INFINITY))

    if resource.getrlimit(resource.RLIMIT_STACK)[1] != resource.RLIM_INFINITY:
        pytest.skip("the stack limit cannot be raised")
    log = log_of(30_000)
    for packed in (gzip.compress(log), bz2.compress(log, 1)):
        assert output("-j2", stdin=packed, preexec_fn=make_stacks_too_large) == output(stdin=log)


def test_compressed_members_keep_to_the_budget(tmp_path):
    member = bz2.compress(log_of(60_000))
    packed = tar_of({f"{number}.log.bz2": member for number in range(20)})
    within_budget(64, "-j16", saved(tmp_path / "x.tar", packed))
    within_budget(128, "-j16", stdin=packed)
