#include "analyses/search/queries.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "pipeline/graphs/graphs.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"
#include "support/text.hpp"
#include "text/japanese/builtin_segmenter.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

class TermIdCollector final : public TermSink {
 public:
  explicit TermIdCollector(Dictionary& terms) : terms_(terms) {}

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) ids.push_back(terms_.intern(Key::from_padded(term)));
  }

  std::vector<std::uint32_t> ids;

 private:
  Dictionary& terms_;
};

/// Adds the hashtag of each word of the query to its sorted ids.
void add_hashtags(std::string_view text, Analyzer& analyzer, Dictionary& terms,
                  std::vector<std::uint32_t>& ids) {
  Buffer<char> tagged;
  TermIdCollector collector(terms);
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word = text.substr(at, text.find(' ', at) - at);
    at += word.size() + 1;
    if (word.empty() || word.starts_with('#')) continue;
    tagged.clear();
    tagged.push_back('#');
    tagged.append(word);
    analyzer.analyze(tagged.view(), collector);
  }
  for (const std::uint32_t id : collector.ids) {
    const std::string_view term = terms.entries()[id].key.view();
    if (term.starts_with('#') && term.find(' ') == std::string_view::npos) ids.push_back(id);
  }
  std::ranges::sort(ids);
}

/// The sorted ids of a query's terms. Han without kana may be Japanese or Chinese, which are cut
/// differently, so such a query has the words of both.
std::vector<std::uint32_t> query_term_ids(std::string_view text, Analyzer& analyzer,
                                          Dictionary& terms) {
  const auto sorted_ids = [&](bool is_japanese) {
    TermIdCollector collector(terms);
    analyzer.assume_japanese(is_japanese);
    analyzer.analyze(text, collector);
    std::ranges::sort(collector.ids);
    return std::move(collector.ids);
  };
  std::vector<std::uint32_t> ids = sorted_ids(false);
  if (std::ranges::all_of(text, utf8::is_ascii) || holds_kana(text)) return ids;
  std::vector<std::uint32_t> either;
  std::ranges::set_union(ids, sorted_ids(true), std::back_inserter(either));
  return either;
}

}  // namespace

/// Keeps a batch's lines, and adds them as queries when their turn comes.
class Queries::FileLane final : public ScanLane {
 public:
  FileLane(Queries& queries, Analyzer& analyzer, std::size_t memory_limit)
      : queries_(queries), analyzer_(analyzer), memory_limit_(memory_limit) {}

  void start() override { lines_.clear(); }

  void add(const Record& record) override {
    if (record.blank) return;
    put_varint(lines_, record.line);
    put_string(lines_, record.text);
  }

  void commit(const InputPlace& place) override {
    for (Unpacker in(lines_.view()); !in.done();) {
      const std::uint64_t line = in.varint();
      if (const auto fault = queries_.add(place.first_line + line, in.string(), analyzer_)) {
        if (queries_.left_out_++ > 0) continue;
        queries_.first_left_out_ = fmt::format("{}: {}", place.name_of_line(line), *fault);
      }
      if (queries_.memory() > memory_limit_) {
        fail("{}: the queries need more than {}, the most that --memory leaves them",
             place.file_name, format_size(memory_limit_));
      }
    }
  }

 private:
  Queries& queries_;
  Analyzer& analyzer_;
  std::size_t memory_limit_;
  Buffer<char> lines_;
};

Queries Queries::from_text(const Job& job, std::string_view text, bool finds_hashtags) {
  Buffer<char> padded;
  padded.resize(text.size());
  text.copy(padded.data(), text.size());
  const TermRules rules(job.settings.terms);
  Queries queries;
  queries.finds_hashtags_ = finds_hashtags;
  if (const auto fault = queries.add(1, padded.view(), *rules.make_analyzer()))
    throw UsageError(*fault);
  return queries;
}

Queries Queries::from_lines(Job& job, Origin origin, bool finds_hashtags) {
  const TermRules rules(job.settings.terms);
  const auto analyzer = rules.make_analyzer();
  const MemoryPlan plan = plan_memory(job, {.rules_bytes = rules.memory()});
  Reader reader({{std::move(origin), {.format = Format::lines, .strict = true}}}, {}, plan.read,
                job.warn);
  Queries queries;
  queries.finds_hashtags_ = finds_hashtags;
  const auto make_lane = [&] {
    return std::make_unique<FileLane>(queries, *analyzer,
                                      Budget(job.settings.resources.memory).count_of(16));
  };
  run_scan_graph(job, plan, reader, {make_lane, "read queries", "read queries"});
  if (queries.left_out_ > 1) {
    job.warn(fmt::format("{} queries have no terms, and get no rows; the first is at {}",
                         queries.left_out_, queries.first_left_out_));
  } else if (queries.left_out_ == 1) {
    job.warn(queries.first_left_out_);
  } else if (queries.all().empty()) {
    fail("--queries holds no query");
  }
  return queries;
}

std::optional<std::string> Queries::add(std::uint64_t number, std::string_view text,
                                        Analyzer& analyzer) {
  std::vector<std::uint32_t> ids = query_term_ids(text, analyzer, terms_);
  if (ids.empty()) {
    const std::string_view rule = analyzer.removed_by();
    return fmt::format(
        "the query \"{}\" has no terms: {}", excerpt(text),
        rule.empty()
            ? "nothing in it makes one; for punctuation or emoji, choose another --tokenizer"
            : fmt::format("{} removed them all", rule));
  }
  if (finds_hashtags_) add_hashtags(text, analyzer, terms_, ids);
  constexpr std::size_t most_text_bytes = 200;
  Query& query =
      queries_.emplace_back(Query{number, std::string(utf8_prefix(text, most_text_bytes))});
  if (text.size() > most_text_bytes) query.text += "…";
  for (const std::uint32_t id : ids) {
    if (query.terms.empty() || query.terms.back().term != id) query.terms.push_back({id, 0});
    ++query.terms.back().count;
  }
  constexpr std::size_t bytes_per_query = 200;
  constexpr std::size_t bytes_per_use = 48;
  list_bytes_ += bytes_per_query + query.text.size() + bytes_per_use * query.terms.size();
  return std::nullopt;
}

}  // namespace tfidf
