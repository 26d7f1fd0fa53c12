#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "options/word_list.hpp"
#include "pipeline/models.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

using Ranks = py::array_t<std::int64_t, py::array::c_style | py::array::forcecast>;

/// A model file that lies in memory. A term's *rank* is its position among the model's terms, which
/// are in byte order. That is also the order in which Python sorts them.
class MemoryModel {
 public:
  MemoryModel(std::string name, std::string_view bytes);

  /// Reads a model file, which may be compressed.
  static MemoryModel load(const std::string& path);

  /// Keeps the model that `write` writes.
  static MemoryModel written(const std::function<void(const WriteBytes&)>& write);

  const SharedModel& file() const { return file_; }
  py::bytes bytes() const;
  void save(const std::string& path) const;

  /// The arrays of df and of total counts, by rank and with a last 0, and a list of a few dozen
  /// terms from all over the model.
  py::tuple summary() const;

  /// `ranks` must ascend, here and below.
  py::list terms(const Ranks& ranks) const;
  WordList word_list(const Ranks& ranks) const;

  /// The rank of each term, or -1.
  Ranks find(const WordList& terms) const;

  /// The terms that the command gives a column, in its order.
  py::list columns() const;

  MemoryModel merged(const MemoryModel& other, const Settings& settings) const;

  /// The same counts under other settings, unless those are null. With `kept`, it has only those
  /// terms and counts as pruned.
  MemoryModel rewritten(const Settings* settings, const std::optional<Ranks>& kept) const;

 private:
  MemoryModel(std::string name, const std::function<void(const WriteBytes&)>& write);

  TermWalk walk_ranks(const Ranks& ranks) const;

  SharedModel file_;
};

}  // namespace tfidf::python
