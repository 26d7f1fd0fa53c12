#include "text/chain.hpp"

#include <algorithm>

#include "text/japanese/builtin_segmenter.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// Directs each filter to the next and the last to `sink`. Returns where terms go in.
TermSink& start_all(const Chain::Filters& filters, TermSink& sink) {
  TermSink* next = &sink;
  for (std::size_t index = filters.size(); index-- > 0;) {
    filters[index]->start(*next);
    next = filters[index].get();
  }
  return *next;
}

}  // namespace

void Chain::analyze(std::string_view text, TermSink& sink) {
  if (text.empty()) return;
  sink_ = &sink;
  start_filters();
  if (!steps_.ignored.empty() || !steps_.kept.empty()) {
    // The tokenizer sees only the parts between the matches.
    steps_.tokenizer->assume_japanese(assumes_japanese_ || holds_kana(text));
  }
  const char* at = text.data();
  steps_.ignored.start(text, 0);
  while (const std::optional<std::string_view> match = steps_.ignored.next()) {
    has_ignored_ = true;
    analyze_between(text, at, match->data());
    at = std::max(at, match->data() + match->size());
  }
  analyze_between(text, at, text.data() + text.size());
  finish_filters();
}

bool Chain::analyze_lines(std::string_view lines, TermSink& sink, LineEnds& ends) {
  if (!steps_.ignored.empty() || !steps_.kept.empty()) return false;
  sink_ = &sink;
  line_ends_ = &ends;
  start_filters();
  return steps_.tokenizer->analyze_lines(lines, *filter_input_, *this);
}

void Chain::assume_japanese(bool value) {
  assumes_japanese_ = value;
  steps_.tokenizer->assume_japanese(value);
}

void Chain::end_line(bool has_words) {
  finish_filters();
  line_ends_->end_line(has_words);
  start_filters();
}

void Chain::start_filters() {
  filter_output_ = &start_all(steps_.term_filters, *sink_);
  filter_input_ = &start_all(steps_.word_filters, *filter_output_);
}

void Chain::finish_filters() {
  for (const auto& filter : steps_.word_filters) filter->finish();
  for (const auto& filter : steps_.term_filters) filter->finish();
}

void Chain::analyze_between(std::string_view text, const char* from, const char* to) {
  if (from >= to) return;
  steps_.kept.start(utf8::between(text.data(), to), from - text.data());
  while (const std::optional<std::string_view> match = steps_.kept.next()) {
    steps_.tokenizer->analyze(utf8::between(from, match->data()), *filter_input_);
    filter_output_->add({&*match, 1});
    from = match->data() + match->size();
    steps_.kept.skip_to(from);
  }
  steps_.tokenizer->analyze(utf8::between(from, to), *filter_input_);
}

std::string_view Chain::removed_by() const {
  std::string_view latest = has_ignored_ ? "--ignore-pattern" : "";
  const auto note = [&latest](std::string_view option) {
    if (!option.empty()) latest = option;
  };
  note(steps_.tokenizer->removed_by());
  for (const auto& filter : steps_.word_filters) note(filter->removed_by());
  for (const auto& filter : steps_.term_filters) note(filter->removed_by());
  return latest;
}

}  // namespace tfidf
