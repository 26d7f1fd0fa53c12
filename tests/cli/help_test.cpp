#include "cli/help.hpp"

#include <sstream>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("each command's help fits a terminal") {
  for (const Command& command : all_commands()) {
    std::istringstream page(help_text(command));
    for (std::string line; std::getline(page, line);) {
      INFO(line);
      CHECK(line.size() <= 80);
    }
  }
}

TEST_CASE("help shows a command's own options and defaults") {
  CHECK_THAT(help_text(*find_command("fit")), contains("--prune") && !contains("--float32"));
  CHECK_THAT(help_text(*find_command("rare")),
             contains("default logs") && !contains("default words"));
}

}  // namespace tfidf::testing
