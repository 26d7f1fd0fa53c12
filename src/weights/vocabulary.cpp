#include "weights/vocabulary.hpp"

#include <utility>

namespace tfidf {

Vocabulary::Vocabulary(const Settings& settings, std::uint64_t documents, TermWalk counted,
                       const AssignColumns& assign_columns)
    : counted_(std::move(counted)),
      selection_(settings, documents, counted_),
      tally_(assign_columns(selection_)),
      weigher_(settings, documents, tally_) {}

Vocabulary::Vocabulary(const Settings& settings, std::uint64_t documents, const TermWalk& counted)
    : Vocabulary(settings, documents, counted, [&](const Selection& selection) {
        Tally tally;
        counted([&](const TermCount& count) { selection.place(count, tally); });
        return selection.whole(tally);
      }) {}

Walk<VocabularyEntry> Vocabulary::entries() const {
  return [this](const Visitor<VocabularyEntry>& visit) {
    selection_.for_each_column(counted_, [&](const TermCount& count) {
      visit({count.term, count.df, count.total, weigher_.idf(count.df)});
    });
  };
}

std::optional<std::string_view> Vocabulary::removed_by() const {
  return tally_.cells == 0 ? selection_.removed_by(counted_) : std::nullopt;
}

}  // namespace tfidf
