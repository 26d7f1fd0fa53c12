#include "cli/help.hpp"

#include <algorithm>
#include <sstream>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("each command's help fits a terminal") {
  for (const Command& command : all_commands()) {
    const std::string brief = brief_help_text(command);
    INFO(brief);
    CHECK(std::ranges::count(brief, '\n') < 24);
    std::istringstream pages(brief + help_text(command));
    for (std::string line; std::getline(pages, line);) {
      INFO(line);
      CHECK(line.size() <= 80);
    }
  }
}

TEST_CASE("help gives a command's own options in full") {
  const auto without_spaces = [](std::string_view text) {
    std::string rest = without_markup(text);
    std::erase_if(rest, [](char letter) { return letter == ' ' || letter == '\n'; });
    return rest;
  };
  for (const Command& command : all_commands()) {
    const std::string page = without_spaces(help_text(command));
    for (const Option* option : command.listed_options()) {
      if (option->details.empty()) continue;
      INFO(command.title() << " --" << option->name);
      const bool is_own = command.name.empty() || command.own_option(option->name) != nullptr;
      CHECK((page.find(without_spaces(option->details)) != std::string::npos) == is_own);
    }
  }
}

TEST_CASE("help shows each of a command's options once") {
  for (const Command& command : all_commands()) {
    const std::string page = help_text(command);
    CHECK_FALSE(command.essentials.empty());
    for (const Option* option : command.listed_options()) {
      const std::string start = (option->letter != 0 ? "\n  " : "\n      ") + option->synopsis();
      INFO(command.title() << start);
      const auto entries = [&](char next) {
        const std::size_t first = page.find(start + next);
        return first == std::string::npos ? 0 : first == page.rfind(start + next) ? 1 : 2;
      };
      CHECK(entries(' ') + entries('\n') == 1);
    }
  }
}

}  // namespace tfidf::testing
