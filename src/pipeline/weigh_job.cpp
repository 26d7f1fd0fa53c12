// The main job, and `fit`, which stops after the first pass.
#include "pipeline/arena.hpp"
#include "pipeline/count_pass.hpp"
#include "pipeline/jobs.hpp"
#include "pipeline/models.hpp"
#include "pipeline/row_output.hpp"
#include "pipeline/text_input.hpp"
#include "pipeline/weigh_pass.hpp"

namespace tfidf {

void run_weigh(const Task& task, Documents documents, RowWriter& writer) {
  run_job(task, [&](TempSpace& temp) {
    const Settings& settings = task.settings;
    Monitor& monitor = task.monitor;
    TextInput input(task, std::move(documents), temp, false);
    const MemoryPlan& plan = input.plan();
    Frequencies frequencies(plan.table_bytes, temp, task.stop);
    Spool spool(plan.spool_bytes, temp);

    run_count_pass(task, plan, input.open(writer.needs().text), frequencies, &spool);
    const FeedTotals totals = input.close();

    std::optional<StageTimer> timer(std::in_place, monitor, "merge");
    const std::uint64_t n = totals.documents.counted(settings.formula);
    const TermWalk counted = frequencies.walk();
    const Selection selection(settings, n, counted);
    const Tally tally = frequencies.select(selection, writer.needs().columns);
    if (tally.cells == 0) warn_of_no_terms(task, totals, selection.removed_by(counted));
    monitor.terms = tally.columns;
    const Weigher weigher(settings, n, tally);
    timer.reset();

    timer.emplace(monitor, "write");
    const Shape shape{tally.columns,
                      totals.rows(),
                      settings.top ? std::nullopt : std::optional(tally.cells),
                      totals.last_number,
                      totals.longest_id,
                      list_columns(selection, counted, weigher)};
    const std::size_t unused = plan.read.record_bytes + plan.sorter_bytes + plan.spool_bytes -
                               spool.memory() + plan.table_bytes -
                               std::min(frequencies.loaded_memory(), plan.table_bytes);
    writer.begin(shape, {plan.output_lane_bytes, unused, temp});

    monitor.bytes_done = monitor.documents_done = 0;
    monitor.bytes_total = totals.batch_input_bytes;
    monitor.phase = Phase::writing;
    run_weigh_pass(task, input, spool, frequencies, weigher, writer);
    writer.finish();
    timer.reset();
  });
}

void run_fit(const Task& task, Documents documents, const WriteBytes& write) {
  run_job(task, [&](TempSpace& temp) {
    const Settings& settings = task.settings;
    TextInput input(task, std::move(documents), temp, false);
    const MemoryPlan& plan = input.plan();
    Frequencies frequencies(plan.table_bytes + plan.spool_bytes, temp, task.stop);

    run_count_pass(task, plan, input.open(false), frequencies, nullptr);
    const FeedTotals totals = input.close();
    if (!totals.any_term) warn_of_no_terms(task, totals, std::nullopt);

    save_model(task,
               {totals.documents, settings.grouped(), settings.prune, tokenizer_revision,
                input.dictionary_identity(), settings},
               frequencies.walk(), temp, write);
  });
}

}  // namespace tfidf
