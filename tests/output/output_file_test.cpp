#include "output/io/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "support/error.hpp"
#include "support/storage/file.hpp"

namespace tfidf::testing {
namespace {

namespace fs = std::filesystem;

void replace_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path, "--ids-out");
  file.write(bytes);
  file.commit();
}

std::string refusal_of(const std::string& path) {
  return message_of<Error>([&] { const OutputFile file(path, "--ids-out"); });
}

auto count_entries(const TempDir& directory) {
  return std::distance(fs::directory_iterator(directory.path()), {});
}

}  // namespace

TEST_CASE("a file is replaced only by commit, and keeps its mode") {
  const TempDir directory;
  const std::string path = directory.write("out", "old");
  fs::permissions(path, fs::perms{0640});
  OutputFile(path, "-o").write("abandoned");
  OutputFile(directory.path("other"), "-o").write("abandoned");
  CHECK(directory.read("out") == "old");
  CHECK(count_entries(directory) == 1);

  replace_file(path, "new");
  CHECK(directory.read("out") == "new");
  CHECK(fs::status(path).permissions() == fs::perms{0640});
  CHECK(count_entries(directory) == 1);
}

TEST_CASE("symbolic links are followed, even to nothing") {
  const TempDir directory;
  fs::create_symlink("target", directory.path("link"));
  for (const char* bytes : {"first", "second"}) {
    replace_file(directory.path("link"), bytes);
    CHECK(directory.read("target") == bytes);
    CHECK(fs::is_symlink(directory.path("link")));
  }
}

TEST_CASE("a path that cannot be written is refused at once") {
  const TempDir directory;
  fs::permissions(directory.write("kept", "old"), fs::perms{0444});
  fs::create_symlink("loop", directory.path("loop"));
  CHECK(refusal_of(directory.path("kept")) ==
        directory.path("kept") +
            ": cannot write: Permission denied; choose another path with --ids-out");
  CHECK_THAT(refusal_of(directory.path()), contains("Is a directory"));
  CHECK_THAT(refusal_of(directory.path("missing/out")), contains("No such file"));
  CHECK_THAT(refusal_of(directory.path("missing/")), contains("No such file"));
  CHECK_THAT(refusal_of(directory.path("loop")), contains("symbolic links"));
  CHECK_THAT(refusal_of(""), contains("No such file"));
  CHECK_THAT(refusal_of("/dev/fd/999"), contains("Bad file descriptor"));
}

TEST_CASE("a failed commit leaves nothing behind") {
  const TempDir directory;
  {
    OutputFile file(directory.path("out"), "-o");
    fs::create_directory(directory.path("out"));
    CHECK_THAT(message_of<Error>([&] { file.commit(); }), contains("Is a directory"));
  }
  CHECK(count_entries(directory) == 1);
}

TEST_CASE("a full device names the path, the cause and the option") {
  CHECK(message_of<Error>([] { replace_file("/dev/full", "x"); }) ==
        "/dev/full: cannot write: No space left on device; choose another path with --ids-out");
}

TEST_CASE("an open descriptor is written to, not replaced") {
  const TempDir directory;
  const File log(open(directory.write("log", "old ").c_str(), O_WRONLY | O_APPEND), "log");
  replace_file("/dev/fd/" + std::to_string(log.descriptor()), "new");
  CHECK(directory.read("log") == "old new");
}

TEST_CASE("a pipe is a stream, whose reader may go") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const File write_end(ends[1], "pipe");
  OutputFile file("/dev/fd/" + std::to_string(ends[1]), "-o");
  CHECK(file.is_stream());
  CHECK_FALSE(OutputFile("/dev/null", "-o").is_stream());

  int writes = 0;
  file.before_write([&] { ++writes; });
  file.write("x");
  CHECK(writes == 1);

  close(ends[0]);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  CHECK_THROWS_AS(file.write("x"), ClosedPipe);
  std::signal(SIGPIPE, handler);
}

}  // namespace tfidf::testing
