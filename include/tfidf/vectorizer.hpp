#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "tfidf/matrix.hpp"
#include "tfidf/model.hpp"
#include "tfidf/options.hpp"
#include "tfidf/pipeline.hpp"

#pragma GCC visibility push(default)
namespace tfidf {

/// Called in input order, one call at a time. The batch is valid only during the call. An exception
/// from it ends the run, and reaches the caller as it is.
using OnRows = std::function<void(const RowBatch&)>;

/// A model that is loaded once, to weigh any number of inputs. It never changes, so copies share it
/// and any number of threads may use it at once.
class Vectorizer {
 public:
  /// Takes the options that `transform` takes, except `keep_unseen`: such terms have no column.
  /// `options.stop` cancels only the loading.
  explicit Vectorizer(const Model& model, const Options& options = {});

  std::uint64_t column_count() const;

  /// Visits the vocabulary in column order. An entry is valid only during the call.
  void for_each_column(const std::function<void(const VocabularyEntry&)>& visit) const;

  /// Weighs the input on several threads, any of which may call `on_rows`.
  void transform(const Input& input, const OnRows& on_rows, const std::stop_token& stop = {}) const;

  /// Weighs one UTF-8 document on the calling thread, and gives a batch of one row.
  void transform(std::string_view document, const OnRows& on_rows) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace tfidf
#pragma GCC visibility pop
