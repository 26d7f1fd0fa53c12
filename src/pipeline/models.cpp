#include "pipeline/models.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "counts/model/provenance.hpp"
#include "counts/runs/run_tree.hpp"
#include "pipeline/corpus.hpp"
#include "support/size.hpp"
#include "support/storage/unpacked_file.hpp"

namespace tfidf {
namespace {

/// Leaves most of the process's limit on open files to everything else.
std::size_t models_open_at_once() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::clamp<rlim_t>(files.rlim_cur / 4, 2, 128);
}

void check_can_merge(const ModelFile& model, const ModelFile& first, const Options& options) {
  const ModelHeader& header = model.header();
  if (header.grouped) {
    fail(
        "{}: a model of groups cannot be merged, since a group may span models; "
        "fit all the input at once",
        model.name());
  }
  if (header.pruned) {
    fail(
        "{}: a pruned model cannot be merged, since its counts are incomplete; "
        "fit without --prune, and give --prune to the last merge",
        model.name());
  }
  check_mergeable({first.name(), first.header().recipe}, {model.name(), header.recipe}, options);
}

/// A pruned term that stayed on a list would come back as a column that occurs nowhere.
ModelHeader without_dropped_columns(ModelHeader header, const Selection& selection,
                                    const TermWalk& counted) {
  if (!selection.is_listed()) return header;
  auto kept = std::make_shared<WordList>();
  selection.for_each_column(counted, [&](const TermCount& count) { kept->add(count.term); });
  Recipe& recipe = header.recipe;
  if (kept->size() == 0) {
    // An empty list would mean no list. So the list stays, and a limit drops all of its terms,
    // which now have no counts.
    recipe.limits.min_df = std::int64_t{1};
    return header;
  }
  std::erase_if(recipe.terms.terms, [&](const std::string& term) { return !kept->find(term); });
  if (recipe.limits.vocabulary) recipe.limits.vocabulary = std::move(kept);
  return header;
}

/// Writes a model, without the terms outside the job's limits if the header says it is pruned.
void write_kept_terms(Job& job, const ModelHeader& header, const TermWalk& counted,
                      const WriteBytes& write) {
  const StageTimer timer(job.monitor, "write");
  if (!header.pruned) {
    job.monitor.terms = write_model(header, counted, job.temp, write);
    return;
  }
  const Selection selection(job.settings, header.documents.counted(job.settings.formula), counted);
  job.monitor.terms = write_model(without_dropped_columns(header, selection, counted),
                                  selection.kept(counted), job.temp, write);
  if (job.monitor.terms > 0) return;
  if (const auto rule = selection.removed_by(counted)) {
    warn_of_no_terms(job, {header.documents}, rule);
  }
}

/// Models that can be merged may still spell a setting differently. The sum takes the same spelling
/// in any order: the wider limit, and the path that works from any directory.
void settle_spellings(Recipe& sum, const Recipe& added, const Options& given) {
  TermLimits& limits = sum.limits;
  if (!given.weights.min_df) limits.min_df = std::min(limits.min_df, added.limits.min_df);
  if (!given.weights.max_df) limits.max_df = std::max(limits.max_df, added.limits.max_df);
  if (given.terms.mecab_dictionary || given.terms.mecab_user_dictionary) return;
  const auto rank = [](const std::string& path) { return std::pair(!path.starts_with('/'), path); };
  for (const auto path : {&TermSettings::mecab_dictionary, &TermSettings::mecab_user_dictionary}) {
    std::optional<std::string>& kept = sum.terms.*path;
    const std::optional<std::string>& other = added.terms.*path;
    if (kept && other && rank(*other) < rank(*kept)) kept = other;
  }
}

}  // namespace

SharedModel open_model(const std::string& path, const Resources& resources) {
  File file = File::open(path);
  std::string name = file.name();
  const bool is_whole_file = file.size() && lseek(file.descriptor(), 0, SEEK_CUR) == 0;
  if (UnpackedFile unpacked(file); !is_whole_file || unpacked.is_compressed()) {
    // A model is read at offsets, which a pipe or compressed data does not allow.
    File copy = File::temporary(resources.temp_dir);
    Buffer<char> piece(256 * kibibyte);
    for (auto bytes = unpacked.read(piece); !bytes.empty(); bytes = unpacked.read(piece)) {
      copy.write(bytes);
    }
    file = std::move(copy);
  }
  return ModelFile::open(std::move(name), std::move(file), resources.memory);
}

void save_model(Job& job, Corpus& corpus, const WriteBytes& write) {
  write_kept_terms(job, corpus.model_header(), corpus.counted_terms(), write);
}

void fit_model(Job& job, Reading reading, const WriteBytes& write) {
  Corpus corpus(job, std::move(reading), {Keep::frequencies});
  save_model(job, corpus, write);
}

void merge_models(Job& job, const Options& options, const ModelFile& first, std::size_t other_count,
                  const std::function<SharedModel(std::size_t)>& open, const WriteBytes& write) {
  const StageTimer timer(job.monitor, "merge");
  job.monitor.phase = Phase::merging;
  const MemoryPlan plan = plan_memory(job);
  const std::size_t memory = (plan.lanes_bytes + plan.table).bytes();
  RunStore store(job.temp, job.stop);

  check_can_merge(first, first, options);
  MergedProvenance provenance(first, job.warn);
  ModelHeader header = first.header();
  header.recipe = job.settings;
  header.pruned = job.settings.prune;
  std::vector<Run> sums;
  std::vector<Run> open_runs{first.terms()};
  for (std::size_t index = 0; index < other_count; ++index) {
    check_stop(job.stop);
    const SharedModel model = open(index);
    check_can_merge(*model, first, options);
    provenance.add(*model);
    settle_spellings(header.recipe, model->header().recipe, options);
    header.recipe.cleaning.add(model->header().recipe.cleaning);
    DocumentCounts& documents = header.documents;
    documents.with_text = add_counts(documents.with_text, model->header().documents.with_text);
    documents.blank = add_counts(documents.blank, model->header().documents.blank);
    job.monitor.documents = add_counts(documents.with_text, documents.blank);
    open_runs.push_back(model->terms());
    if (open_runs.size() >= models_open_at_once()) {
      sums.push_back(store.write(RunTree(std::exchange(open_runs, {}), store, memory).walk()));
    }
  }
  provenance.record(header);
  sums.insert(sums.end(), open_runs.begin(), open_runs.end());
  write_kept_terms(job, header, RunTree(std::move(sums), store, memory).walk(),
                   [&](std::string_view bytes) {
                     check_stop(job.stop);
                     write(bytes);
                   });
}

void list_vocabulary(Job& job, const ModelFile& model, const Report<VocabularyEntry>& report) {
  const DocumentCounts& documents = model.header().documents;
  const Vocabulary vocabulary(job.settings, documents.counted(job.settings.formula),
                              walk_of(model.terms()));
  if (const auto rule = vocabulary.removed_by()) warn_of_no_terms(job, {documents}, rule);
  job.monitor.terms = vocabulary.tally().columns;
  job.monitor.documents = documents.all();

  const StageTimer timer(job.monitor, "write");
  report(vocabulary.entries());
}

}  // namespace tfidf
