// Weighing against a model, in one pass.
#include "counts/model/model_lookup.hpp"
#include "pipeline/arena.hpp"
#include "pipeline/jobs.hpp"
#include "pipeline/row_output.hpp"
#include "pipeline/text_input.hpp"

namespace tfidf {
namespace {

struct TransformLane : CountLane {
  Buffer<TermColumn> columns;
  RowOutput output;
};

void warn_of_mismatch(const Task& task, const ModelFile& model, const TextInput& input) {
  const ModelHeader& header = model.header();
  if (header.tokenizer_revision != tokenizer_revision) {
    task.warn(fmt::format("{}: made with tokenizer revision {}, not {}, so its terms may differ",
                          model.name(), header.tokenizer_revision, tokenizer_revision));
  }
  if (header.dictionary_identity != input.dictionary_identity()) {
    task.warn(fmt::format("{}: made with another MeCab dictionary, so its terms may differ",
                          model.name()));
  }
  if (header.pruned && task.settings.keep_unseen) {
    task.warn(fmt::format("{}: the terms that --prune removed count as unseen", model.name()));
  }
}

/// A term that the model never saw has a column only if it is listed. --keep-unseen keeps it
/// without one.
std::uint64_t unseen_column(const Key& key, const Selection& selection, bool keep_unseen) {
  if (selection.is_listed()) return selection.listed_column(key.view());
  return keep_unseen ? 0 : dropped;
}

}  // namespace

void run_transform(const Task& task, const ModelFile& model, Documents documents,
                   RowWriter& writer) {
  run_job(task, [&](TempSpace& temp) {
    const Settings& settings = task.settings;
    Monitor& monitor = task.monitor;
    TextInput input(task, std::move(documents), temp, true);
    const MemoryPlan& plan = input.plan();
    warn_of_mismatch(task, model, input);

    std::optional<StageTimer> timer(std::in_place, monitor, "load model");
    const std::uint64_t n = model.header().documents.counted(settings.formula);
    const TermWalk counted = walk_of(model.terms());
    const Selection selection(settings, n, counted);
    const std::size_t readers = std::clamp<std::size_t>(
        plan.lanes_bytes / (3 * RunReader::memory(model.terms().largest_block)), 1,
        plan.lanes.lanes);
    const ModelLookup lookup(model, selection, settings.keep_unseen, {plan.table_bytes, readers},
                             task.stop);
    const Weigher weigher(settings, n, lookup.tally());
    monitor.terms = lookup.tally().columns;
    timer.reset();

    Feed& feed = input.open(writer.needs().text);
    timer.emplace(monitor, "write");
    writer.begin({.columns = lookup.tally().columns,
                  .for_each_column = list_columns(selection, counted, weigher)},
                 {plan.output_lane_bytes, plan.spool_bytes, temp});

    const auto weigh = [&](TransformLane& lane) {
      const std::span<const Entry> entries = lane.counter.terms();
      lane.columns.resize(entries.size());
      lookup.find(entries, lane.columns);
      const std::span<BatchTerm> terms = lane.output.rows.start(
          lane.counter.batch(), lane.place, entries.size(), weigher, input.file_of(lane.place));
      for (std::size_t id = 0; id < entries.size(); ++id) {
        const auto [df, column] = lane.columns[id];
        const Key& key = entries[id].key;
        terms[id] = {key, weigher.idf(df),
                     df != 0 ? column : unseen_column(key, selection, settings.keep_unseen)};
      }
      lane.output.prepare(writer);
    };
    Flow<TransformLane>(monitor, task.stop, plan.lanes)
        .source("read", [&](TransformLane& lane, bool /*alone*/) { return feed.read(lane); })
        .parallel("count", [&](TransformLane& lane) { feed.count(lane); })
        .ordered("number", [&](TransformLane& lane) { feed.number(lane); })
        .parallel("weigh and format", weigh)
        .ordered("write", [&](TransformLane& lane) { lane.output.commit(monitor); })
        .run();
    const FeedTotals totals = input.close();
    writer.finish();
    timer.reset();

    if (monitor.weights > 0) return;
    std::optional<std::string_view> rule;
    if (totals.any_term) {
      if (lookup.tally().cells == 0) rule = selection.removed_by(counted);
      rule = rule.value_or("the model's vocabulary (see --keep-unseen)");
    }
    warn_of_no_terms(task, totals, rule);
  });
}

}  // namespace tfidf
