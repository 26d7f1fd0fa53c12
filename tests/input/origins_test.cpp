// Paths, pipes, compressed files, directories and documents given one by one.
#include <bzlib.h>
#include <lzma.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <chrono>
#include <random>

#include "helpers/temp_dir.hpp"
#include "input/bytes/decompress.hpp"
#include "input/checks.hpp"

namespace tfidf::testing {
namespace {

std::string compressed(Compression compression, std::string text) {
  std::string out(text.size() * 2 + 1024, '\0');
  std::size_t size = 0;
  auto* const from = reinterpret_cast<std::uint8_t*>(text.data());
  auto* const to = reinterpret_cast<std::uint8_t*>(out.data());
  if (compression == Compression::gzip) {
    z_stream stream{from, static_cast<uInt>(text.size()), 0, to, static_cast<uInt>(out.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY);
    std::array<Bytef, 5> name{"name"};
    gz_header header{.extra = name.data(),
                     .extra_len = 4,
                     .name = name.data(),
                     .comment = name.data(),
                     .hcrc = 1};
    deflateSetHeader(&stream, &header);
    deflate(&stream, Z_FINISH);
    size = stream.total_out;
    deflateEnd(&stream);
  } else if (compression == Compression::zstd) {
    ZSTD_CCtx* context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, 31);
    ZSTD_inBuffer input{from, text.size(), 0};
    ZSTD_outBuffer output{to, out.size(), 0};
    ZSTD_compressStream2(context, &output, &input, ZSTD_e_continue);  // keeps the long window
    ZSTD_endStream(context, &output);
    size = output.pos;
    ZSTD_freeCCtx(context);
  } else if (compression == Compression::xz) {
    CHECK(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC64, nullptr, from, text.size(), to, &size,
                                  out.size()) == LZMA_OK);
  } else {
    unsigned room = out.size();
    BZ2_bzBuffToBuffCompress(out.data(), &room, text.data(), text.size(), 1, 0, 0);
    size = room;
  }
  return out.substr(0, size);
}

constexpr std::array all_compressions{Compression::gzip, Compression::zstd, Compression::xz,
                                      Compression::bzip2};

/// A pipe whose reading end has a path.
class LivePipe {
 public:
  LivePipe() { REQUIRE(pipe(ends_.data()) == 0); }
  ~LivePipe() {
    for (const int end : ends_) close(end);
  }
  Strings paths() const { return {"/dev/fd/" + std::to_string(ends_[0])}; }
  void send(std::string_view bytes) const {
    REQUIRE(write(ends_[1], bytes.data(), bytes.size()) == std::ssize(bytes));
  }

 private:
  std::array<int, 2> ends_{};
};

struct TextSink final : RecordSink {
  void add(const Record& record) override {
    if (record.text == "refused") throw Error("the sink refuses");
    texts.emplace_back(record.text);
  }
  Strings texts;
};

class OneByteSource final : public Source {
 public:
  explicit OneByteSource(std::string_view bytes) : source_(prefixed_source(bytes, nullptr)) {}
  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    return source_->read(into.first(1), deadline);
  }

 private:
  SourcePtr source_;
};

}  // namespace

TEST_CASE("compressed input has any number of members, and must be whole") {
  for (const Compression compression : all_compressions) {
    INFO(static_cast<int>(compression));
    const std::string first = compressed(compression, "one\ntw");
    const std::string all = first + compressed(compression, "") + compressed(compression, "o\n");
    check_reads(all + std::string(8, '\0'), {}, {"1=one", "2=two"});
    check_fails(all + "this is trailing text", {}, "damaged");
    for (std::size_t size = 10; size < first.size(); ++size) {
      CHECK_THAT(read_bytes(first.substr(0, size)).failure, contains("truncated"));
    }
    std::string flipped = first;
    flipped[flipped.size() - 3] ^= 1;
    check_fails(flipped, {}, "checksum");

    const SourcePtr source =
        decompressing_source(std::make_unique<OneByteSource>(all), compression, "");
    std::string text;
    std::array<char, 3> piece{};
    for (std::optional<std::size_t> count; (count = source->read(piece, next_deadline())) != 0;) {
      text.append(piece.data(), count.value_or(0));
    }
    CHECK(text == "one\ntwo\n");
  }
}

TEST_CASE("gzip data that makes the library miscount its input is only damaged") {
  const std::string_view bytes(
      "\037\213\010\000=\274\222\227+\202\013\202\013\000\337!\315\375\015=\274\222\227+\0\0\0",
      27);
  check_fails(bytes, {}, "input: the gzip data is");
}

