"""Runs tfidf on an Apache Spark cluster, with the ids and weights of a single run.

    spark-submit tfidf_spark.py INPUT... -o DIRECTORY [-- TFIDF_OPTION...]

Each split of the input streams through `tfidf fit`, the models are merged as a tree, and each
split then streams through `tfidf transform`. Only models are shuffled. A task's result depends on
its split alone, so Spark may run it any number of times. This is one file so that spark-submit
needs nothing beside it.
"""

from __future__ import annotations

import argparse
import codecs
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote, urlsplit

import pyarrow as pa
from pyspark import SparkFiles, StorageLevel, TaskContext
from pyspark.sql import SparkSession, functions

CHUNK_BYTES = 1 << 20
CHUNKS_IN_A_FETCH = 256
FIT_SCHEMA = "task int, offset long, chunk binary, file string, start long, documents long, " \
             "warnings string"
FILE_OPTIONS = ("--stop-words", "--terms-file", "--vocabulary", "--mecab-user-dictionary")
REFUSED = {
    "--group-by --group-pattern --record-start": "a document could span two splits",
    "--vocabulary-out": "run `tfidf vocab` on the model in the output directory",
    "--ids-out --labels-out": "each split would overwrite the file",
    "--model": "the job fits a model of its own",
    "--output -o": "name the output directory before the `--`",
    "--threads -j": "set spark.task.cpus",
    "--stats --progress": "Spark reports on the tasks",
}
# UTF-16 and UTF-32 marks, then gzip, zstd, xz and bzip2.
UNDECODED = re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ\0"
                       rb"|BZh[1-9]1AY&SY")
NOT_JSON_LINES = re.compile(rb"\s*(\[|\{\s*\n|window\.)")

Chunk = tuple[int, int, bytes]  # which model, the offset in it, the bytes


class JobError(Exception):
    pass


class UsageError(JobError):
    pass


@dataclass(frozen=True)
class Plan:
    """The user's options, by the command that takes them."""

    binary: str
    common: list[str]  # for every command
    reading: list[str]  # for `fit` and `transform`
    writing: list[str]  # for `transform`
    pruning: list[str]  # for the last `merge`
    files: list[tuple[str, str]]  # options that name a file, which executors need a copy of
    input_format: str
    is_utf8: bool
    has_header: bool
    first_id: int
    temp_dir: str

    def command(self, verb: str, *arguments: str) -> list[str]:
        line = [self.binary, verb, *self.common, *arguments]
        if verb != "merge":
            line += self.reading
            for option, name in self.files:
                line += [option, name if os.path.isabs(name) else SparkFiles.get(name)]
        return line + self.writing if verb == "transform" else line


def format_by_extension(files: Iterable[str]) -> str | None:
    names = {"json": "json", "jsonl": "json", "ndjson": "json", "csv": "csv", "tsv": "tsv"}
    stems = (re.sub(r"\.(gz|bz2|zst|xz)$", "", name.lower()) for name in files)
    formats = {names.get(stem.rpartition(".")[2]) for stem in stems}
    if len(formats) > 1:
        raise UsageError("the inputs have extensions of different formats; name one with --format")
    return formats.pop()


def splits_at_newlines(encoding: str) -> bool:
    with suppress(LookupError):
        name = codecs.lookup(encoding).name
        return "\n".encode(name) == b"\n" and not name.startswith(("iso2022", "utf-7", "hz"))
    return False


