// Any bytes as a model either open or are refused. Checksums would stop nearly every input at the
// door, so the input is also tried with its frames sealed again.
#include "counts/model/model_lookup.hpp"
#include "fuzz/right_checksums.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {
namespace {

void use_model(std::string_view bytes) try {
  const ModelFile model = model_in(bytes);
  const TermWalk walk = walk_of(model.terms());
  const Selection selection(model.header().recipe, model.header().documents.with_text, walk);
  for (const std::size_t memory : {300, 100'000}) {
    const ModelLookup lookup(model, selection, true, {memory, 1}, {});
    const std::array<Entry, 2> terms{{{Key::from("disk"), 1, {1}}, {Key::from("zone"), 1, {1}}}};
    std::array<TermColumn, 2> columns{};
    lookup.find(terms, columns);
  }
} catch (const Error&) {
  // A refusal is a right answer.
}

}  // namespace
}  // namespace tfidf::testing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  tfidf::testing::use_model(bytes);
  tfidf::testing::use_model(tfidf::testing::with_right_checksums(bytes));
  return 0;
}
