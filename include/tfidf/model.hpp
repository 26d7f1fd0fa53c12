#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tfidf/options.hpp"

#pragma GCC visibility push(default)
namespace tfidf {

/// Exact term counts, with the options that decided the terms. It never changes, so copies share
/// it and any number of threads may use it at once. Its terms stay in a file, which it keeps open:
/// the one it was loaded from, or an unlinked temporary one.
class Model {
 public:
  /// Throws `Error` for a file that is missing, foreign, damaged or of a newer format. Damage among
  /// the terms is found when they are first used.
  static Model load(const std::string& path, const ResourceOptions& resources = {});

  /// An existing file is replaced only once the new one is whole.
  void save(const std::string& path) const;

  /// The documents counted, blank ones too.
  std::uint64_t document_count() const;
  std::uint64_t term_count() const;

 private:
  friend struct ModelAccess;
  struct State;
  explicit Model(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

}  // namespace tfidf
#pragma GCC visibility pop
