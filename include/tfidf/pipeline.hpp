// Documents in, rows out. Each function blocks until its run has ended, uses several threads, and
// shares nothing with other runs, so any number may go on at once. Failures are exceptions (see
// error.hpp). Nothing is printed, and no process-wide state is changed.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tfidf/matrix.hpp"
#include "tfidf/model.hpp"
#include "tfidf/options.hpp"

#pragma GCC visibility push(default)
namespace tfidf {

/// Where documents come from. A stream, and strings that are not a temporary, must outlive the run.
class Input {
 public:
  /// Read as the command reads its files; "-" is stdin.
  static Input files(std::vector<std::string> paths);

  /// Read as the command reads stdin. Cancelling waits for a read of the stream to return.
  static Input stream(std::istream& bytes);

  /// Each string is one document in UTF-8, newlines and all.
  static Input strings(std::span<const std::string> documents);

  /// The same for a temporary container, whose strings the input takes over.
  template <std::ranges::contiguous_range Strings>
  requires(!std::ranges::borrowed_range<Strings> &&
           std::same_as<std::ranges::range_value_t<Strings>, std::string>) static Input
      strings(Strings&& documents) {
    return owning({std::make_move_iterator(std::ranges::begin(documents)),
                   std::make_move_iterator(std::ranges::end(documents))});
  }

  /// The same for a list in double braces, as in `strings({{"one", "two"}})`.
  static Input strings(std::initializer_list<std::initializer_list<std::string>> lists);

  /// One value for each document.
  struct Column {
    std::string name;
    std::span<const std::string> values;
  };

  /// Documents with fields, as the columns of a table. The first is the text, unless
  /// `InputOptions::fields` names another.
  static Input columns(const std::vector<Column>& columns);

  /// `next` gives one document per call, and nothing at the end. It is called one call at a time,
  /// on any thread, and its text must stay valid until the next call.
  static Input generator(std::function<std::optional<std::string_view>()> next);

 private:
  friend struct InputAccess;
  struct State;
  static Input owning(std::vector<std::string> documents);
  explicit Input(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

struct TermWeight {
  std::string_view term;
  double weight = 0;
};

/// A document's row. Its views are valid only during the callback.
struct Document {
  std::uint64_t number = 0;
  std::string_view id;  ///< its id field, path or group; otherwise its number as text
  std::span<const TermWeight> weights;
  std::span<const WeightFactors> factors;  ///< one for each weight, with `WeightOptions::explain`
};

/// Called for every document, blank ones too, in input order: one call at a time, on any thread.
/// An exception from it ends the run, and reaches the caller as it is.
using OnDocument = std::function<void(const Document&)>;

/// Counts all documents, and then weighs each.
void weigh(const Input& input, const Options& options, const OnDocument& on_document);

/// Only counts.
Model fit(const Input& input, const Options& options = {});

/// Adds up models with the same term options. It gives the model that all their input would.
Model merge(std::span<const Model> models, const Options& options = {});

/// Weighs each document against a model, as soon as it has been read.
void transform(const Model& model, const Input& input, const Options& options,
               const OnDocument& on_document);

}  // namespace tfidf
#pragma GCC visibility pop
