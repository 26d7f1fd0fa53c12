#include "text/link_fragments.hpp"

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("links in a tenth of the documents bring a note") {
  const auto df_of = [](std::string_view term) -> std::uint64_t {
    return term == "https" ? 10 : 0;
  };
  CHECK(link_fragment_note({}, 100, df_of).has_value());
  CHECK_FALSE(link_fragment_note({}, 200, df_of).has_value());
  CHECK_FALSE(link_fragment_note({Tokenizer::logs}, 100, df_of).has_value());
}

}  // namespace tfidf::testing