def make_plan(binary: str, options: Sequence[str], files: Sequence[str], threads: int) -> Plan:
    parser = argparse.ArgumentParser("tfidf_spark.py", add_help=False, allow_abbrev=False)
    for flags in REFUSED:
        for flag in flags.split():
            parser.add_argument(flag, dest=flag, nargs="?", const=True)
    for flag in FILE_OPTIONS:
        parser.add_argument(flag, dest=flag, action="append", default=[])
    for flags in ("-f --format", "-O --output-format", "-k --top", "-S --memory", "-T --temp-dir",
                  "--precision", "--label", "--id", "--encoding"):
        parser.add_argument(*flags.split())
    parser.add_argument("--first-id", type=int, default=1)
    for flags in ("--float32", "--keep-unseen", "--no-header", "--prune"):
        parser.add_argument(flags, action="store_true")
    known, reading = parser.parse_known_args(options)

    def given(*flags: str) -> list[str]:
        values = {flag: vars(known)[flag[2:].replace("-", "_")] for flag in flags}
        return [flag if value is True else f"{flag}={value}"
                for flag, value in values.items() if value]

    for flags, reason in REFUSED.items():
        for flag in flags.split():
            if vars(known)[flag] is not None:
                raise UsageError(f"{flag} does not work under Spark: {reason}")
    has_field = any(word.partition("=")[0] == "--field" for word in reading)
    input_format = known.format or format_by_extension(files) or ("" if has_field else "lines")
    if not (input_format in ("lines", "twitter") or input_format == "json" and has_field
            or input_format == "tsv" and known.no_header):
        raise UsageError("each line must be readable on its own: use --format lines, twitter, "
                         "json with --field, or tsv with --no-header")
    if known.output_format in ("npz", "mtx", "table"):
        raise UsageError(f"parts of {known.output_format} cannot be joined; "
                         "use -O svmlight, tsv, csv, jsonl or dense")
    if known.encoding and not splits_at_newlines(known.encoding):
        raise UsageError(f"--encoding {known.encoding} cannot be split at newlines; "
                         "convert the input to UTF-8")

    shipped = []
    for flag in FILE_OPTIONS:
        for name in vars(known)[flag]:
            if flag == "--stop-words" and name in ("english", "japanese"):
                reading += [flag, name]
            else:
                shipped.append((flag, os.path.abspath(name)))
    return Plan(
        binary=binary,
        common=[f"--threads={threads}", *given("--memory", "--temp-dir")],
        reading=[*reading, f"--format={input_format}", *given("--encoding", "--no-header")],
        writing=given("--output-format", "--top", "--precision", "--float32", "--keep-unseen",
                      "--label", "--id"),
        pruning=given("--prune"),
        files=shipped,
        input_format=input_format,
        is_utf8=not known.encoding or codecs.lookup(known.encoding).name == "utf-8",
        has_header=known.output_format in ("csv", "dense"),
        first_id=known.first_id,
        temp_dir=known.temp_dir or os.environ.get("TMPDIR") or "/var/tmp",
    )


# What executors run.


class Run:
    """A run of the binary. Iterating gives its output, and raises if it fails."""

    def __init__(self, command: list[str], place: str, source: Iterable[Any] = (),
                 whole_lines: bool = False) -> None:
        self.command, self.place, self.source = command, place, source
        self.whole_lines = whole_lines
        self.messages = ""

    def feed(self, pipe: IO[bytes]) -> None:
        with suppress(BrokenPipeError), pipe:  # the exit status tells why it stopped reading
            for piece in self.source:
                pipe.write(piece)

    def __iter__(self) -> Iterator[bytes]:
        with tempfile.TemporaryFile() as log, ThreadPoolExecutor(1) as feeder, subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
        ) as process:
            assert process.stdin and process.stdout
            feeding = feeder.submit(self.feed, process.stdin)
            try:
                while chunk := process.stdout.read(CHUNK_BYTES):
                    is_cut = self.whole_lines and not chunk.endswith(b"\n")
                    yield chunk + process.stdout.readline() if is_cut else chunk
                status = process.wait()
            finally:
                process.kill()
            feeding.result()  # input that ended early must not pass for a short split
            log.seek(0)
            self.messages = log.read().decode(errors="replace")
        if status != 0:
            cause = self.messages.strip() or f"{self.command[0]} ended with status {status}"
            raise (UsageError if status == 2 else JobError)(f"{self.place}: {cause}")


