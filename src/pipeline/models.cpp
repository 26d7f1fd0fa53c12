// The jobs that read no text: opening, saving, merging and listing models.
#include "pipeline/models.hpp"

#include <unistd.h>

#include "counts/runs/run_tree.hpp"
#include "pipeline/arena.hpp"
#include "pipeline/row_output.hpp"
#include "pipeline/text_input.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// Well within the usual limit of 1,024 open files.
constexpr std::size_t models_open_at_once = 128;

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
  if (header.tokenizer_revision != first.header().tokenizer_revision ||
      header.dictionary_identity != first.header().dictionary_identity) {
    fail(
        "{}: its terms come from another tokenizer revision or dictionary than those of {}; "
        "fit both with the same",
        model.name(), first.name());
  }
}

/// A pruned term that stayed on a list would come back as a column that occurs nowhere.
ModelHeader without_dropped_columns(ModelHeader header, const Selection& selection,
                                    const TermWalk& counted) {
  if (!selection.is_listed()) return header;
  auto kept = std::make_shared<WordList>();
  selection.for_each_column(counted, [&](const TermCount& count) { kept->add(count.term); });
  if (kept->size() == 0) return header;
  Recipe& recipe = header.recipe;
  std::erase_if(recipe.terms.terms, [&](const std::string& term) { return !kept->find(term); });
  if (recipe.limits.vocabulary) recipe.limits.vocabulary = std::move(kept);
  return header;
}

}  // namespace

SharedModel open_model(const std::string& path, const Resources& resources) {
  File file = File::open(path);
  std::string name = file.name();
  if (!file.size() || lseek(file.descriptor(), 0, SEEK_CUR) != 0) {
    // A model is read at offsets, which a pipe cannot do.
    File copy = File::temporary(resources.temp_dir);
    Buffer<char> piece(256 * kibibyte);
    while (const std::size_t size = file.read_some(piece)) copy.write({piece.data(), size});
    file = std::move(copy);
  }
  return ModelFile::open(std::move(name), std::move(file), resources.memory);
}

const Recipe& recipe_of(const ModelFile& model) {
  return model.header().recipe;
}

void save_model(const Task& task, const ModelHeader& header, const TermWalk& counted,
                TempSpace& temp, const WriteBytes& write) {
  const StageTimer timer(task.monitor, "write");
  if (!header.pruned) {
    task.monitor.terms = write_model(header, counted, temp, write);
    return;
  }
  const Selection selection(task.settings, header.documents.counted(task.settings.formula),
                            counted);
  task.monitor.terms = write_model(without_dropped_columns(header, selection, counted),
                                   selection.kept(counted), temp, write);
  if (task.monitor.terms > 0) return;
  if (const auto rule = selection.removed_by(counted)) {
    warn_of_no_terms(task, {header.documents}, rule);
  }
}

void run_merge(const Task& task, const Options& options, const ModelFile& first,
               std::size_t other_count, const std::function<SharedModel(std::size_t)>& open,
               const WriteBytes& write) {
  run_job(task, [&](TempSpace& temp) {
    const StageTimer timer(task.monitor, "merge");
    task.monitor.phase = Phase::merging;
    const MemoryPlan plan = plan_memory(task.settings);
    const std::size_t memory = plan.lanes_bytes + plan.table_bytes;
    RunStore store(temp, task.stop);

    check_can_merge(first, first, options);
    ModelHeader header = first.header();
    header.recipe = task.settings;
    header.pruned = task.settings.prune;
    std::vector<Run> sums;
    std::vector<Run> open_runs{first.terms()};
    for (std::size_t index = 0; index < other_count; ++index) {
      check_stop(task.stop);
      const SharedModel model = open(index);
      check_can_merge(*model, first, options);
      DocumentCounts& documents = header.documents;
      documents.with_text = add_counts(documents.with_text, model->header().documents.with_text);
      documents.blank = add_counts(documents.blank, model->header().documents.blank);
      task.monitor.documents = add_counts(documents.with_text, documents.blank);
      open_runs.push_back(model->terms());
      if (open_runs.size() == models_open_at_once) {
        sums.push_back(store.write(RunTree(std::exchange(open_runs, {}), store, memory).walk()));
      }
    }
    sums.insert(sums.end(), open_runs.begin(), open_runs.end());
    save_model(task, header, RunTree(std::move(sums), store, memory).walk(), temp,
               [&](std::string_view bytes) {
                 check_stop(task.stop);
                 write(bytes);
               });
  });
}

void run_vocab(const Task& task, const ModelFile& model, const Report<Column>& report) {
  run_job(task, [&](TempSpace& /*temp*/) {
    const DocumentCounts& documents = model.header().documents;
    const std::uint64_t n = documents.counted(task.settings.formula);
    const TermWalk counted = walk_of(model.terms());
    const Selection selection(task.settings, n, counted);

    // This also finds any damage before the first line is written.
    Tally tally;
    counted([&](const TermCount& count) { selection.place(count, tally); });
    if (const auto rule = tally.cells == 0 ? selection.removed_by(counted) : std::nullopt) {
      warn_of_no_terms(task, {documents}, rule);
    }
    task.monitor.terms = selection.whole(tally).columns;
    task.monitor.documents = documents.all();

    const Weigher weigher(task.settings, n, tally);
    const StageTimer timer(task.monitor, "write");
    report(list_columns(selection, counted, weigher));
  });
}

}  // namespace tfidf
