#include "counts/selection.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "counts/score_histogram.hpp"
#include "options/spelling.hpp"

namespace tfidf {
namespace {

double in_documents(const std::optional<DfLimit>& limit, std::uint64_t documents, double unset) {
  if (!limit) return unset;
  if (const auto* share = std::get_if<double>(&*limit)) {
    return *share * static_cast<double>(documents);
  }
  return static_cast<double>(std::get<std::int64_t>(*limit));
}

std::shared_ptr<const WordList> column_list(const Recipe& recipe) {
  if (recipe.limits.vocabulary || recipe.terms.terms.empty()) return recipe.limits.vocabulary;
  auto list = std::make_shared<WordList>();
  for (const std::string& term : recipe.terms.terms) list->add(term);
  return list;
}

}  // namespace

Selection::Selection(const Recipe& recipe, std::uint64_t documents, const TermWalk& counted)
    : min_df_(in_documents(recipe.limits.min_df, documents, 0)),
      max_df_(in_documents(recipe.limits.max_df, documents, std::numeric_limits<double>::max())),
      exclusion_(recipe.limits.exclusion),
      by_df_(recipe.formula.tf == Tf::binary),
      hashed_columns_(recipe.terms.hash),
      list_(column_list(recipe)) {
  if (list_) {
    place_list(counted, recipe.limits.max_features);
  } else if (recipe.limits.max_features) {
    find_cutoff(counted, *recipe.limits.max_features);
  }
}

TermCount Selection::listed_count(std::size_t position) const {
  return {(*list_)[position], listed_[position].df, listed_[position].total};
}

void Selection::place_list(const TermWalk& counted, std::optional<std::uint64_t> max_features) {
  const WordList& list = *list_;
  listed_.resize(list.size());
  counted([&](const TermCount& count) {
    if (const auto position = list.find(count.term)) listed_[*position] = {count.df, count.total};
  });
  if (max_features) {
    std::vector<std::uint32_t> order(list.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return list[a] < list[b]; });
    find_cutoff(
        [&](const TermVisitor& visit) {
          for (const std::uint32_t position : order) visit(listed_count(position));
        },
        *max_features);
  }
  for (std::size_t position = 0; position < list.size(); ++position) {
    if (passes(listed_count(position))) listed_[position].column = listed_columns_++;
  }
}

void Selection::find_cutoff(const TermWalk& candidates, std::uint64_t max_features) {
  if (max_features == std::numeric_limits<std::uint64_t>::max()) return;
  ScoreHistogram scores;
  candidates([&](const TermCount& count) {
    if (passes(count)) scores.add(score(count));
  });
  const auto boundary = scores.boundary_of_best(max_features);
  if (!boundary) return;

  Cutoff cutoff{boundary->score, ""};
  std::uint64_t room = boundary->ties;
  candidates([&](const TermCount& count) {
    if (room > 0 && score(count) == cutoff.score && passes(count) && --room == 0) {
      cutoff.term = count.term;
    }
  });
  cutoff_ = std::move(cutoff);
}

std::uint64_t Selection::listed_column(std::string_view term) const {
  const auto position = list_->find(term);
  return position ? listed_[*position].column : dropped;
}

/// A hashed term is the digits of its column. Anything else can come only from a damaged model.
std::uint64_t Selection::hashed_term_column(std::string_view term) const {
  const auto column = parse_value<std::uint64_t>(term);
  return column && *column < *hashed_columns_ ? *column : dropped;
}

std::optional<std::uint64_t> Selection::uncounted_column(std::string_view term) const {
  if (list_) return listed_column(term);
  if (hashed_columns_ && passes({term})) return hashed_term_column(term);
  return std::nullopt;
}

// The terms are column numbers, and come in byte order. Among numbers of the same length that is
// also numeric order, so one walk for each length visits the columns in order.
void Selection::for_each_hashed_column(const TermWalk& counted, const TermVisitor& visit) const {
  std::uint64_t next = 0;
  const auto visit_unused_before = [&](std::uint64_t column) {
    for (; next < column; ++next) visit({std::to_string(next)});
  };
  const std::size_t most_digits = std::to_string(*hashed_columns_ - 1).size();
  for (std::size_t digits = 1; digits <= most_digits; ++digits) {
    counted([&](const TermCount& count) {
      const std::uint64_t column =
          count.term.size() == digits ? hashed_term_column(count.term) : dropped;
      if (column == dropped || column < next) return;
      visit_unused_before(column);
      visit(count);
      ++next;
    });
  }
  visit_unused_before(*hashed_columns_);
}

Tally Selection::whole(Tally counted) const {
  if (hashed_columns_) counted.columns = *hashed_columns_;
  if (list_) counted.columns = listed_columns_;
  return counted;
}

TermWalk Selection::kept(TermWalk counted) const {
  return [this, counted = std::move(counted)](const TermVisitor& visit) {
    Tally tally;
    counted([&](const TermCount& count) {
      if (place(count, tally) != dropped) visit(count);
    });
  };
}

void Selection::for_each_column(const TermWalk& counted, const TermVisitor& visit) const {
  if (hashed_columns_) return for_each_hashed_column(counted, visit);
  if (!list_) return kept(counted)(visit);
  for (std::size_t position = 0; position < listed_.size(); ++position) {
    if (listed_[position].column != dropped) visit(listed_count(position));
  }
}

std::optional<std::string_view> Selection::removed_by(const TermWalk& counted) const {
  std::array<std::string_view, 4> rules{"--vocabulary", "--min-df", "--max-df"};
  int furthest = -1;
  counted([&](const TermCount& count) {
    const auto df = static_cast<double>(count.df);
    const int rule = list_ && !list_->find(count.term) ? 0
                     : df < min_df_                    ? 1
                     : df > max_df_ || !exclusion_     ? 2
                                                       : 3;
    if (rule == 3) rules[3] = exclusion_(count.term);
    furthest = std::max(furthest, rule);
  });
  if (furthest < 0) return std::nullopt;
  return rules[furthest];
}

}  // namespace tfidf