def lines_of(batch: Any) -> memoryview:
    """Arrow lays the lines of a batch end to end, so none is touched here."""
    lines = batch.column("line")
    _, offsets, data = lines.buffers()
    starts = memoryview(offsets).cast("q" if pa.types.is_large_binary(lines.type) else "i")
    return memoryview(data)[starts[lines.offset]:starts[lines.offset + len(lines)]]


def open_split(plan: Plan, batches: Iterator[Any]) -> tuple[str, int, Iterable[Any]] | None:
    """The file and first byte of a task's split, and its text. None if it has no lines."""
    first = next((batch for batch in batches if batch.num_rows), None)
    if first is None:
        return None
    file, start = first.column("file")[0].as_py(), first.column("start")[0].as_py()
    head = lines_of(first)
    if start == 0 and UNDECODED.match(head):
        raise JobError(f"{file}: Spark cannot read this compression or encoding line by line")
    if start == 0 and plan.input_format in ("json", "twitter") and NOT_JSON_LINES.match(head):
        raise JobError(f"{file}: not one JSON record on each line; convert it with `jq -c`")
    # A mark of our own keeps the first line of a split from being taken for a file's magic bytes.
    mark = codecs.BOM_UTF8 if plan.is_utf8 else b""
    return file, start, itertools.chain((mark, head), map(lines_of, batches))


def fit_split(plan: Plan, batches: Iterator[Any]) -> Iterator[Any]:
    """Rows of FIT_SCHEMA: the chunks of the split's model, then one row that describes it."""
    split = open_split(plan, batches)
    if split is None:
        return
    file, start, text = split
    schema = pa.schema({"task": pa.int32(), "offset": pa.int64(), "chunk": pa.binary(),
                        "file": pa.string(), "start": pa.int64(), "documents": pa.int64(),
                        "warnings": pa.string()})

    def row(**fields: object) -> Any:
        return pa.RecordBatch.from_pylist([{"task": TaskContext.get().partitionId(), **fields}],
                                          schema)

    run = Run(plan.command("fit", "--stats", "-o", "-"), f"{file} from byte {start}", text)
    for index, chunk in enumerate(run):
        yield row(offset=index * CHUNK_BYTES, chunk=chunk)
    # Only the binary knows how many documents the lines of JSON hold.
    documents = re.search(r"^documents:? +(\d+)", run.messages, re.MULTILINE)
    if not documents:
        raise JobError(f"{plan.binary} did not report its documents: {run.messages}")
    warnings = re.findall(r"^tfidf: (.*)", run.messages, re.MULTILINE)
    yield row(file=file, start=start, documents=int(documents[1]),
              warnings="".join(f"tfidf: {run.place}: {warning}\n" for warning in warnings))


def store(chunks: Iterable[Chunk], directory: str) -> list[str]:
    """Puts models together from chunks in any order, and returns their paths."""
    paths = set()
    for model, offset, chunk in chunks:
        path = Path(directory, f"{model}.model")
        with path.open("r+b" if path in paths else "wb") as file:
            file.seek(offset)
            file.write(chunk)
        paths.add(path)
    return sorted(map(str, paths))


