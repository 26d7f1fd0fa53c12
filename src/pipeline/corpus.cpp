#include "pipeline/corpus.hpp"

#include <unistd.h>
#include <algorithm>
#include <utility>

#include "counts/model/provenance.hpp"
#include "pipeline/reducer.hpp"
#include "pipeline/replay.hpp"
#include "support/size.hpp"
#include "text/function_words.hpp"

namespace tfidf {

namespace {

MemoryPlan plan_corpus(const Job& job, const TermRules& rules, const Reading& reading,
                       const CorpusDescription& description) {
  MemoryPlan plan = plan_memory(job, {.rules_bytes = rules.memory(),
                                      .input = input_needs(reading.sources),
                                      .reserved_percent = description.reserved_percent});
  if (description.keep == Keep::frequencies) plan.table = plan.table + std::exchange(plan.spool, 0);
  if (!description.is_gathered) return plan;
  // The spool would add half as much again to the peak. A temporary file is about as fast, and the
  // system can reclaim its pages.
  if (access(job.temp.directory.c_str(), W_OK) == 0) plan.spool = plan.spool.take(mebibyte);
  plan.read.batch_bytes = std::min(plan.read.batch_bytes, 512 * kibibyte);
  return plan;
}

}  // namespace

Corpus::Corpus(Job& job, Reading reading, const CorpusDescription& description)
    : job_(job),
      rules_(job.settings.terms, job.settings.resources.memory),
      plan_(plan_corpus(job, rules_, reading, description)),
      frequencies_(plan_.table.bytes(), job.temp, job.stop) {
  if (description.keep != Keep::frequencies) spool_.emplace(plan_.spool, job.temp);
  if (reading.chooser != nullptr) reading.chooser->begin(plan_);
  count(std::move(reading));
  if (spool_) {
    choose_vocabulary(description);
  } else if (!totals_.any_term) {
    warn_of_no_terms(job, totals_, std::nullopt);
  }
}

void Corpus::count(Reading reading) {
  Monitor& monitor = job_.monitor;
  {
    const auto feed = Feed::open(job_, plan_, rules_, std::move(reading));
    Reducer reducer(monitor, frequencies_, spool_ ? &*spool_ : nullptr);
    run_count_graph(job_, plan_, *feed, reducer);
    totals_ = feed->finish();
  }
  monitor.phase = Phase::merging;
  const StageTimer timer(monitor, "merge");
  frequencies_.end_counting();
}

TermExclusion Corpus::exclude_function_words(TermExclusion others) {
  const auto words = std::make_shared<const FunctionWords>(
      job_.settings.terms, totals_.documents.with_text, [&](const FunctionWords::TakeDf& take) {
        counted_terms()([&](const TermCount& count) { take(count.term, count.df); });
      });
  job_.monitor.stop_word_languages = words->languages();
  return [words, others = std::move(others)](std::string_view term) -> std::string_view {
    if (words->excludes(term)) return "--stop-words auto";
    return others ? others(term) : "";
  };
}

void Corpus::choose_vocabulary(const CorpusDescription& description) {
  const StageTimer timer(job_.monitor, "merge");
  Settings settings = job_.settings;
  settings.formula = description.formula.value_or(settings.formula);
  settings.limits.exclusion = settings.terms.auto_stop_words
                                  ? exclude_function_words(description.exclusion)
                                  : description.exclusion;
  const bool with_columns = description.keep == Keep::rows_and_columns;
  vocabulary_.emplace(settings, totals_.documents.counted(settings.formula), frequencies_.walk(),
                      [&](const Selection& selection) {
                        Tally tally = frequencies_.select(selection, with_columns);
                        tally.tokens += totals_.uncounted_tokens;
                        return tally;
                      });
  if (vocabulary_->tally().tokens == 0) warn_of_no_terms(job_, totals_, vocabulary_->removed_by());
  job_.monitor.terms = vocabulary_->tally().columns;
}

ModelHeader Corpus::model_header() const {
  const Settings& settings = job_.settings;
  ModelHeader header{.documents = totals_.documents,
                     .grouped = settings.grouped(),
                     .pruned = settings.prune,
                     .recipe = settings};
  record_provenance(header, rules_);
  return header;
}

Budget Corpus::spare_memory() const {
  return plan_.assured() + plan_.spool.without(spool_->memory()) +
         plan_.table.without(frequencies_.loaded_memory());
}

void Corpus::replay(const RowStages& stages, Phase phase, const GivenWeights* given) {
  Monitor& monitor = job_.monitor;
  monitor.bytes_done = monitor.documents_done = monitor.weights = 0;
  monitor.bytes_total = totals_.batch_input_bytes;
  monitor.phase = phase;
  Replay replay(plan_, *spool_, frequencies_, vocabulary_->weigher(), given);
  run_replay_graph(job_, plan_, replay, stages);
}

void Corpus::write(RowWriter& writer) {
  const StageTimer timer(job_.monitor, "write");
  const Tally& tally = vocabulary_->tally();
  writer.begin({.columns = tally.columns,
                .rows = totals_.rows(),
                .cells = job_.settings.top ? std::nullopt : std::optional(tally.cells),
                .last_number = totals_.last_number,
                .longest_id = totals_.longest_id,
                .for_each_column = vocabulary_->entries()},
               {plan_.output_lane_bytes, spare_memory().bytes(), job_.temp});
  replay({[&] { return writer.make_lane(); }}, Phase::writing);
  writer.finish();
}

void weigh_documents(Job& job, Reading reading, RowWriter& writer) {
  Corpus corpus(job, std::move(reading),
                {writer.needs_columns() ? Keep::rows_and_columns : Keep::rows});
  const Vocabulary& vocabulary = corpus.vocabulary();
  if (corpus.totals().documents.counted(job.settings.formula) == 1 &&
      vocabulary.tally().cells > 0 && vocabulary.weigher().idf(1) == 0) {
    // Rows of zeros show the problem, so advice is enough. A --top list of them looks like an
    // answer, so it gets a warning.
    if (const Warn& tell = job.settings.top ? job.warn : job.advise)
      tell(
          "there is only one document, so every idf and weight is 0; give several, or use --idf "
          "none");
  }
  corpus.write(writer);
}

}  // namespace tfidf
