// Where reads and batches are cut changes neither records nor messages.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <random>
#include <thread>

#include "helpers/temp_dir.hpp"
#include "input/checks.hpp"

namespace tfidf::testing {
namespace {

struct Grammar {
  InputOptions options;
  std::string start;
  Strings pieces;
  std::string end;
};

std::vector<Grammar> grammars() {
  const Strings text{"a", "é", "東", " ", "\n", "\n", "\r\n", "\r", "\xff", "START", "long word"};
  const Strings cells{"a",  ",",    ",",    "\t",           "\n",   "\r\n",
                      "\"", "\"\"", "\xe6", "1,\"b\nc\"\n", "2,d\n"};
  const Strings records{"{\"text\":\"a\"}\n",
                        "{\"msg\":\"\\\"}\",\"id\":1.0}\n",
                        "{\"n\":1}\n",
                        "\n",
                        "{\"text\":\"\xff\"}\r\n",
                        "{\"text\":",
                        "{\"d\":[{\"text\":\"b\"},{}]}\n"};
  const Strings elements{"{\"text\":\"a\"},", "\n", " ", "{\"text\":\n\"]\\\\\"},", "12,", "{},"};
  return {
      {{}, "", text, ""},
      {{.record_start = "^START"}, "\xef\xbb\xbf", text, ""},
      {{.encoding = "shift_jis"}, "", text, ""},
      {{.fields = {"text"}}, "title\nid,text\n", cells, ""},
      {{.format = Format::tsv}, "id\ttext\n", cells, ""},
      {{.fields = {"2"}, .no_header = true}, "", cells, ""},
      {{.format = Format::json}, "", records, ""},
      {{.format = Format::json, .id = "id"}, "", records, ""},
      {{.fields = {"d[].text"}}, "", records, ""},
      {{.format = Format::json}, "[", elements, "{}]"},
      {{.format = Format::twitter}, "{\n\"statuses\":[", elements, "1],\"x\":{\"y\":\"]\"}}"},
  };
}

/// Sends the bytes through a FIFO in small pieces, each once the last has been read.
Reading read_trickle(const std::string& path, std::string_view bytes, const InputOptions& options,
                     const ReadLimits& limits, std::size_t step) {
  REQUIRE(mkfifo(path.c_str(), 0600) == 0);
  // With a reader of its own, the writer neither waits to open nor meets a closed pipe.
  const int keeper = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  std::atomic<bool> reader_done = false;
  std::thread writer([&] {
    const int descriptor = open(path.c_str(), O_WRONLY);
    // At least one byte is read before the end, so the reader is sure to have opened the FIFO.
    for (std::size_t at = 0; at < bytes.size(); at += step) {
      if (write(descriptor, bytes.data() + at, std::min(step, bytes.size() - at)) < 0) break;
      for (int unread = 1; unread > 0 && !reader_done; std::this_thread::yield()) {
        ioctl(descriptor, FIONREAD, &unread);
      }
    }
    close(descriptor);
  });
  Reading reading = read_all(Strings{path}, options, limits);
  reader_done = true;
  writer.join();
  close(keeper);
  return reading;
}

}  // namespace

TEST_CASE("cuts change nothing") {
  std::mt19937 random(20);
  const TempDir dir;
  const std::string path = dir.path("data");
  for (const Grammar& grammar : grammars()) {
    for (int round = 0; round < 60; ++round) {
      std::string bytes = grammar.start;
      for (std::size_t count = 1 + random() % 30; count > 0; --count) {
        bytes += grammar.pieces[random() % grammar.pieces.size()];
      }
      bytes += grammar.end;
      INFO(bytes);
      const std::size_t record_bytes = round % 3 == 0 ? 20 + random() % 30 : 4096;
      dir.write("data", bytes);
      const Reading expected = read_all(Strings{path}, grammar.options, {4096, record_bytes});
      REQUIRE(expected.all_utf8);
      for (const std::size_t batch : {1UL, 2 + random() % 9, 11 + random() % 60}) {
        INFO(batch);
        REQUIRE(read_all(Strings{path}, grammar.options, {batch, record_bytes}) == expected);
      }
      unlink(path.c_str());
      if (round % 20 != 0) continue;
      const std::size_t step = 1 + bytes.size() / 40;
      REQUIRE(read_trickle(path, bytes, grammar.options, {8, record_bytes}, step) == expected);
      unlink(path.c_str());
    }
  }
}

TEST_CASE("a CSV file that is cut by its batches' last bytes reads as a stream does") {
  const int seed = GENERATE(range(0, 6));
  std::mt19937 random(seed);
  // Cells that hold whole rows, or no quote for a long way, make a tail hard to place.
  const Strings pieces{"a", ",", "\n", "\"\"", "\\\\", "\n1,\"\"b\"\"\n", "\r\n2,c"};
  const std::size_t quoted_one_in = std::array{1, 5, 3000}[seed % 3];
  std::string table = "id,text\n";
  while (table.size() < 600'000) {
    if (random() % quoted_one_in != 0) {
      table += random() % (50 * quoted_one_in) == 0 ? "1,5\" disk\n" : "1,bare\n";
      continue;
    }
    table += "1,\"";
    for (std::size_t left = random() % (random() % 200 == 0 ? 3000 : 6); left > 0; --left) {
      table += pieces[random() % pieces.size()];
    }
    table += "\"\n";
  }
  const TempDir dir;
  dir.write("data", table);
  InputOptions options{.format = Format::csv};
  if (seed % 2 == 0) options.escape_char = '\\';
  const Reading expected = read_bytes(table, options, {table.size(), table.size()});
  REQUIRE(expected.failure.empty());
  REQUIRE(expected.warnings.empty());
  // The largest batch is itself parsed in pieces.
  for (const std::size_t batch : {300, 3000, 250'000}) {
    CAPTURE(batch);
    CHECK((read_all(Strings{dir.path("data")}, options, {batch, table.size()}) == expected));
  }
}

}  // namespace tfidf::testing
