#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "counts/selection.hpp"
#include "options/settings.hpp"
#include "support/walk.hpp"
#include "tfidf/matrix.hpp"
#include "weights/weigher.hpp"

namespace tfidf {

/// The terms that are kept, each with its df, idf and column. The terms themselves stay where they
/// were counted: in a corpus or in a model file. Thread-safe.
class Vocabulary {
 public:
  /// Gives each counted term the column that the selection decides, and returns their tally.
  using AssignColumns = std::function<Tally(const Selection&)>;

  /// `documents` is the N of the formulas. Whatever `counted` reads must outlive the vocabulary.
  Vocabulary(const Settings& settings, std::uint64_t documents, TermWalk counted,
             const AssignColumns& assign_columns);

  /// For a vocabulary that is only listed, and weighs no document.
  Vocabulary(const Settings& settings, std::uint64_t documents, const TermWalk& counted);

  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  const Selection& selection() const { return selection_; }
  const Tally& tally() const { return tally_; }
  const Weigher& weigher() const { return weigher_; }

  /// The kept terms in column order.
  Walk<VocabularyEntry> entries() const;

  /// If no counted term is kept: the option that removed the last of them.
  std::optional<std::string_view> removed_by() const;

 private:
  TermWalk counted_;
  Selection selection_;
  Tally tally_;
  Weigher weigher_;
};

}  // namespace tfidf
