#pragma once

namespace tfidf {

/// What the command sets among the `OptionValues` of `keywords`, beside its options.
struct KeywordsPurpose {
  bool is_for_report = false;  ///< so it is worth keeping the records' text for examples
};

}  // namespace tfidf
