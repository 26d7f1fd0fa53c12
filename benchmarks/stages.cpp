// Each stage alone on one thread, and the whole pipeline by thread count. Every rate is in bytes of
// the corpus, so the stages can be compared.
//
// usage: stage_benchmarks [--benchmark_filter=REGEX ...] [FILE]     FILE is UTF-8, a document a
// line
#include <benchmark/benchmark.h>
#include <oneapi/tbb/info.h>

#include <deque>
#include <iostream>

#include "corpus.hpp"
#include "counts/batch/batch_counter.hpp"
#include "counts/table/frequency_table.hpp"
#include "counts/table/term_order.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"
#include "pipeline/corpus.hpp"
#include "support/size.hpp"
#include "tfidf/vectorizer.hpp"
#include "weights/weighed_batch.hpp"

namespace tfidf::bench {
namespace {

Settings sklearn_settings(unsigned threads = 1) {
  return resolve({.weights = {.preset = Preset::sklearn}, .resources = {.threads = threads}});
}

template <class Work>
void measure(benchmark::State& state, Work work) {
  while (state.KeepRunning()) work();
  state.SetBytesProcessed(state.iterations() * corpus().text.size());
}

struct Discard final : RecordSink, TermSink {
  void add(const Record& record) override { benchmark::DoNotOptimize(record.text.data()); }
  void add(std::span<const std::string_view> terms) override {
    benchmark::DoNotOptimize(terms.data());
  }
};

void count_batch(const std::vector<std::string_view>& lines, Analyzer& analyzer,
                 BatchCounter& counter) {
  counter.start(gibibyte);
  for (const std::string_view line : lines) {
    analyzer.analyze(line, counter);
    counter.end_document(0, {}, false);
  }
  counter.finish();
}

const std::deque<BatchCounter>& counted_batches() {
  static const auto counted = [] {
    const TermRules rules(sklearn_settings().terms);
    const auto analyzer = rules.make_analyzer();
    std::deque<BatchCounter> counters;
    for (const auto& lines : corpus().batches)
      count_batch(lines, *analyzer, counters.emplace_back());
    return counters;
  }();
  return counted;
}

void reduce_into(FrequencyTable& table) {
  Buffer<std::uint32_t> slots;
  Buffer<std::uint64_t> scratch;
  for (const BatchCounter& counter : counted_batches()) table.add(counter.terms(), slots, scratch);
}

/// Gives `use` the rows of each batch, weighed by the batch's own frequencies.
template <class Use>
void measure_rows(benchmark::State& state, Use use) {
  const Weigher weigher(sklearn_settings(), 1'000'000, {});
  const auto& counters = counted_batches();
  WeighedBatch rows;
  measure(state, [&] {
    for (const BatchCounter& counter : counters) {
      const auto entries = counter.terms();
      const auto terms = rows.start(counter.batch(), {}, entries.size(), weigher);
      for (std::size_t id = 0; id < terms.size(); ++id) {
        terms[id] = {entries[id].key, weigher.idf(entries[id].df), id};
      }
      use(rows);
    }
  });
}

void read_and_parse(benchmark::State& state) {
  measure(state, [] {
    Reader reader({{std::vector{corpus().path}, {.format = Format::lines}}}, {},
                  {mebibyte, gibibyte, mebibyte, 1}, [](std::string_view /*warning*/) {});
    RawBatch batch;
    Discard discard;
    while (reader.cut(batch) != Cut::end) {
      batch.parse(discard);
      reader.settle(batch);
    }
  });
}

void tokenize(benchmark::State& state, Tokenizer tokenizer) {
  const TermRules rules({.tokenizer = tokenizer});
  const auto analyzer = rules.make_analyzer();
  Discard discard;
  measure(state, [&] {
    for (const auto& lines : corpus().batches) {
      for (const std::string_view line : lines) analyzer->analyze(line, discard);
    }
  });
}

void tokenize_and_count(benchmark::State& state) {
  const TermRules rules(sklearn_settings().terms);
  const auto analyzer = rules.make_analyzer();
  BatchCounter counter;
  measure(state, [&] {
    for (const auto& lines : corpus().batches) count_batch(lines, *analyzer, counter);
  });
}

void reduce(benchmark::State& state) {
  counted_batches();
  measure(state, [] {
    FrequencyTable table(64 * gibibyte);
    reduce_into(table);
  });
}

void sort_terms_on_all_threads(benchmark::State& state) {
  FrequencyTable table(64 * gibibyte);
  reduce_into(table);
  measure(state, [&] { benchmark::DoNotOptimize(sort_slots(table.entries()).data()); });
}

void weigh(benchmark::State& state) {
  measure_rows(state, [](Rows& rows) {
    while (const Row* row = rows.next()) benchmark::DoNotOptimize(row);
  });
}

void weigh_and_format(benchmark::State& state, std::string_view format) {
  OutputFile nowhere("/dev/null", "-o");
  TempSpace temp;
  const auto writer = make_row_writer({.format = format}, {&nowhere});
  writer->begin({}, {8 * mebibyte, 0, temp});
  const auto lane = writer->make_lane();
  measure_rows(state, [&](Rows& rows) {
    lane->prepare(rows);
    lane->commit(rows);
  });
}

void whole_pipeline(benchmark::State& state) {
  const Settings settings = sklearn_settings(state.range(0));
  measure(state, [&] {
    Monitor monitor;
    OutputFile nowhere("/dev/null", "-o");
    Job job{settings, monitor, [](std::string_view /*warning*/) {}};
    run_job(job, [&] {
      weigh_documents(job, {{{std::vector{corpus().path}, job.settings.input}}},
                      *make_row_writer({}, {&nowhere}));
    });
  });
}

/// The time for one document of a dozen words, against a loaded model of so many terms.
void vectorize_one_document(benchmark::State& state) {
  const auto terms = static_cast<std::uint64_t>(state.range(0));
  const auto document_from = [terms](std::uint64_t first, std::uint64_t step) {
    std::string text;
    for (std::uint64_t word = 0; word < 12; ++word)
      text += fmt::format("w{} ", (first + word * step) % terms);
    return text;
  };
  std::vector<std::string> documents;
  for (std::uint64_t first = 0; first < terms; first += 12)
    documents.push_back(document_from(first, 1));
  const Vectorizer vectorizer(fit(Input::strings(std::move(documents))),
                              {.weights = {.preset = Preset::sklearn}});

  // The words lie all over the vocabulary, so that a large one is not served from the cache.
  std::vector<std::string> queries;
  queries.reserve(50'000);
  for (std::uint64_t query = 0; query < 50'000; ++query)
    queries.push_back(document_from(query * 7919, 104'729));
  std::size_t next = 0;
  while (state.KeepRunning()) {
    vectorizer.transform(queries[next++ % queries.size()], [](const RowBatch& batch) {
      benchmark::DoNotOptimize(batch.weights.data());
    });
  }
}

BENCHMARK(read_and_parse);
BENCHMARK_CAPTURE(tokenize, sklearn, Tokenizer::sklearn);
BENCHMARK_CAPTURE(tokenize, words, Tokenizer::words);
BENCHMARK_CAPTURE(tokenize, tweets, Tokenizer::tweets);
BENCHMARK_CAPTURE(tokenize, logs, Tokenizer::logs);
BENCHMARK(tokenize_and_count);
BENCHMARK(reduce);
BENCHMARK(sort_terms_on_all_threads)->UseRealTime();
BENCHMARK(weigh);
BENCHMARK_CAPTURE(weigh_and_format, tsv, "tsv");
BENCHMARK_CAPTURE(weigh_and_format, jsonl, "jsonl");
BENCHMARK_CAPTURE(weigh_and_format, svmlight, "svmlight");
BENCHMARK(vectorize_one_document)
    ->ArgName("terms")
    ->Arg(1000)
    ->Arg(100'000)
    ->Arg(5'000'000)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(whole_pipeline)
    ->ArgName("threads")
    ->RangeMultiplier(2)
    ->Range(1, tbb::info::default_concurrency())
    ->UseRealTime();

}  // namespace
}  // namespace tfidf::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  tfidf::bench::load_corpus(argc > 1 ? argv[1] : "");
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
