#include "analyses/patterns/variable_rules.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "support/size.hpp"

namespace tfidf {
namespace {

// Learning from a sample takes about twice the sample's size. It uses the lanes' share of the
// budget, which is free once the input has been read.
constexpr std::size_t sample_bytes = 3 * mebibyte;

std::size_t sample_cost(const LineTemplate& one) {
  constexpr std::size_t overhead = 96;
  return overhead + one.words.size() + one.separators.size() +
         sizeof(std::uint64_t) * std::ranges::count(one.words, '\0');
}

}  // namespace

TemplateSample::TemplateSample(const Walk<LineKind>& kinds, const TeachingCount& count_of) {
  // Among equal counts the earlier kind is kept. Kinds come in hash order, so that is a fair draw.
  std::multimap<std::uint64_t, LineTemplate, std::greater<>> by_count;
  std::size_t bytes = 0;
  std::uint64_t dropped_count = 0;
  kinds([&](const LineKind& kind) {
    const std::uint64_t count = count_of(kind);
    if (count <= dropped_count || kind.line_template.record_class.is_request) return;
    bytes += sample_cost(kind.line_template);
    by_count.emplace(count, kind.line_template);
    while (bytes > sample_bytes) {
      const auto last = std::prev(by_count.end());
      bytes -= sample_cost(last->second);
      dropped_count = last->first;
      by_count.erase(last);
    }
  });
  is_whole = dropped_count == 0;
  templates.reserve(by_count.size());
  for (auto& entry : by_count) templates.push_back(std::move(entry.second));
}

void VariableRules::start(const Walk<LineKind>& templates, const TeachingCount& count_of) {
  templates([&](const LineKind& kind) {
    const std::uint64_t count = count_of(kind);
    const bool is_open = kind.open_places.find_first_not_of('\0') != std::string::npos;
    if (kind.line_template.record_class.is_request) {
      paths_.add(kind.line_template, kind.count(), count, is_open);
    } else if (is_open && count > 0) {
      open_templates_.add(kind.line_template, kind.open_places);
    }
  });
  paths_.finish();
}

void VariableRules::apply(LineTemplate& line_template) const {
  if (line_template.record_class.is_request) return paths_.apply(line_template);
  open_templates_.apply(line_template);
  contexts_.apply(line_template);
}

}  // namespace tfidf
