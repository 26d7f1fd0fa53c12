#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "analyses/keywords/scores.hpp"
#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {
namespace {

struct NaiveGroup {
  std::string name;
  std::uint64_t size = 0;
  CountMap counts;

  void add(const Words& words) {
    ++size;
    for (const std::string& word : std::set(words.begin(), words.end())) ++counts[word].first;
    for (const std::string& word : words) ++counts[word].second;
  }
};

struct Keyword {
  std::string_view group;
  std::string_view term;
  double score;
  std::uint64_t count;
  std::uint64_t size;
  std::uint64_t rest_count;
  std::uint64_t rest_size;
};

std::string keyword_line(const Keyword& row) {
  return fmt::format("{} {} {} {} {} {} {}\n", row.group, row.term, row.score, row.count, row.size,
                     row.rest_count, row.rest_size);
}

Words naive_keywords(const std::vector<NaiveGroup>& groups, const NaiveGroup& all,
                     const KeywordsOptions& request, double least_share) {
  const auto tokens_of = [&](const NaiveGroup& group) {
    double tokens = 0;
    for (const auto& [term, count] : group.counts) {
      if (all.counts.at(term).first >= least_share * all.size) tokens += count.second;
    }
    return tokens;
  };
  const double mean_tokens = tokens_of(all) / groups.size();
  const bool past = request.against == Against::past;
  Words lines;
  NaiveGroup earlier;
  for (const NaiveGroup& group : groups) {
    std::vector<Keyword> rows;
    const double tokens = tokens_of(group);
    for (const auto& [term, count] : group.counts) {
      const auto [df, total] = all.counts.at(term);
      const Contingency table{count.first, group.size,
                              past ? earlier.counts[term].first : df - count.first,
                              past ? earlier.size : all.size - group.size};
      earlier.counts[term].first += count.first;
      if (df < least_share * all.size) continue;
      if (table.count * table.rest_size <= table.rest_count * table.size) continue;
      const double score = request.score == KeywordScore::log_likelihood
                               ? log_likelihood(table)
                               : count.second / tokens * std::log1p(mean_tokens / total);
      rows.push_back(
          {group.name, term, score, table.count, table.size, table.rest_count, table.rest_size});
    }
    earlier.size += group.size;
    std::ranges::stable_sort(rows, std::greater(), &Keyword::score);
    rows.resize(std::min<std::size_t>(rows.size(), request.top));
    for (const Keyword& row : rows) lines.push_back(keyword_line(row));
  }
  return lines;
}

}  // namespace

TEST_CASE("keywords equal scoring every term of every group") {
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  std::mt19937 random(seed);
  const bool by_time = seed % 2 == 1;
  KeywordsOptions request{
      .against = seed % 4 == 1 ? Against::past : Against::rest,
      .score = seed % 3 == 0 ? KeywordScore::c_tf_idf : KeywordScore::log_likelihood,
      .top = random() % 2 == 0 ? 3U : 1000U};
  if (by_time) {
    request.every = std::chrono::minutes(1);
  } else {
    request.group_by = {"key"};
  }
  const double least_share = random() % 2 == 0 ? 0 : 0.002;
  const unsigned group_count = random() % 2 == 0 ? 5 : 600;

  std::string table = "key,time,text\n";
  std::vector<NaiveGroup> groups;
  NaiveGroup all;
  for (const NaiveDocument& document : random_corpus(random, 1500, 2000)) {
    const unsigned minute = random() % group_count;
    const std::string name = fmt::format("2026-03-02T{:02}:{:02}:00Z", minute / 60, minute % 60);
    const bool left_out = random() % 4 == 0;
    table +=
        left_out ? ",," : fmt::format("{},{},", name, 1772409600 + 60 * minute + random() % 60);
    table += line_of(document);
    if (left_out || document.words.empty()) continue;
    auto group = std::ranges::find(groups, name, &NaiveGroup::name);
    if (group == groups.end()) group = groups.insert(group, {name});
    group->add(document.words);
    all.add(document.words);
  }
  if (by_time) std::ranges::sort(groups, {}, &NaiveGroup::name);

  Options options;
  options.input.format = Format::csv;
  options.weights.min_df = least_share;
  RandomJob job(random, options);
  job.plan().reserved = random() % 2 == 0 ? 8000 : 9'000'000;
  job.plan().read.record_bytes = 10'000;
  job.plan().lanes_bytes = 2'000'000;
  if (random() % 2 == 0) {
    // This leaves so little to spare that the pairs spill.
    job.plan().sorter = job.plan().spool = 0;
    job.plan().table = 120'000;
  }

  Words found;
  std::istringstream in(table);
  job.run([&](Job& running) {
    for (const KeptRow& row : answer_of(running, keywords_analysis(), request, {&in}).rows)
      found.push_back(row.line() + '\n');
  });
  const Words expected = naive_keywords(groups, all, request, least_share);
  REQUIRE(found.size() == expected.size());
  const auto [ours, naive] = std::ranges::mismatch(found, expected);
  if (ours != found.end()) CHECK(*ours == *naive);
  CHECK_FALSE(found.empty());
}

TEST_CASE("the parts of a long result hold each keyword once, in order") {
  // Each group has two terms of its own, which tie, and one that all others have too.
  std::string table = "key,text\n";
  Words expected;
  for (int group = 0; group < 30'000; ++group) {
    table += fmt::format("g{0},b{0} common a{0}\n", group);
    for (const char letter : {'a', 'b'})
      expected.push_back(fmt::format("g{0} {1}{0}", group, letter));
  }
  Options options;
  options.input.format = Format::csv;
  std::mt19937 random(1);
  RandomJob job(random, options);
  job.plan().reserved = job.plan().lanes_bytes = 2'000'000;
  job.plan().read.record_bytes = 10'000;
  // With the larger --top, only the first groups have a heap in memory.
  const KeywordsOptions request{.group_by = {"key"}, .top = GENERATE(2U, 1000U)};

  Words found;
  std::size_t part_count = 0;
  std::istringstream in(table);
  job.run([&](Job& running) {
    const Answer answer = answer_of(running, keywords_analysis(), request, {&in});
    part_count = answer.parts;
    for (const KeptRow& row : answer.rows) found.push_back(row[0] + ' ' + row[1]);
  });
  CHECK(part_count > 2);
  CHECK((found == expected));
}

TEST_CASE("the log-likelihood keeps its digits in a huge corpus") {
  CHECK(std::abs(log_likelihood({3, 3, 0, 2}) - 6.730116670092564) < 1e-14);
  // Near independence G² approaches Pearson's chi-squared, which is 1.6e-5 here.
  constexpr std::uint64_t half = 1'000'000'000'000;
  CHECK(std::abs(log_likelihood({half + 2000, 2 * half, half - 2000, 2 * half}) / 1.6e-5 - 1) <
        1e-6);
}

}  // namespace tfidf::testing
