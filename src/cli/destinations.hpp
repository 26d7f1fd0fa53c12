#pragma once

#include <functional>
#include <list>
#include <map>
#include <string_view>

#include "commands/common/invocation.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"

namespace tfidf {

/// All the files that a command writes. None is replaced before `commit`.
class Destinations final : public Results {
 public:
  /// Throws `UsageError` if binary output would go to a terminal.
  explicit Destinations(const Arguments& arguments);

  /// A listing that goes to another file than the output is TSV.
  void write(const Listing& listing, std::string_view option) override;
  std::unique_ptr<RowWriter> make_row_writer() override;
  WriteBytes make_model_writer() override;

  bool several() const { return opened_.size() > 1; }

  /// Calls `listener` before each write to a terminal or a pipe, and tells it which.
  void before_visible_write(const std::function<void(bool terminal)>& listener);

  void commit();

 private:
  void open(std::string_view option, const std::string& path);

  /// Null if the option was not given.
  OutputFile* file_of(std::string_view option) const;

  std::list<OutputFile> opened_;  ///< the latest first
  std::map<std::string_view, OutputFile*> by_option_;
  OutputStyle style_;
};

}  // namespace tfidf
