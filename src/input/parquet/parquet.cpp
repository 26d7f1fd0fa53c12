// No text from the user goes into the SQL: the file is passed as a descriptor, and columns are
// chosen by their positions.
#include "input/parquet/parquet.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "input/bytes/search.hpp"
#include "input/parquet/child_process.hpp"
#include "options/settings.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

/// Whether the field may be this column, or lie within it.
bool may_be_in_column(const Field& field, std::string_view column) {
  return std::ranges::any_of(field.names(), [&](std::string_view name) {
    const std::string_view rest = name.substr(std::min(column.size(), name.size()));
    return equal_ignoring_ascii_case(name.substr(0, column.size()), column) &&
           (rest.empty() || rest.starts_with('.') || rest.starts_with('['));
  });
}

/// What to select, given the columns' names, one on each line. If a field is missing, it is all
/// columns, so that the reader can look for prose in them, or list them in its error.
std::string selection_for(const ReadPlan& plan, std::string_view names) {
  std::vector<std::string_view> columns;
  while (!names.empty()) columns.push_back(take_line(names));
  std::vector<bool> is_wanted(columns.size());
  for (const Field& field : plan.fields) {
    bool is_found = false;
    for (std::size_t at = 0; at < columns.size(); ++at) {
      if (may_be_in_column(field, columns[at])) is_wanted[at] = is_found = true;
    }
    if (!is_found && !field.optional) return "*";
  }
  std::vector<std::string> positions;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (is_wanted[at]) positions.push_back(fmt::format("#{}", at + 1));
  }
  return fmt::format("{}", fmt::join(positions, ", "));
}

class ParquetSource final : public Source {
 public:
  ParquetSource(OpenFile parquet, const ReadPlan& plan, std::string program)
      : plan_(plan), program_(std::move(program)), name_(std::move(parquet.name)) {
    // Parquet is read from its end, so the program needs a regular file that holds nothing else.
    const bool is_whole_file =
        parquet.file && parquet.file->size() &&
        std::cmp_equal(lseek(parquet.file->descriptor(), 0, SEEK_CUR), parquet.start.size());
    if (is_whole_file) {
      file_ = std::move(parquet.file);
    } else {
      file_ = std::make_shared<File>(File::temporary(
          plan.temp_dir.empty() ? resolve(ResourceOptions{}).temp_dir : plan.temp_dir));
      uncopied_ = prefixed_source(parquet.start, std::move(parquet.source));
    }
  }

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    if (uncopied_ && !copy_some(*uncopied_, *file_, deadline)) return std::nullopt;
    uncopied_.reset();
    if (!gives_rows_ && !start_rows(deadline)) return std::nullopt;
    return read_output(into, deadline);
  }

 private:
  /// Returns false if the columns' names have not all come by the deadline.
  bool start_rows(Deadline deadline) {
    const std::string table = fmt::format("read_parquet('{}')", ChildProcess::input_path);
    const bool needs_all = plan_.options.format.value_or(Format::parquet) != Format::parquet ||
                           plan_.options.skip_retweets || plan_.copies_records();
    if (!needs_all) {
      if (!child_) {
        run(
            fmt::format("SELECT regexp_replace(column_name, '[[:cntrl:]]', ' ', 'g') "
                        "FROM (DESCRIBE FROM {})",
                        table));
      }
      std::array<char, 4096> block{};
      for (std::optional<std::size_t> count; (count = read_output(block, deadline)) != 0;) {
        if (!count) return false;
        column_names_.append(block.data(), *count);
      }
    }
    run(fmt::format("COPY (SELECT {} FROM {}) TO '/dev/stdout' (FORMAT json)",
                    needs_all ? "*" : selection_for(plan_, column_names_), table));
    gives_rows_ = true;
    return true;
  }

  void run(std::string_view query) {
    const std::string script = fmt::format(
        "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false; "
        "SET temp_directory = ''; SET threads = {}; {}",
        std::max(plan_.limits.threads, 1U), query);
    child_.emplace(std::vector<std::string>{program_, "-init", "/dev/null", "-batch", "-bail",
                                            "-list", "-noheader", "-c", script},
                   *file_);
    output_ = file_source(child_->output(), decoded_bytes_);
  }

  std::optional<std::size_t> read_output(std::span<char> into, Deadline deadline) {
    if (!output_) return 0;
    const auto count = output_->read(into, deadline);
    if (count != 0) return count;
    output_.reset();
    auto failure = child_->wait();
    if (!failure) return 0;
    if (const auto at = failure->find(ChildProcess::input_path); at != not_found) {
      failure->replace(at, ChildProcess::input_path.size(), name_);
    }
    fail("{}: duckdb could not decode it: {}; if the file is cut or damaged, get it again", name_,
         *failure);
  }

  const ReadPlan& plan_;
  std::string program_;
  std::string name_;
  std::shared_ptr<const File> file_;
  SourcePtr uncopied_;  ///< what has yet to be copied to `file_`
  std::string column_names_;
  bool gives_rows_ = false;
  std::optional<ChildProcess> child_;
  ByteCounter decoded_bytes_ = 0;
  SourcePtr output_;  ///< of `child_`, until it ends
};

}  // namespace

OpenFile parquet_rows(OpenFile parquet, const ReadPlan& plan) {
  std::string name = parquet.name;
  auto program = find_program("duckdb");
  if (!program) {
    fail(
        "{}: Parquet is decoded by the duckdb program, which is not on the PATH; install it from "
        "https://duckdb.org, or with `conda install -c conda-forge duckdb-cli`",
        name);
  }
  return {.name = std::move(name),
          .source = std::make_unique<ParquetSource>(std::move(parquet), plan, std::move(*program)),
          .is_utf8 = true};
}

}  // namespace tfidf