TEST_CASE("several compressed files read as their text does") {
  const TempDir dir;
  std::string text;
  for (int line = 0; line < 20'000; ++line) text += fmt::format("line {}\n", line * 7919);
  Strings paths{dir.write("plain", text)};
  for (const Compression compression : all_compressions) {
    paths.push_back(dir.write(std::to_string(paths.size()), compressed(compression, text)));
  }
  const Reading expected = read_all(Strings(paths.size(), paths[0]));
  CHECK(expected.documents.size() == 100'000);
  CHECK(read_all(paths, {}, {4096, 4096, 1, 1}) == expected);
  CHECK(read_all(paths, {}, {4096, 4096, 8 << 20, 4}) == expected);
  paths.push_back(dir.write("cut.gz", compressed(Compression::gzip, text).substr(0, 999)));
  CHECK_THAT(read_all(paths).failure, contains("cut.gz: the gzip data is truncated"));
}

TEST_CASE("a lone file of blocks gets memory for them whatever its name") {
  const TempDir dir;
  const auto has_blocks = [](const std::string& path) {
    return input_needs({{Strings{path}}}).blocks;
  };
  CHECK(has_blocks(dir.write("blocks", compressed(Compression::bzip2, "oak\n"))));
  CHECK_FALSE(has_blocks(dir.write("stream", compressed(Compression::gzip, "oak\n"))));
  CHECK_FALSE(has_blocks(dir.write("empty", "")));
  CHECK_FALSE(has_blocks(dir.path("missing")));
  // Opening it would wait for a writer.
  REQUIRE(mkfifo(dir.path("fifo").c_str(), 0600) == 0);
  CHECK_FALSE(has_blocks(dir.path("fifo")));
}

TEST_CASE("each file has its own format and lines, and numbers count on") {
  const TempDir dir;
  const Reading reading = read_all(
      Strings{dir.write("a.txt", "a\nb"), dir.write("empty.csv", ""),
              dir.write("b.JSONL.Gz", compressed(Compression::gzip, "{\"msg\":\"c\"}\n")),
              dir.write("c.Tsv", "n\ttext\n1\td\n"), dir.write("d.json", "{\"other\":1}")});
  CHECK(reading.documents == Strings{"1=a", "2=b", "3=c", "4=d", "5=(blank)"});
  CHECK(reading.lines == std::vector<std::uint64_t>{1, 2, 1, 2, 1});
  CHECK_THAT(reading.warnings, contains("d.json: no record of this file has the text field"));
  CHECK(read_all(Strings{dir.write("l.csv", "y,text\n1,a\n")}, {}, usual_limits, {{"--label", "y"}})
            .documents == Strings{"1=a|field=1"});
  CHECK_FALSE(read_all(Strings{"/proc/self/status"}, {}, {16, 4096}).documents.empty());
}

TEST_CASE("paths are checked before any is read") {
  const TempDir dir;
  REQUIRE(mkfifo(dir.path("fifo").c_str(), 0600) == 0);
  CHECK_THAT(message_of<Error>([&] {
               read_all(Strings{dir.path("fifo"), dir.path("none")});
             }),
             contains("none: No such file"));
  CHECK_THAT(message_of<Error>([&] { read_all(Strings{dir.path()}); }), contains("-f files"));
  Reader reader({{Strings{dir.path("fifo")}, {}}}, {}, usual_limits, {});
  RawBatch batch;
  CHECK(reader.cut(batch) == Cut::idle);
}

TEST_CASE("a file that is truncated while it is read fails, and one that grows does not") {
  const InputOptions options = GENERATE(InputOptions{}, InputOptions{.record_start = "^a"},
                                        InputOptions{.encoding = "latin1"});
  const std::size_t new_size = GENERATE(0, 150'000, 200'002);
  std::string log;
  while (log.size() < 200'000) log += "a line...\n";
  const TempDir dir;
  Reader reader({{Strings{dir.write("log", log)}, options}}, {}, {4096, 1 << 20}, {});
  RawBatch batch;
  TextSink sink;
  const auto read_batch = [&] {
    if (reader.cut(batch) == Cut::end) return false;
    batch.parse(sink);
    reader.settle(batch);
    return true;
  };
  const auto read_rest = [&] {
    while (read_batch()) continue;
  };
  read_batch();
  const bool is_rotated = GENERATE(false, true);
  dir.write("log", (is_rotated ? "a\n" + log : log + "a\n").substr(0, new_size));
  if (is_rotated && new_size > log.size()) {
    CHECK_THAT(message_of<Error>(read_rest), contains("log: the file was rewritten"));
  } else if (new_size < log.size()) {
    CHECK_THAT(message_of<Error>(read_rest), contains("log: the file became shorter"));
  } else {
    read_rest();
    CHECK(sink.texts.size() == 20'001);
  }
}

TEST_CASE("a live pipe gives each record as it arrives") {
  const std::vector<std::pair<InputOptions, std::string>> inputs{
      {{}, "B\nunfinished"},
      {{.format = Format::json}, "{\"text\":\"B\"}\n"},
      {{.fields = {"text"}}, "text\nB\n"},
      {{}, compressed(Compression::gzip, "B\n")}};
  for (const auto& [options, bytes] : inputs) {
    const LivePipe live;
    Reader reader({{.origin = live.paths(), .options = options, .is_live = true}}, {}, usual_limits,
                  {});
    RawBatch batch;
    TextSink sink;
    CHECK(reader.cut(batch) == Cut::idle);
    live.send(bytes);
    for (int tries = 0; tries < 200 && sink.texts.empty(); ++tries) {
      if (reader.cut(batch) == Cut::ready) batch.parse(sink);
    }
    CHECK(sink.texts == Strings{"B"});
    CHECK(reader.cut(batch) == Cut::idle);
    CHECK(reader.bytes_read() == bytes.size());
  }
}

TEST_CASE("an error in the sink gets the place of its record") {
  const TempDir dir;
  Reader reader({{Strings{dir.write("a", "fine\nrefused\n")}, {}}}, {}, usual_limits, {});
  CHECK(reader.total_bytes() == 13);
  RawBatch batch;
  TextSink sink;
  REQUIRE(reader.cut(batch) == Cut::ready);
  batch.parse(sink);
  CHECK(message_of<Error>([&] { reader.settle(batch); }) == dir.path("a:2: the sink refuses"));
}

TEST_CASE("a file that is read in pieces equals the same bytes from a stream") {
  std::mt19937 random(0);
  const bool json = GENERATE(false, true);
  std::string bytes;
  while (bytes.size() < 3'000'000) {
    const std::string text = std::string(random() % (random() % 900 == 0 ? 250'000 : 300), 'a') +
                             (random() % 500 == 0 ? "\xff" : "é");
    bytes += (json ? R"({"text":")" + text + "\"}" : text) + (random() % 2 == 0 ? "\n" : "\r\n");
  }
  const TempDir dir;
  const InputOptions options{.format = json ? Format::json : Format::lines};
  constexpr ReadLimits limits{1 << 20, 4 << 20, 4 << 20, 2};
  const Reading from_file = read_all(Strings{dir.write("a", bytes)}, options, limits);
  const Reading from_stream = read_bytes(bytes, options, limits);
  REQUIRE(from_file.documents.size() == static_cast<std::size_t>(std::ranges::count(bytes, '\n')));
  CHECK((from_file.documents == from_stream.documents));
  CHECK((from_file.lines == from_stream.lines));
}

TEST_CASE("the files format walks directories in order") {
  const TempDir dir;
  dir.write("b/z", "one\ntwo\xff");
  dir.write("b/y.gz", compressed(Compression::gzip, "packed"));
  dir.write("a", "");
  dir.write("c", std::string("\xff\xfex\0", 4));
  std::filesystem::create_directory_symlink(dir.path(), dir.path("loop"));
  const InputOptions options{.format = Format::files};
  for (const std::size_t batch : {1, 1000}) {
    const Reading reading = read_all(Strings{dir.path()}, options, {batch, 1000, 1000});
    CHECK(reading.documents == Strings{dir.path("a=(blank)"), dir.path("b/y.gz=packed"),
                                       dir.path("b/z=one\ntwo "), dir.path("c=x")});
    CHECK_THAT(reading.warnings, contains("b/z:2: invalid UTF-8"));
    CHECK_THAT(read_all(Strings{dir.path()}, options, {batch, 7, 1000}).failure,
               contains("b/z: the file is larger"));
  }
}

namespace {

MemoryTable::Column column_of(std::string name, const Strings& values) {
  return {std::move(name), [values, next = std::size_t{0}]() mutable {
            return next < values.size() ? std::optional<std::string_view>(values[next++])
                                        : std::nullopt;
          }};
}

}  // namespace

TEST_CASE("the columns of a table in memory are fields") {
  const auto table = [](const Strings& languages) {
    return MemoryTable{{column_of("post", {"oak", "elm\xff", "if"}), column_of("lang", languages),
                        column_of("key", {"a", "b", "c"})},
                       "posts"};
  };
  const MemoryTable posts = table({"en", "en", "fr"});
  for (const std::size_t batch : {1, 1000}) {
    const Reading reading =
        read_all(posts, {.id = "key", .where = {"lang=en"}}, {batch, 1000}, {{"--show", "lang"}});
    CHECK(reading.documents == Strings{"a=oak|field=en", "b=elm |field=en"});
    CHECK_THAT(reading.warnings, contains("posts[1]: invalid UTF-8"));
  }
  CHECK(read_all(posts, {.fields = {"lang"}}).documents == Strings{"1=en", "2=en", "3=fr"});
  CHECK_THAT(read_all(table({"en"})).failure, contains("fewer lang than documents"));
  CHECK_THAT(read_all(table({"a", "b", "c", "d"})).failure, contains("more lang than documents"));
  CHECK_THROWS_WITH(read_all(posts, {.id = "nope"}), contains("(found: post, lang, key)"));
}

TEST_CASE("documents may be given one by one") {
  const auto given = [](const Strings& documents) {
    return MemoryTable{{column_of("text", documents)}};
  };
  for (const std::size_t batch : {1, 1000}) {
    const Reading reading = read_all(given({"a\nb", "", "c\n\xff"}), {}, {batch, 1000});
    CHECK(reading.documents == Strings{"1=a\nb", "2=(blank)", "3=c\n "});
    CHECK_THAT(reading.warnings, contains("input:3: invalid UTF-8"));
    CHECK_THAT(read_all(given({"a", "too long"}), {}, {batch, 4}).failure, contains("input:2:"));
  }
  CHECK_THROWS_AS(read_all(given({}), {.format = Format::csv}), UsageError);
}

}  // namespace tfidf::testing
