#include "python/native/commands.hpp"

#include <pybind11/stl.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <variant>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/parse.hpp"
#include "commands/common/usage.hpp"
#include "python/native/call.hpp"
#include "python/native/gil.hpp"
#include "support/limits.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf::python {
namespace {

const Command& command_named(const std::string& name) {
  const Command* const command = find_command(name);
  if (command == nullptr) fail<UsageError>("there is no command {}", name);
  return *command;
}

std::vector<const Option*> options_named(const std::string& name) {
  const OptionGroup* const group = name == "documents" ? &document_options()
                                   : name == "terms"   ? &term_options()
                                   : name == "weights" ? &weight_options()
                                                       : nullptr;
  if (group == nullptr) return command_named(name).listed_options();
  std::vector<const Option*> options;
  options.reserve(group->options.size());
  for (const Option& option : group->options) options.push_back(&option);
  return options;
}

/// Keeps each listing as columns, until the GIL is held again.
class CollectedListings final : public Results {
 public:
  explicit CollectedListings(std::stop_token stop) : stop_(std::move(stop)) {}

  void write(const Listing& listing, std::string_view option) override {
    std::vector<Column>& columns = listings_[std::string(option)];
    for (const ListingColumn& column : listing.columns) columns.push_back({column});
    listing.rows([&](const ListingRow& row) {
      check_stop(stop_);
      for (std::size_t index = 0; index < row.size(); ++index) {
        ListingValue& value = columns[index].values.emplace_back(row[index]);
        if (auto* text = std::get_if<std::string_view>(&value)) *text = texts_.emplace_back(*text);
      }
    });
  }

  std::unique_ptr<RowWriter> make_row_writer() override { refuse(); }
  WriteBytes make_model_writer() override { refuse(); }

  py::dict to_python() const {
    py::dict listings;
    for (const auto& [option, columns] : listings_) {
      py::list list;
      for (const auto& [head, values] : columns) {
        list.append(py::make_tuple(head.name, head.kind == ListingColumn::Kind::document, values));
      }
      listings[option.c_str()] = list;
    }
    return listings;
  }

 private:
  struct Column {
    ListingColumn head;
    std::vector<ListingValue> values;
  };

  [[noreturn]] static void refuse() { fail<UsageError>("the command gives no listing"); }

  std::stop_token stop_;
  std::map<std::string, std::vector<Column>> listings_;
  std::deque<std::string> texts_;
};

/// Reads texts one at a time.
class TextCursor {
 public:
  explicit TextCursor(Texts& texts) : texts_(texts) {}

  std::optional<std::string_view> next() {
    while (next_ == chunk_.texts.size()) {
      if (!more_) return std::nullopt;
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      chunk_.clear();
      more_ = texts_.fill(chunk_);
      next_ = 0;
    }
    return chunk_.texts[next_++];
  }

 private:
  Texts& texts_;
  Chunk chunk_;
  std::size_t next_ = 0;
  bool more_ = true;
};

void append_json_string(std::string& out, std::string_view text) {
  const auto is_special = [](unsigned char byte) {
    return byte < ' ' || byte == '"' || byte == '\\';
  };
  out += '"';
  for (auto at = text.begin(); at != text.end();) {
    const auto special = std::find_if(at, text.end(), is_special);
    out.append(at, special);
    at = special;
    if (at != text.end()) out += fmt::format("\\u{:04x}", int{*at++});
  }
  out += '"';
}

}  // namespace

Settings parse_settings(const std::vector<std::string>& words) {
  Options options = parse_arguments(command_named("fit"), words).options;
  // scikit-learn has no limit on a document's size, which the command's default budget would set.
  if (!options.resources.memory) {
    options.resources.memory =
        std::clamp<std::uint64_t>(usable_memory() / 2, 64 * mebibyte, 16 * gibibyte);
  }
  return resolve(options);
}

py::list describe_options(const std::string& command_or_group) {
  py::list list;
  for (const Option* option : options_named(command_or_group)) {
    const FileUse file = option->binding.file;
    list.append(py::make_tuple(option->name,
                               std::string(option->letter != 0 ? 1 : 0, option->letter),
                               option->value.empty(), option->binding.repeatable,
                               file == FileUse::read      ? "read"
                               : file == FileUse::written ? "written"
                                                          : ""));
  }
  return list;
}

py::tuple run_command(const std::string& command, const std::vector<std::string>& words) {
  Arguments arguments = parse_arguments(command_named(command), words);
  check_usage(arguments);
  const CommandSetup setup = set_up(arguments);
  Call call(setup.settings);
  std::vector<std::string> warnings;
  call.job().warn = [&](std::string_view message) { warnings.push_back(printable(message)); };
  CollectedListings results(call.job().stop);
  Invocation invocation{arguments, call.job(), setup.model, document_paths(arguments), results};
  call.run([&] { arguments.command->run(invocation); });
  return py::make_tuple(results.to_python(), warnings);
}

std::uint64_t write_json_lines(
    int descriptor, const std::vector<std::pair<std::string, std::shared_ptr<Texts>>>& columns) {
  const File file(dup(descriptor), "the copy of the documents", "choose another temp_dir");
  std::deque<TextCursor> cursors;
  for (const auto& column : columns) cursors.emplace_back(*column.second);
  std::string lines;
  std::uint64_t rows = 0;
  for (bool more = true; more;) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::optional<std::string_view> text = cursors[index].next();
      if (index == 0) more = text.has_value();
      if (text.has_value() != more) {
        fail<UsageError>("there are {} {} than documents; give one for each",
                         more ? "fewer" : "more", columns[index].first);
      }
      if (!more) continue;
      lines.append(index == 0 ? "{\"" : ",\"").append(columns[index].first).append("\":");
      append_json_string(lines, *text);
    }
    if (more) {
      lines += "}\n";
      ++rows;
    }
    if (more && lines.size() < Chunk::usual_bytes) continue;
    const WithoutGil released;
    file.write(lines);
    lines.clear();
  }
  return rows;
}

}  // namespace tfidf::python
