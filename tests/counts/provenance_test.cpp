#include "counts/model/provenance.hpp"

#include "helpers/catch.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {

TEST_CASE("a model from other libraries warns, and one from another dictionary does not merge") {
  const TermSettings terms{.token_pattern = "a"};
  const TermRules rules(terms);
  ModelHeader header{.documents = {1, 0}, .recipe = {.terms = terms}};
  record_provenance(header, rules);
  const std::string own_identity = header.dictionary_identity;
  const std::string own = model_bytes(header, {});
  header.dictionary_identity = " pcre2=9.1";
  const std::string older = model_bytes(header, {});
  header.dictionary_identity = "0123456789abcdef";
  const std::string foreign = model_bytes(header, {});

  std::vector<std::string> warnings;
  const Warn warn = [&](std::string_view text) { warnings.emplace_back(text); };
  warn_of_other_provenance(model_in(own), rules, warn);
  CHECK(warnings.empty());
  const ModelFile first = model_in(older);
  warn_of_other_provenance(first, rules, warn);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], contains("another version of PCRE2"));

  MergedProvenance merged(first, warn);
  merged.add(model_in(own));
  merged.add(first);
  merged.record(header);
  CHECK(warnings.size() == 2);
  CHECK(header.dictionary_identity == own_identity);
  CHECK_THAT(message_of([&] { merged.add(model_in(foreign)); }), contains("Japanese dictionary"));
}

}  // namespace tfidf::testing
