#include "input/content/content_format.hpp"

#include "input/content/json_shape.hpp"
#include "input/content/table_shape.hpp"
#include "input/formats.hpp"

namespace tfidf {

std::optional<TextStart> judged_start(std::string_view arrived, Coverage coverage,
                                      const ReadPlan& plan) {
  const std::string_view text = arrived.substr(0, judged_bytes);
  const std::size_t end = text.find('\n', text.find_first_not_of(ascii_space));
  if (plan.is_live && end != not_found) {
    const std::string_view line = text.substr(0, end + 1);
    if (!json_goes_on(line) && !header_needs_rows(line, plan)) return TextStart{line};
  }
  if (text.size() == judged_bytes || coverage == Coverage::at_limit) return TextStart{text, true};
  if (coverage == Coverage::whole_file) return TextStart{text};
  return std::nullopt;
}

bool needs_content(const InputOptions& options, std::string_view name) {
  const InputFormat* named = format_for(options, name);
  return named == nullptr ||
         (named->format == Format::json && !options.format && options.fields.empty());
}

Format format_by_content(const TextStart& start, const ReadPlan& plan, std::string_view name) {
  // With --field, the user has said that the input is not lines.
  const bool has_fields = !plan.options.fields.empty();
  const std::string_view text = trim_space(start.text);
  if (format_for(plan.options, name) != nullptr || looks_like_json(start)) {
    return !has_fields && looks_like_tweets(start) ? Format::twitter : Format::json;
  }
  if (has_fields && (text.starts_with('{') || text.starts_with('['))) return Format::json;
  if (is_tweet_script(text)) return Format::twitter;
  return table_format(start, plan).value_or(has_fields ? Format::csv : Format::lines);
}

}  // namespace tfidf
