#pragma once

#include <functional>
#include <list>
#include <map>
#include <string_view>

#include "commands/common/invocation.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"

namespace tfidf {

/// All the files that a command writes. None is replaced before `commit`, except by a live listing.
class Destinations final : public Results {
 public:
  /// Throws `UsageError` if binary output would go to a terminal, and `Error` if output would be
  /// appended to an input. `run` outlives it.
  Destinations(const Arguments& arguments, const RunDescription& run);

  void write(const Listing& listing, std::string_view option) override;
  std::unique_ptr<RowWriter> make_row_writer() override;
  WriteBytes make_model_writer() override;
  WriteBytes make_byte_writer(std::string_view option) override {
    return [file = file_of(option)](std::string_view bytes) { file->write(bytes); };
  }
  bool is_for_people() const override {
    return style_.format == "table" || style_.format == "html";
  }

  /// The memory that compressing the files may take.
  std::size_t compressor_bytes() const { return compressor_bytes_; }

  bool several() const { return opened_.size() > 1; }

  /// Calls `listener` before each write to a terminal or a pipe, and tells it which.
  void before_visible_write(const std::function<void(bool terminal)>& listener);

  void commit();

 private:
  void open(std::string_view option, const std::string& path);
  void start_compressors(const Arguments& arguments, const Resources& resources);
  void check_no_input_is_written(const Arguments& arguments) const;

  /// Null if the option was not given.
  OutputFile* file_of(std::string_view option) const;

  std::list<OutputFile> opened_;  ///< the latest first
  std::map<std::string_view, OutputFile*> by_option_;
  OutputStyle style_;
  std::map<std::string_view, OutputStyle> side_styles_;  ///< by option
  std::size_t compressor_bytes_ = 0;
};

}  // namespace tfidf
