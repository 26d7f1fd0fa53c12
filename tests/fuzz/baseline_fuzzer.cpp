// Any bytes as a baseline are either refused, or give templates that every later step can use.
#include "analyses/patterns/baseline.hpp"
#include "analyses/patterns/variable_rules.hpp"

namespace tfidf::testing {
namespace {

/// Checksums would stop nearly every input at the door.
std::string with_frames_sealed(std::string_view bytes) {
  constexpr std::size_t preamble_size = 12;
  std::string sealed(bytes.substr(0, preamble_size));
  FrameWriter frames([&](std::string_view part) { sealed += part; }, sealed.size());
  for (Unpacker in(bytes.substr(sealed.size())); in.rest().size() >= frame_overhead;) {
    const std::size_t size = in.fixed<std::uint32_t>();
    in.fixed<std::uint64_t>();
    frames.add(in.take(std::min(size, in.rest().size())));
  }
  frames.flush();
  return sealed;
}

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
  tfidf::testing::use_baseline(tfidf::testing::with_frames_sealed(bytes));
  return 0;
}
