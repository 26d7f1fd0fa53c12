"""Runs tfidf on an Apache Spark cluster, with the ids and weights of a single run.

    spark-submit tfidf_spark.py INPUT... -o DIRECTORY [-- TFIDF_OPTION...]

Each split of the input streams through `tfidf fit`, the models are merged as a tree, and each
split then streams through `tfidf transform`. Only models are shuffled. A task's result depends on
its split alone, so Spark may run it any number of times. This is one file because in cluster
mode spark-submit uploads nothing that lies beside it.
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
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote, urlsplit

import pyarrow as pa
from pyspark import SparkFiles, StorageLevel, TaskContext
from pyspark.sql import DataFrame, SparkSession, functions

CHUNK_BYTES = 1 << 20
CHUNKS_IN_A_FETCH = 256
FIT_SCHEMA = "task int, offset long, chunk binary, file string, start long, documents long, " \
             "damaged long, warnings string"
FILE_OPTIONS = ("--stop-words", "--terms-file", "--vocabulary", "--mecab-user-dictionary")
REFUSED = {
    "--group-by --group-pattern --record-start": "a document could span two splits",
    "--since --until": "executors may be in other time zones; choose the records with --where",
    "--include": "Spark reads no archives; choose the files with a glob in INPUT",
    "--vocabulary-out": "run `tfidf vocab` on the model in the output directory",
    "--ids-out --labels-out": "each split would overwrite the file",
    "--model": "the job fits a model of its own",
    "--output -o": "name the output directory before the `--`",
    "--threads -j": "set spark.task.cpus",
    "--stats --progress": "Spark reports on the tasks",
}
JOINABLE_FORMATS = ("svmlight", "tsv", "csv", "jsonl", "dense")
# Spark decodes all of these but xz, which is refused once its first bytes are seen.
COMPRESSION_SUFFIX = re.compile(r"\.(gz|gzip|bz2|zst|zstd|deflate|lz4|snappy|xz)$")
# UTF-16 and UTF-32 marks, then gzip, zstd, xz and bzip2.
UNDECODED = re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ\0"
                       rb"|BZh[1-9]1AY&SY")
ARCHIVE = re.compile(rb"PK\x03\x04|.{257}ustar(\0|  \0)", re.DOTALL)
NOT_JSON_LINES = re.compile(rb"\s*(\[|\{\s*\n|window\.|Grailbird\.)")
# The binary judges a file's format and line ends by this many bytes.
SNIFFED_BYTES = 1 << 16
LEAD_IN_BYTES = 1 << 10
# As in a single run, the job fails if damaged records exceed both this count and this share.
MOST_DAMAGE_EXCUSED = 5
RECORDS_PER_DAMAGED = 100
PARTS_IN_NAME_ORDER = 100_000  # Spark pads the number of a part to five digits

Chunk = tuple[int, int, bytes]  # which model, the offset in it, the bytes
SplitKey = tuple[str, int]  # the file's URI, and the first byte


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
    temp_dir: str | None = None  # if none is named, each machine has its own default
    tests: list[str] = field(default_factory=list)  # --where
    numbering: list[str] = field(default_factory=list)  # what decides how records are numbered
    is_lines_by_default: bool = False  # if so, a single run would go by each file's content
    is_lenient: bool = False
    shipped_binary: str | None = None  # its path within what --archives has unpacked
    # The width of each TSV file's first row, by which the binary judges all its other rows.
    widths: dict[str, int] = field(default_factory=dict)
    lead_in_text: str = field(default_factory=lambda: uuid.uuid4().hex)

    def program(self) -> str:
        return self.shipped_binary and find_shipped(self.shipped_binary) or self.binary

    def scratch_directory(self) -> tempfile.TemporaryDirectory[str]:
        parent = self.temp_dir or os.environ.get("TMPDIR") or "/var/tmp"
        return tempfile.TemporaryDirectory(prefix="tfidf-", dir=parent)

    def bare_command(self, verb: str, *arguments: str) -> list[str]:
        temp_dir = [f"--temp-dir={self.temp_dir}"] if self.temp_dir else []
        return [self.program(), verb, *self.common, *temp_dir, *arguments]

    def command(self, verb: str, *arguments: str) -> list[str]:
        line = self.bare_command(verb, *arguments)
        if verb != "merge":
            line += self.reading + self.tests
            for option, name in self.files:
                line += [option, name if os.path.isabs(name) else SparkFiles.get(name)]
        return line + self.writing if verb == "transform" else line


def find_shipped(name: str) -> str | None:
    """Spark unpacks --archives among its own files, and YARN in the working directory."""
    return shutil.which(SparkFiles.get(name)) or shutil.which(os.path.abspath(name))


def format_by_extension(files: Iterable[str]) -> str | None:
    names = {"json": "json", "jsonl": "json", "ndjson": "json", "csv": "csv", "tsv": "tsv"}
    stems = (COMPRESSION_SUFFIX.sub("", name.lower()) for name in files)
    formats = {names.get(stem.rpartition(".")[2]) for stem in stems}
    if len(formats) > 1:
        raise UsageError("the inputs have extensions of different formats; name one with --format")
    return formats.pop()


def splits_at_newlines(encoding: str) -> bool:
    with suppress(LookupError):
        name = codecs.lookup(encoding).name
        return "\n".encode(name) == b"\n" and not name.startswith(("iso2022", "utf-7", "hz"))
    return False


def names_a_stop_list(binary: str, name: str) -> bool:
    """A language wins over a file of the same name. Only the binary knows the languages."""
    looks_like_names = name.replace(",", "").isalpha()
    if not looks_like_names or not os.path.isfile(name):
        return looks_like_names
    with tempfile.TemporaryDirectory() as empty:
        program = os.path.abspath(binary) if os.sep in binary else binary
        return subprocess.run([program, "--stop-words", name], cwd=empty, input=b"",
                              capture_output=True).returncode == 0


def make_plan(binary: str, options: Sequence[str], files: Sequence[str], threads: int) -> Plan:
    parser = argparse.ArgumentParser("tfidf_spark.py", add_help=False, allow_abbrev=False)
    for flags in REFUSED:
        for flag in flags.split():
            parser.add_argument(flag, dest=flag, nargs="?", const=True)
    for flag in (*FILE_OPTIONS, "--field", "--show", "--where"):
        parser.add_argument(flag, dest=flag, action="append", default=[])
    for flags in ("-f --format", "-O --output-format", "-k --top", "-S --memory", "-T --temp-dir",
                  "--precision", "--label", "--id", "--encoding"):
        parser.add_argument(*flags.split())
    parser.add_argument("--first-id", type=int, default=1)
    for flags in ("--float32", "--keep-unseen", "--no-header", "--prune", "--skip-retweets",
                  "--csv-verbatim", "--csv-bom", "--strict", "--lenient"):
        parser.add_argument(flags, action="store_true")
    known, reading = parser.parse_known_args(options)

    def given(*flags: str) -> list[str]:
        words = []
        for flag in flags:
            value = vars(known)[flag if flag in vars(known) else flag[2:].replace("-", "_")]
            if isinstance(value, list):
                words += [f"{flag}={each}" for each in value]
            elif value:
                words.append(flag if value is True else f"{flag}={value}")
        return words

    if options and not options[0].startswith("-"):
        raise UsageError(f"{options[0]}: only the main job runs under Spark, and only its options "
                         "may follow the `--`")
    for flags, reason in REFUSED.items():
        for flag in flags.split():
            if vars(known)[flag] is not None:
                raise UsageError(f"{flag} does not work under Spark: {reason}")
    has_field = bool(given("--field"))
    named_format = known.format or format_by_extension(files)
    input_format = named_format or ("" if has_field else "lines")
    if not (input_format in ("lines", "twitter") or input_format == "json" and has_field
            or input_format == "tsv" and known.no_header):
        raise UsageError("each line must be readable on its own: use --format lines, twitter, "
                         "json with --field, or tsv with --no-header")
    if known.output_format not in (None, *JOINABLE_FORMATS):
        raise UsageError(f"parts of {known.output_format} cannot be joined; "
                         f"give -O one of {', '.join(JOINABLE_FORMATS)}")
    if known.encoding and not splits_at_newlines(known.encoding):
        raise UsageError(f"--encoding {known.encoding} cannot be split at newlines; "
                         "convert the input to UTF-8")

    shipped = []
    for flag in FILE_OPTIONS:
        for name in vars(known)[flag]:
            if flag == "--stop-words" and names_a_stop_list(binary, name):
                reading += [flag, name]
            else:
                shipped.append((flag, os.path.abspath(name)))
    # Damage is judged on the totals, since it may all lie in one split.
    numbering = [f"--format={input_format}", *(given("--strict") or ["--lenient"]),
                 *given("--field", "--encoding", "--no-header", "--skip-retweets")]
    return Plan(
        binary=binary,
        common=[f"--threads={threads}", *given("--memory")],
        reading=reading + numbering,
        writing=given("--output-format", "--top", "--precision", "--float32", "--keep-unseen",
                      "--label", "--id", "--show", "--csv-verbatim", "--csv-bom"),
        pruning=given("--prune"),
        files=shipped,
        input_format=input_format,
        is_utf8=not known.encoding or codecs.lookup(known.encoding).name == "utf-8",
        has_header=known.output_format in ("csv", "dense"),
        first_id=known.first_id,
        temp_dir=known.temp_dir,
        tests=given("--where"),
        numbering=numbering,
        is_lines_by_default=not named_format,
        is_lenient=known.lenient,
    )


# What executors run.


class Run:
    """A run of the binary. Iterating gives its output, and raises if it fails."""

    def __init__(self, command: list[str], place: str, source: Iterable[Any] = (),
                 whole_lines: bool = False, lead_in_lines: int = 0) -> None:
        self.command, self.place, self.source = command, place, source
        self.whole_lines, self.lead_in_lines = whole_lines, lead_in_lines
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
            self.messages = re.sub(r"(?m)(?<=^tfidf: stdin:)\d+",
                                   lambda line: str(int(line[0]) - self.lead_in_lines),
                                   log.read().decode(errors="replace"))
        if status != 0:
            cause = self.messages.strip() or f"{self.command[0]} ended with status {status}"
            raise (UsageError if status == 2 else JobError)(f"{self.place}: {cause}")

    def documents(self) -> int:
        """What --stats reported. Only the binary knows how many documents lines of JSON hold."""
        if found := re.search(r"^documents:? +(\d+)", self.messages, re.MULTILINE):
            return int(found[1])
        raise JobError(f"{self.command[0]} did not report its documents: {self.messages}")

    def damaged_records(self) -> int:
        totals = re.search(r"^tfidf: in all, (.*)", self.messages, re.MULTILINE)
        return sum(map(int, re.findall(r"(\d+) record", totals[1]))) if totals else 0


def lines_of(batch: Any) -> memoryview:
    """Arrow lays the lines of a batch end to end, so none is touched here."""
    lines = batch.column("line")
    _, offsets, data = lines.buffers()
    starts = memoryview(offsets).cast("q" if pa.types.is_large_binary(lines.type) else "i")
    return memoryview(data)[starts[lines.offset]:starts[lines.offset + len(lines)]]


@dataclass(frozen=True)
class Split:
    """The lines of a file that one task reads."""

    file: str
    start: int
    head: memoryview
    rest: Iterator[memoryview]

    @property
    def place(self) -> str:
        return f"{unquote(self.file)} from byte {self.start}"

    def check_file_start(self, input_format: str) -> None:
        """Refuses a file that a single run would not read as lines that end in LF."""
        name = unquote(self.file)
        if UNDECODED.match(self.head):
            raise JobError(f"{name}: Spark cannot read this compression or encoding line by line")
        if ARCHIVE.match(self.head):
            raise JobError(f"{name}: Spark cannot read an archive line by line; unpack it")
        if input_format in ("json", "twitter") and NOT_JSON_LINES.match(self.head):
            raise JobError(f"{name}: not one JSON record on each line; convert it with `jq -c`")
        line, _, others = bytes(self.head[:SNIFFED_BYTES]).partition(b"\n")
        if b"\r" in line.rstrip(b"\r") and (input_format == "tsv" or not others):
            raise JobError(f"{name}: its lines seem to end in CR, but Spark splits at LF; "
                           "convert it with `tr '\\r' '\\n'`")

    def check_is_lines(self, plan: Plan) -> Split:
        """Refuses a file in which a single run would find JSON or a table. Only the binary knows,
        so it reads the start both ways. Use the result in place of this split."""
        head = self.head
        while len(head) < SNIFFED_BYTES and (more := next(self.rest, None)) is not None:
            head = memoryview(b"".join((head, more)))
        encoding = [option for option in plan.numbering if option.startswith("--encoding")]

        def counts(*options: str) -> bytes | None:
            command = plan.bare_command("fit", "-o", "-", "--lenient", *encoding, *options)
            with suppress(JobError):
                return b"".join(Run(command, self.place, [head[:SNIFFED_BYTES]]))
            return None

        if counts() != counts("--format=lines"):
            raise JobError(f"{unquote(self.file)}: this looks like JSON or a table, which a later "
                           "split cannot tell; name the format with --format")
        return replace(self, head=head)

    def run(self, plan: Plan, command: list[str], first_id: int | None = None) -> Run:
        """The binary judges the compression, line ends and layout of its input by how it starts.
        So a split from the middle of a file is led in by a plain line that makes no document."""
        lead_in, lead_in_records = b"", 0
        if self.start == 0:
            self.check_file_start(plan.input_format)
            # Spark has dropped one byte-order mark, and the binary must not drop a second.
            lead_in = codecs.BOM_UTF8 if plan.is_utf8 and self.head[:3] == codecs.BOM_UTF8 else b""
        elif plan.input_format in ("json", "twitter"):
            lead_in = b"," * LEAD_IN_BYTES + b"\n"  # JSON Lines may have commas between records
        elif width := 1 if plan.input_format == "lines" else plan.widths.get(self.file):
            cells = [plan.lead_in_text.ljust(LEAD_IN_BYTES, "-"), *[plan.lead_in_text] * width]
            lead_in, lead_in_records = "\t".join(cells[:width]).encode() + b"\n", 1
            # First among the tests, so that the user's own never see this record.
            command = [*command[:2], rf"--where=text!~\A{plan.lead_in_text}", *command[2:]]
        if first_id is not None:
            command = [*command, f"--first-id={first_id - lead_in_records}"]
        return Run(command, self.place, itertools.chain((lead_in, self.head), self.rest),
                   whole_lines=first_id is not None, lead_in_lines=lead_in.count(b"\n"))


def open_split(batches: Iterator[Any]) -> Split | None:
    """None if the task's split has no lines."""
    first = next((batch for batch in batches if batch.num_rows), None)
    if first is None:
        return None
    return Split(first.column("file")[0].as_py(), first.column("start")[0].as_py(),
                 lines_of(first), map(lines_of, batches))


