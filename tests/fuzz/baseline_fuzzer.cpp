// Any bytes as a baseline are either refused, or give templates that every later step can use.
#include "analyses/patterns/baseline.hpp"
#include "analyses/patterns/variable_rules.hpp"
#include "fuzz/right_checksums.hpp"

namespace tfidf::testing {
namespace {

void use_baseline(std::string_view bytes) try {
  std::vector<LineKind> kinds;
  read_baseline([&](std::uint64_t offset, std::size_t size,
                    Buffer<char>& /*scratch*/) { return bytes.substr(offset, size); },
                bytes.size(), [](const BaselineHeader& /*header*/) {},
                [&](const SavedTemplate& saved) {
                  kinds.push_back({0, {saved.count}, {}, saved.line_template, saved.open_places});
                });
  const Walk<LineKind> walk = [&](const Visitor<LineKind>& visit) {
    for (const LineKind& kind : kinds) visit(kind);
  };
  VariableRules rules;
  rules.start(walk, &LineKind::count);
  rules.learn(TemplateSample(walk, &LineKind::count));
  for (const LineKind& member : kinds) {
    LineTemplate kind = member.line_template;
    rules.apply(kind);
    open_places_for(kind, member.line_template, member.open_places);
    kind.spell();
  }
} catch (const Error&) {
  // A refusal is a right answer.
}

}  // namespace
}  // namespace tfidf::testing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  tfidf::testing::use_baseline(bytes);
  tfidf::testing::use_baseline(tfidf::testing::with_right_checksums(bytes));
  return 0;
}
