#include "pipeline/vectorizer_core.hpp"

#include <algorithm>
#include <utility>

#include "counts/model/provenance.hpp"
#include "input/bytes/search.hpp"
#include "input/read_plan.hpp"
#include "pipeline/direct_weigher.hpp"
#include "pipeline/graphs/graphs.hpp"
#include "support/text.hpp"
#include "weights/row_batcher.hpp"

namespace tfidf {
namespace {

void warn_of_mismatch(const Job& job, const ModelFile& model, const TermRules& rules) {
  warn_of_other_provenance(model, rules, job.warn);
  if (model.header().pruned && job.settings.keep_unseen) {
    job.warn(fmt::format("{}: the terms that --prune removed count as unseen", model.name()));
  }
}

}  // namespace

/// All that one thread needs to weigh a document without a graph.
struct VectorizerCore::Workspace {
  Workspace(const TermRules& rules, std::size_t longest_run) : weigher(rules, longest_run) {}

  DirectWeigher weigher;

  RowBatcher batcher;
};

VectorizerCore::VectorizerCore(Job& job, SharedModel model, InputNeeds needs)
    : settings_(job.settings),
      model_(std::move(model)),
      rules_(settings_.terms, settings_.resources.memory),
      plan_(plan_memory(job, {.rules_bytes = rules_.memory(), .one_pass = true, .input = needs})) {
  warn_of_mismatch(job, *model_, rules_);
  const StageTimer timer(job.monitor, "load model");
  const Run& terms = model_->terms();
  const std::size_t readers = std::clamp<std::size_t>(
      plan_.lanes_bytes / (3 * RunReader::memory(terms.largest_block)), 1, plan_.lanes.lanes);
  const auto load = [&](const Selection& selection) {
    // Where an unseen term is kept, a term that the limits dropped must not pass for one.
    lookup_.emplace(*model_, selection, settings_.keep_unseen || settings_.terms.hash.has_value(),
                    ModelLookup::Room{plan_.table.bytes(), readers}, job.stop);
    return lookup_->tally();
  };
  vocabulary_.emplace(settings_, model_->header().documents.counted(settings_.formula),
                      walk_of(terms), load);
}

VectorizerCore::~VectorizerCore() = default;

void VectorizerCore::transform(Job& job, Reading reading, RowWriter& writer) const {
  const std::uint64_t columns = vocabulary_->tally().columns;
  job.monitor.terms = columns;
  auto feed = Feed::open(job, plan_, rules_, std::move(reading));
  const StageTimer timer(job.monitor, "write");
  writer.begin({.columns = columns, .for_each_column = vocabulary_->entries()},
               {plan_.output_lane_bytes, plan_.spool.bytes(), job.temp});
  run_transform_graph(job, plan_, *feed, start_rows(), {[&] { return writer.make_lane(); }});
  const FeedTotals totals = std::exchange(feed, nullptr)->finish();
  writer.finish();

  if (job.monitor.weights > 0) return;
  std::optional<std::string_view> rule;
  if (totals.any_term) {
    rule = vocabulary_->removed_by().value_or("the model's vocabulary (see --keep-unseen)");
  }
  warn_of_no_terms(job, totals, rule);
}

void VectorizerCore::transform(std::string_view document, const Warn& warn,
                               const Visitor<RowBatch>& use) const {
  if (document.size() > plan_.read.record_bytes) {
    throw Error(too_large_message("the document", plan_.read));
  }
  std::unique_ptr<Workspace> space = take_workspace();
  const std::span<char> text = space->weigher.pad(document);
  if (!is_utf8(document)) {
    constexpr std::string_view cause = "invalid UTF-8; convert the document first";
    if (settings_.input.strict) throw Error(std::string(cause));
    warn(cause);
    replace_invalid(text, ' ');
  }

  const std::string_view clean = space->weigher.clean(text, settings_.cleaning);
  const bool blank = is_blank_text(clean.data() == text.data() ? document : clean);
  const auto count = [&](BatchCounter& counter) {
    if (!blank) space->weigher.analyzer().analyze(clean, counter);
    counter.end_document(0, blank);
  };
  use(space->batcher.gather(
      space->weigher.weigh(plan_.document_bytes(document.size()), start_rows(), count)));

  // Buffers never shrink, so those that an unusually large document has grown are not kept.
  if (document.size() > plan_.read.batch_bytes) return;
  const std::lock_guard lock(workspaces_mutex_);
  idle_workspaces_.push_back(std::move(space));
}

std::unique_ptr<VectorizerCore::Workspace> VectorizerCore::take_workspace() const {
  if (const std::lock_guard lock(workspaces_mutex_); !idle_workspaces_.empty()) {
    std::unique_ptr<Workspace> space = std::move(idle_workspaces_.back());
    idle_workspaces_.pop_back();
    return space;
  }
  return std::make_unique<Workspace>(rules_, plan_.read.record_bytes);
}

StartRows VectorizerCore::start_rows() const {
  return [this](CountLane& lane, WeighedBatch& rows) {
    const std::span<const Entry> entries = lane.counter.terms();
    lane.model_columns.resize(entries.size());
    lookup_->find(entries, lane.model_columns);
    const Weigher& weigher = vocabulary_->weigher();
    const std::span<BatchTerm> terms =
        rows.start(lane.batch(), lane.place, entries.size(), weigher,
                   [&lane](std::uint32_t id) { return lane.model_columns[id].df; });
    for (std::size_t id = 0; id < entries.size(); ++id) {
      const auto [df, column] = lane.model_columns[id];
      const Key& key = entries[id].key;
      terms[id] = {key, weigher.idf(df), df != 0 ? column : unseen_column(key)};
    }
  };
}

/// A term that the model never saw has a column only if it is listed or hashed. --keep-unseen keeps
/// it without one.
std::uint64_t VectorizerCore::unseen_column(const Key& key) const {
  return vocabulary_->selection()
      .uncounted_column(key.view())
      .value_or(settings_.keep_unseen ? 0 : dropped);
}

void transform_documents(Job& job, SharedModel model, Reading reading, RowWriter& writer) {
  const InputNeeds needs = input_needs(reading.sources);
  VectorizerCore(job, std::move(model), needs).transform(job, std::move(reading), writer);
}

}  // namespace tfidf