def measure_first_row(batches: Iterator[Any]) -> Iterator[Any]:
    """For the split that starts a TSV file, the file and the cells in its first row."""
    split = open_split(batches)
    if split is None or split.start > 0:
        return
    for lines in itertools.chain([split.head], split.rest):
        if row := re.search(rb"(?m)^.*\S.*", lines):
            yield pa.record_batch({"file": [split.file], "width": [row[0].count(b"\t") + 1]})
            return


def number_split(plan: Plan, batches: Iterator[Any]) -> Iterator[Any]:
    """How many numbers a split takes. Records that fail --where take theirs too."""
    if split := open_split(batches):
        command = plan.bare_command("fit", "--stats", "-o", "-", "--terms=\x01", *plan.numbering)
        run = split.run(plan, command)
        list(run)
        yield pa.record_batch({"file": [split.file], "start": [split.start],
                               "documents": [run.documents()]})


def fit_split(plan: Plan, batches: Iterator[Any]) -> Iterator[Any]:
    """Rows of FIT_SCHEMA: the chunks of the split's model, then one row that describes it."""
    split = open_split(batches)
    if split is None:
        return
    schema = pa.schema({"task": pa.int32(), "offset": pa.int64(), "chunk": pa.binary(),
                        "file": pa.string(), "start": pa.int64(), "documents": pa.int64(),
                        "damaged": pa.int64(), "warnings": pa.string()})

    def row(**fields: object) -> Any:
        return pa.RecordBatch.from_pylist([{"task": TaskContext.get().partitionId(), **fields}],
                                          schema)

    if split.start == 0 and plan.is_lines_by_default:
        split = split.check_is_lines(plan)
    run = split.run(plan, plan.command("fit", "--stats", "-o", "-"))
    for index, chunk in enumerate(run):
        yield row(offset=index * CHUNK_BYTES, chunk=chunk)
    # That no record passes is worth a note only if it holds for all splits.
    warnings = re.findall(r"^tfidf: (?!no record passes)(.*)", run.messages, re.MULTILINE)
    yield row(file=split.file, start=split.start, documents=run.documents(),
              damaged=run.damaged_records(),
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


def merge_group(plan: Plan, options: Sequence[str], group: int,
                chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    with plan.scratch_directory() as directory:
        if models := store(chunks, directory):
            command = plan.command("merge", "-o", "-", *options, *models)
            for index, chunk in enumerate(Run(command, "merge")):
                yield group, index * CHUNK_BYTES, chunk


def transform_split(plan: Plan, model: str, first_ids: dict[SplitKey, int],
                    batches: Iterator[Any]) -> Iterator[Any]:
    """Rows of many lines each, less the last newline, which Spark's writer adds."""
    split = open_split(batches)
    if split is None:
        return
    key = split.file, split.start
    drops_header = plan.has_header and key != next(iter(first_ids))
    command = plan.command("transform", "--quiet", "--model", SparkFiles.get(model))
    for index, chunk in enumerate(split.run(plan, command, first_ids[key])):
        lines = chunk.partition(b"\n")[2] if index == 0 and drops_header else chunk
        if lines:
            yield pa.record_batch([pa.array([lines[:-1]], pa.binary())], ["value"])


# What the driver runs.


def hadoop_path(spark: Any, name: str) -> tuple[Any, Any]:
    """The file system of a name, and its full path there. The name is not decoded as a URI."""
    encoding = spark._jvm.System.getProperty("sun.jnu.encoding")
    # spark-submit has already put a question mark for each byte that Java could not read.
    if encoding == "ANSI_X3.4-1968" and ("??" in name or not name.isascii()):
        raise JobError(f"{name}: in this locale Java reads only ASCII names; "
                       "set LC_ALL=C.UTF-8 on every node")
    path = spark._jvm.org.apache.hadoop.fs.Path(name)
    system = path.getFileSystem(spark._jsc.hadoopConfiguration())
    return system, system.makeQualified(path)


class OutputDirectory:
    """A new directory on any file system that Hadoop knows."""

    def __init__(self, spark: Any, name: str) -> None:
        self.spark = spark
        self.system, self.root = hadoop_path(spark, name)
        if self.system.exists(self.root):
            raise JobError(f"{name}: already exists; remove it, or choose another with -o")

    def path(self, name: str) -> Any:
        return self.spark._jvm.org.apache.hadoop.fs.Path(self.root, name)

    def ship(self, local: str, name: str) -> None:
        """Saves a file of the driver here, from where each executor fetches it."""
        self.system.copyFromLocalFile(hadoop_path(self.spark, f"file:{local}")[1], self.path(name))
        self.spark.sparkContext.addFile(self.path(name).toUri().toASCIIString())

    def write(self, name: str, pieces: Iterable[bytes] = ()) -> None:
        stream = self.system.create(self.path(name))
        for piece in pieces:
            stream.write(piece)
        stream.close()

    def write_parts(self, lines: Any) -> None:
        text = lines.select(lines.value.cast("string"))
        text.write.mode("append").text(self.root.toString(), compression="none")

    def mark_success(self) -> None:
        # Spark's committer has usually done so, and on an object store lists the parts in it.
        if not self.system.exists(self.path("_SUCCESS")):
            self.write("_SUCCESS")


def in_task_order(spark: Any, rows: Any, tasks: Sequence[int]) -> Any:
    """Spark numbers its tasks, and so its part files, by the size of their splits. This renumbers
    them before they run, so that no row is shuffled and no part has to be renamed."""
    rising_runs: list[list[int]] = []
    for task in tasks:
        if not rising_runs or task < rising_runs[-1][-1]:
            rising_runs.append([])
        rising_runs[-1].append(task)
    java, source = spark._jvm, rows._jdf.rdd()
    to_scala = java.PythonUtils.toSeq
    # A Scala set serves as the function that says which tasks to keep.
    pieces = [java.org.apache.spark.rdd.PartitionPruningRDD.create(source, to_scala(run).toSet())
              for run in rising_runs]
    ordered = spark._jsc.sc().union(to_scala(pieces), source.elementClassTag())
    return DataFrame(spark._jsparkSession.createDataFrame(ordered, rows._jdf.schema()), spark)


def as_glob(spark: Any, name: str) -> str:
    """Spark takes every input for a glob, but a name that exists stands only for itself."""
    def escaped(path: Any) -> str:
        return re.sub(r"[][{}*?\\]", r"\\\g<0>", path.toString())

    system, path = hadoop_path(spark, name)
    if system.exists(path):
        return escaped(path)
    is_relative = not re.match(r"/|[a-zA-Z][\w+.-]*:", name)
    glob = f"{escaped(system.getWorkingDirectory())}/{name}" if is_relative else name
    if not system.globStatus(hadoop_path(spark, glob)[1]):
        raise JobError(f"{name}: no such file, and none matches it as a glob")
    return glob


def file_key(uri: str) -> tuple[str, str]:
    """The same for all the ways in which Spark spells one file."""
    return urlsplit(uri).netloc, unquote(urlsplit(uri).path)


def text_reader(spark: Any) -> Any:
    return spark.read.options(lineSep="\n", recursiveFileLookup=True)


def list_files(spark: Any, inputs: Sequence[str]) -> list[str]:
    files = []
    for name in inputs:
        found = text_reader(spark).text(as_glob(spark, name)).inputFiles()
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
    return text_reader(spark).text([as_glob(spark, name) for name in inputs]).select(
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
        options = plan.pruning if groups == 1 else []
        chunks = regroup(chunks, groups, lambda chunk: chunk[0] // fan_in)
        chunks = chunks.mapPartitionsWithIndex(partial(merge_group, plan, options))
    chunks.persist(StorageLevel.DISK_ONLY)
    fetches = -(-chunks.count() // CHUNKS_IN_A_FETCH)  # the driver holds one at a time
    pieces = chunks if fetches == 1 else regroup(chunks, fetches, lambda c: c[1] // CHUNK_BYTES)
    [model] = store(pieces.toLocalIterator(), directory)
    chunks.unpersist()
    return model


def check_options(plan: Plan, model: str) -> None:
    """A run on no input finds bad options before any task starts. It leaves an empty model."""
    fit = Run(plan.command("fit", "--stats", "-o", model), "options")
    list(fit)
    if fit.documents() > 0:
        raise UsageError("a file is named among the options; name inputs before the `--`")
    list(Run(plan.command("transform", "--model", model), "options"))


def with_widths(plan: Plan, lines: Any) -> Plan:
    if plan.input_format != "tsv":
        return plan
    # The lead-in has to reach the columns of the text.
    least = max(map(int, re.findall(r"--field=(\d+)", " ".join(plan.numbering))), default=1)
    rows = lines.mapInArrow(measure_first_row, "file string, width long").collect()
    return replace(plan, widths={row.file: max(row.width, least) for row in rows})


def count_records(plan: Plan, lines: Any, splits: Sequence[Any]) -> dict[SplitKey, int]:
    """The records of each split, in input order, with those that --where leaves out."""
    counted = splits
    if plan.tests and splits:
        schema = "file string, start long, documents long"
        counted = lines.mapInArrow(partial(number_split, plan), schema).collect()
    counts = {(split.file, split.start): split.documents for split in counted}
    return {(split.file, split.start): counts[split.file, split.start] for split in splits}


def check_damage(plan: Plan, damaged: int, records: int) -> None:
    is_much = damaged > MOST_DAMAGE_EXCUSED and damaged * RECORDS_PER_DAMAGED > records
    if is_much and not plan.is_lenient:
        raise JobError(f"{min(damaged, records)} of {records} records are damaged; check "
                       "--encoding and --format, or go on with --lenient")


def report(plan: Plan, splits: Sequence[Any]) -> None:
    sys.stderr.writelines(split.warnings for split in splits)
    if plan.tests and not any(split.documents for split in splits):
        print("tfidf: no record passes", *plan.tests, file=sys.stderr)
    if len(splits) > PARTS_IN_NAME_ORDER:
        print(f"tfidf: there are over {PARTS_IN_NAME_ORDER:,} parts, so join them in the order of "
              "their numbers, as `sort -V` gives it", file=sys.stderr)


def weigh(spark: Any, binary: str, inputs: Sequence[str], output: str,
          options: Sequence[str] = (), fan_in: int = 32) -> None:
    files = list_files(spark, inputs)
    threads = int(spark.sparkContext.getConf().get("spark.task.cpus", "1"))
    plan = make_plan(binary, options, files, threads)
    if "/" in binary and not os.path.isabs(binary):
        plan = replace(plan, shipped_binary=binary, binary=os.path.abspath(binary))
    # --temp-dir may name a disk that only the executors have.
    local = plan if os.path.isdir(plan.temp_dir or "") else replace(plan, temp_dir=None)
    directory = OutputDirectory(spark, output)
    job = uuid.uuid4().hex[:8]  # Spark keeps the files it ships by name, for the whole session

    with local.scratch_directory() as scratch:
        model = os.path.join(os.path.abspath(scratch), "empty.model")
        check_options(local, model)

        copies = [(option, f"_{job}-{index}") for index, (option, _) in enumerate(plan.files)]
        for (_, path), (_, name) in zip(plan.files, copies):
            directory.ship(path, name)
        lines = read_splits(spark, inputs)
        remote = with_widths(replace(plan, files=copies), lines)

        fitted = lines.mapInArrow(partial(fit_split, remote), FIT_SCHEMA)
        fitted.persist(StorageLevel.DISK_ONLY)
        order = {file_key(file): index for index, file in enumerate(files)}
        splits = sorted(fitted.drop("chunk").where("file is not null").collect(),
                        key=lambda split: (order[file_key(split.file)], split.start))
        report(plan, splits)
        records = count_records(remote, lines, splits)
        check_damage(plan, sum(split.damaged for split in splits), sum(records.values()))
        if splits:
            chunks = fitted.where("chunk is not null").select("task", "offset", "chunk")
            model = merge_tree(remote, chunks.rdd.map(tuple), fan_in, os.path.dirname(model))
        else:
            header = Run(local.command("transform", "--model", model), "header")
            directory.write("part-00000", list(header))
        fitted.unpersist()
        directory.ship(model, f"_{job}.model")

    if splits:
        starts = itertools.accumulate(records.values(), initial=plan.first_id)
        first_ids = dict(zip(records, starts))
        rows = lines.mapInArrow(partial(transform_split, remote, f"_{job}.model", first_ids),
                                "value binary")
        directory.write_parts(in_task_order(spark, rows, [split.task for split in splits]))
    directory.mark_success()


def find_binary(name: str) -> str:
    """A relative path stays one, because each executor may have unpacked a copy of its own."""
    if "/" in name and not os.path.isabs(name):
        if find_shipped(name):
            return name
    elif found := shutil.which(name):
        return os.path.abspath(found)
    raise UsageError(f"{name}: no such program on the driver; name the binary with --tfidf")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "tfidf_spark.py", usage="spark-submit %(prog)s INPUT... -o DIRECTORY [-- TFIDF_OPTION...]",
        description="Runs tfidf on a Spark cluster, with the ids and weights of a single run.",
        allow_abbrev=False)
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, directory or glob")
    parser.add_argument("-o", "--output", required=True, metavar="DIRECTORY",
                        help="a new directory for the part files")
    parser.add_argument("--tfidf", default="tfidf", metavar="PATH",
                        help="the binary: one path on every node, or a relative path into what "
                             "--archives ships (default: from PATH)")
    parser.add_argument("--fan-in", type=int, default=32, metavar="N",
                        help="the models that one task merges (default: 32)")
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    own = parser.parse_args(arguments[:cut])
    if own.fan_in < 2:
        parser.error("--fan-in must be at least 2")

    spark = SparkSession.builder.appName("tfidf").getOrCreate()
    try:
        weigh(spark, find_binary(own.tfidf), own.inputs, own.output, arguments[cut + 1:],
              own.fan_in)
        return 0
    except JobError as error:
        print("tfidf:", str(error).removeprefix("options: tfidf: "), file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    finally:
        spark.stop()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
