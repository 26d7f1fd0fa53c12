#include "support/storage/file.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <future>
#include <string>
#include <thread>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("files that cannot be read are named with the cause") {
  CHECK(message_of([] { File::open("/no/file"); }) == "/no/file: No such file or directory");
  CHECK(message_of([] { File::open("/"); }) == "/: Is a directory");
}

TEST_CASE("a writer that waits at a full pipe goes on when the pipe is enlarged") {
  using namespace std::chrono_literals;
  for (int round = 0; round < 100; ++round) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const int capacity = fcntl(ends[0], F_GETPIPE_SZ);
    const File writer(ends[1], "writer");
    const auto written = std::async(std::launch::async, [&] {
      writer.write(std::string(static_cast<std::size_t>(capacity) + 1, 'x'));
    });
    // This is closed first, so that a failure does not leave the writer waiting.
    const File reader(ends[0], "reader");
    for (int held = 0; held < capacity; ioctl(ends[0], FIONREAD, &held)) {
      std::this_thread::sleep_for(100us);
    }

    reader.enlarge_pipe();
    const bool system_refused = fcntl(ends[0], F_GETPIPE_SZ) == capacity;
    if (system_refused) {
      std::string bytes(capacity, '\0');
      reader.read_some(bytes);
    }
    REQUIRE(written.wait_for(120s) == std::future_status::ready);
  }
}

}  // namespace tfidf::testing
