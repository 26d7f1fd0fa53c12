#include "pipeline/memory_plan.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/size.hpp"
#include "support/threads.hpp"

namespace tfidf {
namespace {

// Code, libraries, ICU's dictionaries, and the untouched ends of huge pages.
constexpr std::size_t program_bytes = 18 * mebibyte;
constexpr std::size_t thread_bytes = 128 * kibibyte;

// The threads have a fixed part of the budget, so that no other share depends on their number.
constexpr std::size_t budget_per_thread = 64 * thread_bytes;

// A lane's tokenizer, parser and the least sizes of its buffers.
constexpr std::size_t lane_overhead = 512 * kibibyte;

// Larger batches repeat fewer terms, until their dictionary outgrows the cache.
constexpr std::size_t largest_batch = mebibyte;

// A small budget gives up lanes before its batches get smaller than this. Small batches repeat
// more terms, which costs work in the table and the spool. A single pass has neither.
constexpr std::size_t least_shared_batch = 64 * kibibyte;
constexpr std::size_t least_one_pass_batch = 16 * kibibyte;

// Lengths are kept in 31 bits, and folding may lengthen a text.
constexpr std::size_t largest_record = gibibyte;

// Bytes that a lane holds for each byte of the worst text, in which every fourth starts a new term.
constexpr std::size_t counting_cost = 22;
constexpr std::size_t weighing_cost = 14;
constexpr std::size_t output_cost = 6;

/// How many times more terms than plain words the text can give.
std::size_t term_growth(const TermSettings& terms) {
  const NgramRange range = terms.char_ngrams.value_or(terms.ngrams);
  const std::size_t sizes = range.max - range.min + 1;
  if (!terms.terms.empty()) return 2;  // they may overlap
  if (range.max == 1) return 1;
  // At worst each character is a word and every n-gram is distinct. Long n-grams cost more, since
  // their text does not fit in a key.
  return sizes * ((terms.char_ngrams || terms.token_pattern ? 5 : 2) + range.max / 4);
}

/// The vocabulary list as the settings and a model's header hold it, with its counts and columns.
std::size_t list_bytes(const Settings& settings) {
  const auto& vocabulary = settings.limits.vocabulary;
  std::size_t bytes = vocabulary ? 2 * vocabulary->memory() + 28 * vocabulary->size() : 0;
  for (const auto* list : {&settings.terms.terms, &settings.terms.stop_words}) {
    for (const std::string& word : *list) bytes += 3 * (word.size() + sizeof(std::string));
  }
  return bytes;
}

void size_lanes(MemoryPlan& plan, unsigned threads, std::size_t cost_per_byte,
                std::size_t least_batch) {
  // Spare lanes keep threads busy while a slow batch holds up an ordered stage.
  const std::size_t wanted = threads == 1 ? 1 : threads + (threads + 1) / 2;
  const std::size_t least_lane = least_batch * cost_per_byte + lane_overhead;
  const std::size_t lanes = std::clamp<std::size_t>(plan.lanes_bytes / least_lane, 1, wanted);
  const std::size_t batch =
      std::min((plan.lanes_bytes / lanes - lane_overhead) / cost_per_byte, largest_batch);
  plan.read.batch_bytes = batch;
  plan.lanes = {lanes, plan.lanes_bytes / (batch * cost_per_byte + lane_overhead)};
}

/// Decoding xz or bzip2 is most of a run's work, and a thread needs up to 40 MiB for it. The table
/// and the spool can spare that, because what they cannot hold goes to disk.
void lend_to_decoders(MemoryPlan& plan) {
  for (Budget* share : {&plan.table, &plan.spool}) {
    plan.read.ahead_bytes += share->take_one_in(5, gibibyte).bytes();
  }
}

}  // namespace

std::size_t MemoryPlan::counts_bytes(std::size_t text_bytes) const {
  // A batch that was admitted as large gets the shares of all its units. Every batch may also take
  // half as much again, because real text is never the worst case in all lanes at once.
  const std::size_t share =
      std::max(lanes_bytes / lanes.lanes,
               lanes_bytes / lanes.units * std::min(units_for(text_bytes), lanes.units));
  return std::min(share + share / 2, document_bytes(text_bytes));
}

std::size_t MemoryPlan::document_bytes(std::size_t text_bytes) const {
  return lanes_bytes - std::min(text_bytes, lanes_bytes / 4);
}

unsigned affordable_threads(const Resources& resources) {
  return startable_threads(
      std::clamp<std::size_t>(resources.memory / budget_per_thread, 1, resources.threads));
}

MemoryPlan plan_memory(const Job& job, const JobTraits& traits) {
  if (job.plan != nullptr) return *job.plan;
  const Settings& settings = job.settings;
  // Shares are reserved as address space, which is not endless either.
  const Budget budget = std::min(settings.resources.memory, 1024 * gibibyte);
  const unsigned threads = affordable_threads(settings.resources);
  MemoryPlan plan;
  plan.read.threads = threads;
  plan.read.record_bytes = std::min(budget.count_of(16), largest_record);
  plan.read.ahead_bytes = std::min(budget.count_of(32), 64 * mebibyte);

  // The largest record is held as it was read and again once it is folded. Parsing it as JSON takes
  // four times its size more.
  const std::size_t for_record = plan.read.record_bytes * (traits.input.json ? 6 : 2);
  const std::size_t for_threads = budget.count_of(budget_per_thread) * thread_bytes;
  Budget free = budget.without(program_bytes + for_threads + for_record + plan.read.ahead_bytes +
                               job.compressor_bytes);
  const std::size_t lists = traits.rules_bytes + list_bytes(settings);
  if (!free.split(2, 1)[0].holds(lists)) {
    fail("the lists of terms take {}, which leaves too little of the budget; raise --memory",
         format_size(lists));
  }
  free.take(lists);
  plan.reserved = free.take(free.split(traits.reserved_percent, 100 - traits.reserved_percent)[0]);

  const auto [lanes, table, spool, sorter, groups] =
      settings.grouped() ? free.split(22, 26, 8, 22, 22) : free.split(35, 45, 20, 0, 0);
  plan.lanes_bytes = lanes.bytes();
  plan.table = table;
  plan.spool = spool;
  plan.sorter = sorter;
  plan.groups = groups;
  if (traits.one_pass) plan.table = plan.table + plan.spool.take_one_in(2);
  if (traits.input.blocks) lend_to_decoders(plan);

  const std::size_t growth = term_growth(settings.terms);
  const std::size_t cost = counting_cost + (traits.one_pass ? weighing_cost + output_cost : 0);
  size_lanes(plan, threads, cost * growth,
             traits.one_pass ? least_one_pass_batch : least_shared_batch);
  plan.output_lane_bytes = plan.read.batch_bytes * output_cost * growth;
  return plan;
}

}  // namespace tfidf