def merge_group(command: list[str], temp_dir: str, group: int,
                chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    with tempfile.TemporaryDirectory(prefix="tfidf-", dir=temp_dir) as directory:
        if models := store(chunks, directory):
            for index, chunk in enumerate(Run([*command, *models], "merge")):
                yield group, index * CHUNK_BYTES, chunk


def transform_split(plan: Plan, model: str, first_ids: dict[tuple[str, int], int],
                    batches: Iterator[Any]) -> Iterator[Any]:
    """Rows of many lines each, less the last newline, which Spark's writer adds."""
    split = open_split(plan, batches)
    if split is None:
        return
    file, start, text = split
    command = plan.command("transform", "--quiet", "--model", SparkFiles.get(model),
                           f"--first-id={first_ids[file, start]}")
    run = Run(command, f"{file} from byte {start}", text, whole_lines=True)
    for index, chunk in enumerate(run):
        lines = chunk.partition(b"\n")[2] if index == 0 and plan.has_header else chunk
        if lines:
            yield pa.record_batch([pa.array([lines[:-1]], pa.string())], ["value"])


# What the driver runs.


class OutputDirectory:
    """A new directory on any file system that Hadoop knows."""

    def __init__(self, spark: Any, name: str) -> None:
        self.make_path = spark._jvm.org.apache.hadoop.fs.Path
        self.system = self.make_path(name).getFileSystem(spark._jsc.hadoopConfiguration())
        self.root = self.system.makeQualified(self.make_path(name))
        if self.system.exists(self.root):
            raise JobError(f"{name}: already exists; remove it, or choose another with -o")

    def path(self, name: str) -> Any:
        return self.make_path(self.root, name)

    def upload(self, local: str, name: str) -> str:
        self.system.copyFromLocalFile(self.make_path(Path(local).as_uri()), self.path(name))
        return str(self.path(name).toString())

    def write(self, name: str, pieces: Iterable[bytes] = ()) -> None:
        stream = self.system.create(self.path(name))
        for piece in pieces:
            stream.write(piece)
        stream.close()

    def write_parts(self, lines: Any, tasks_in_order: list[int]) -> None:
        """Spark numbers its tasks by the size of their splits, so their files are renamed."""
        staging = self.path("_unordered")
        lines.write.text(staging.toString(), compression="none")
        ranks = {task: rank for rank, task in enumerate(tasks_in_order, 1)}
        for status in self.system.globStatus(self.make_path(staging, "part-*")):
            rank = ranks.get(int(status.getPath().getName().split("-")[1]))
            if rank and not self.system.rename(status.getPath(), self.path(f"part-{rank:08}")):
                raise JobError(f"{status.getPath().toString()}: cannot be renamed")
        self.system.delete(staging, True)


def file_key(uri: str) -> tuple[str, str]:
    """The same for all the ways in which Spark spells one file."""
    return urlsplit(uri).netloc, unquote(urlsplit(uri).path)


def text_reader(spark: Any) -> Any:
    return spark.read.options(lineSep="\n", recursiveFileLookup=True)


def list_files(spark: Any, inputs: Sequence[str]) -> list[str]:
    files = []
    for name in inputs:
        found = text_reader(spark).text(name).inputFiles()
        if not found:
            raise JobError(f"{name}: no files; Spark skips names that start with _ or a dot")
        files += sorted(found, key=file_key)
    if len(set(files)) < len(files):
        raise UsageError("a file is named twice, but Spark would read it once")
    return files


def read_splits(spark: Any, inputs: Sequence[str]) -> Any:
    """Raw lines, with one split to a task. A task's first row says which split it has."""
    spark.conf.set("spark.sql.files.openCostInBytes",
                   spark.conf.get("spark.sql.files.maxPartitionBytes"))
    spark.conf.unset("spark.sql.files.maxPartitionNum")
    is_first = functions.monotonically_increasing_id() % (1 << 33) == 0
    return text_reader(spark).text(list(inputs)).select(
        functions.expr("concat(cast(value as binary), X'0A')").alias("line"),
        functions.when(is_first, functions.input_file_name()).alias("file"),
        functions.input_file_block_start().alias("start"))


def merge_tree(plan: Plan, chunks: Any, fan_in: int, directory: str) -> str:
    """Merges the model of every task, and returns the path of the sum on the driver."""
    def regroup(rdd: Any, count: int, key: Any) -> Any:
        return rdd.keyBy(key).partitionBy(count, int).values()

    groups = 0
    while groups != 1:
        groups = -(-chunks.getNumPartitions() // fan_in)
        command = plan.command("merge", "-o", "-", *(plan.pruning if groups == 1 else ()))
        chunks = regroup(chunks, groups, lambda chunk: chunk[0] // fan_in)
        chunks = chunks.mapPartitionsWithIndex(partial(merge_group, command, plan.temp_dir))
    chunks.persist(StorageLevel.DISK_ONLY)
    fetches = -(-chunks.count() // CHUNKS_IN_A_FETCH)  # the driver holds one at a time
    pieces = chunks if fetches == 1 else regroup(chunks, fetches, lambda c: c[1] // CHUNK_BYTES)
    [model] = store(pieces.toLocalIterator(), directory)
    chunks.unpersist()
    return model


def weigh(spark: Any, binary: str, inputs: Sequence[str], output: str,
          options: Sequence[str] = (), fan_in: int = 32) -> None:
    context = spark.sparkContext
    files = list_files(spark, inputs)
    plan = make_plan(binary, options, files, int(context.getConf().get("spark.task.cpus", "1")))
    directory = OutputDirectory(spark, output)
    job = uuid.uuid4().hex[:8]  # Spark keeps the files it ships by name, for the whole session

    with tempfile.TemporaryDirectory(prefix="tfidf-", dir=plan.temp_dir) as scratch:
        # A run on no input finds bad options before any task starts.
        model = os.path.join(scratch, "empty.model")
        list(Run(plan.command("fit", "-o", model), "options"))
        list(Run(plan.command("transform", "--model", model), "options"))

        copies = [(option, f"_{job}-{index}") for index, (option, _) in enumerate(plan.files)]
        for (_, local), (_, name) in zip(plan.files, copies):
            context.addFile(directory.upload(local, name))
        remote = replace(plan, files=copies)

        lines = read_splits(spark, inputs)
        fitted = lines.mapInArrow(partial(fit_split, remote), FIT_SCHEMA)
        fitted.persist(StorageLevel.DISK_ONLY)
        order = {file_key(file): index for index, file in enumerate(files)}
        splits = sorted(fitted.drop("chunk").where("file is not null").collect(),
                        key=lambda split: (order[file_key(split.file)], split.start))
        sys.stderr.writelines(split.warnings for split in splits)
        if splits:
            chunks = fitted.where("chunk is not null").select("task", "offset", "chunk")
            model = merge_tree(remote, chunks.rdd.map(tuple), fan_in, scratch)
        fitted.unpersist()

        context.addFile(directory.upload(model, f"_{job}.model"))
        header = Run(plan.command("transform", "--model", model), "header")
        directory.write("part-00000000", list(header) if plan.has_header else [])

    starts = itertools.accumulate((split.documents for split in splits), initial=plan.first_id)
    first_ids = {(split.file, split.start): first for split, first in zip(splits, starts)}
    rows = lines.mapInArrow(partial(transform_split, remote, f"_{job}.model", first_ids),
                            "value string")
    directory.write_parts(rows, [split.task for split in splits])
    directory.write("_SUCCESS")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "tfidf_spark.py", usage="spark-submit %(prog)s INPUT... -o DIRECTORY [-- TFIDF_OPTION...]",
        description="Runs tfidf on a Spark cluster, with the ids and weights of a single run.",
        allow_abbrev=False)
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, directory or glob")
    parser.add_argument("-o", "--output", required=True, metavar="DIRECTORY",
                        help="a new directory for the part files")
    parser.add_argument("--tfidf", default="tfidf", metavar="PATH",
                        help="the binary, at one path on every node (default: from PATH)")
    parser.add_argument("--fan-in", type=int, default=32, metavar="N",
                        help="the models that one task merges (default: 32)")
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    own = parser.parse_args(arguments[:cut])
    if own.fan_in < 2:
        parser.error("--fan-in must be at least 2")
    binary = shutil.which(own.tfidf)
    if binary is None:
        parser.error(f"{own.tfidf}: no such program; name the binary with --tfidf")

    spark = SparkSession.builder.appName("tfidf").getOrCreate()
    try:
        weigh(spark, os.path.abspath(binary), own.inputs, own.output, arguments[cut + 1:],
              own.fan_in)
        return 0
    except JobError as error:
        print("tfidf:", str(error).removeprefix("options: tfidf: "), file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    finally:
        spark.stop()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
