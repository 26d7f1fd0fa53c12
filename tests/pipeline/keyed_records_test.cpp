#include "pipeline/groups/keyed_records.hpp"

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("a group pattern gives its captures joined, or its whole match") {
  const auto key_of = [](const std::string& pattern) {
    KeyedRecords records(false, Regex(pattern, "--group-pattern"));
    records.start(100'000);
    Buffer<char> text;
    text.append(std::string_view("May 4 09:15 up"));
    records.add({.text = text.view()});
    return records.without_key() == 1 ? "(none)" : std::string(records.keys()[0].key.view());
  };
  CHECK(key_of(R"(\d\d:)") == "09:");
  CHECK(key_of(R"(^(\w+) \d (\d\d))") == "May 09");
  CHECK(key_of("(down)|(up)") == "up");
  CHECK(key_of("June") == "(none)");
}

}  // namespace tfidf::testing
