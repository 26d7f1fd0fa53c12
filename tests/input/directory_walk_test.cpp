#include "input/files/directory_walk.hpp"

#include <algorithm>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"

namespace tfidf::testing {

TEST_CASE("a directory is walked in the same order, however few of its names fit") {
  const TempDir dir;
  std::vector<std::string> expected;
  for (int number = 0; number < 1500; ++number) {
    const std::string name = std::to_string(number * 7919 % 10007) + std::string(number % 90, 'x');
    expected.push_back(dir.write(number % 3 == 0 ? "5folder/" + name : name, ""));
  }
  expected.push_back(dir.write("\xe9 sorts last", ""));
  std::ranges::sort(expected);
  for (const std::size_t bytes : {0, 40'000, 1'000'000}) {
    DirectoryWalk walk(dir.path() + '/', bytes);
    std::vector<std::string> paths;
    while (auto path = walk.next()) paths.push_back(*path);
    CHECK(paths == expected);
  }
}

}  // namespace tfidf::testing
