#include "pipeline/text_input.hpp"

#include "support/text.hpp"

namespace tfidf {

TextInput::TextInput(const Task& task, Documents documents, TempSpace& temp, bool one_pass)
    : task_(task),
      temp_(temp),
      rules_(task.settings.terms),
      plan_(task.plan != nullptr ? *task.plan
                                 : plan_memory(task.settings, {rules_.memory(), one_pass,
                                                               may_be_json(documents.origin,
                                                                           task.settings.input)})) {
  if (const auto* paths = std::get_if<std::vector<std::string>>(&documents.origin)) {
    for (const std::string& path : *paths) {
      file_names_.push_back(path == "-" ? "stdin" : printable(path));
    }
  }
  std::vector<FieldRequest> fields;
  if (documents.label) fields.push_back({"--label", *documents.label});
  if (const auto& name = task.settings.input.group_by) fields.push_back({"--group-by", *name});
  reader_.emplace(std::move(documents.origin), task.settings.input, fields, plan_.read, task.warn);
}

Feed& TextInput::open(bool with_text) {
  if (!with_text || file_names_.size() < 2) file_names_.clear();
  task_.monitor.bytes_total = reader_->total_bytes().value_or(0);
  task_.monitor.phase = Phase::counting;
  const FeedParts parts{task_, plan_, rules_, temp_, *reader_};
  feed_ = task_.settings.grouped() ? make_group_feed(parts)
                                   : make_record_feed(parts, {with_text, !file_names_.empty()});
  return *feed_;
}

FeedTotals TextInput::close() {
  feed_->finish();
  FeedTotals totals = feed_->totals();
  task_.monitor.input_bytes = reader_->bytes_read();
  task_.monitor.documents = totals.rows();
  feed_.reset();
  reader_.reset();
  return totals;
}

void warn_of_no_terms(const Task& task, const FeedTotals& totals,
                      std::optional<std::string_view> later_rule) {
  if (totals.documents.with_text == 0) return;
  const TermSettings& terms = task.settings.terms;
  if (later_rule || !totals.removed_by.empty()) {
    task.warn(fmt::format("no terms are left: {} removed them all",
                          later_rule.value_or(totals.removed_by)));
  } else {
    task.warn(fmt::format("no terms are left: the text has none that {} accepts",
                          !terms.terms.empty()   ? "--terms"
                          : terms.token_pattern  ? "--token-pattern"
                          : terms.char_ngrams    ? "--char-ngrams"
                          : terms.ngrams.min > 1 ? "--ngrams"
                                                 : "the --tokenizer"));
  }
}

}  // namespace tfidf
