#include "cli/destinations.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "analyses/common/shown_fields.hpp"
#include "cli/terminal.hpp"
#include "commands/common/command.hpp"
#include "commands/common/output_name.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "output/run_description.hpp"
#include "support/budget.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

OutputStyle choose_style(const Arguments& arguments, bool terminal) {
  const auto& output = arguments.get<OutputArguments>();
  const OutputFormat* const requested = requested_format(arguments);
  OutputStyle style;
  style.format = requested != nullptr ? requested->name : terminal ? "table" : "tsv";
  style.precision = output.precision;
  style.float32 = output.float32;
  style.csv_verbatim = output.csv_verbatim;
  style.csv_bom = output.csv_bom;
  style.shown = ShownFields(output.show).columns();
  style.explain = arguments.options.weights.explain;
  if (!terminal) return style;
  const char* const no_colour = std::getenv("NO_COLOR");
  style.colour = (no_colour == nullptr || *no_colour == '\0') && !terminal_is_dumb();
  style.width = terminal_width(STDOUT_FILENO).value_or(terminal_width(STDERR_FILENO).value_or(80));
  return style;
}

}  // namespace

Destinations::Destinations(const Arguments& arguments, const RunDescription& run) {
  open("output", arguments.text_of("output").value_or("-"));
  const bool terminal = file_of("output")->is_terminal();
  style_ = choose_style(arguments, terminal);
  style_.run = &run;
  const bool writes_model = arguments.command->product == Product::model;
  if (terminal && (writes_model || output_format(style_.format).is_binary)) {
    fail<UsageError>("{} is binary and would garble the terminal; name a file with -o",
                     writes_model ? "a model" : fmt::format("{} output", style_.format));
  }
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file != FileUse::written || option->name == "output") continue;
    open(option->name, path);
    side_styles_[option->name] = {.format = side_file_format(arguments, path)->name,
                                  .precision = style_.precision,
                                  .csv_verbatim = style_.csv_verbatim,
                                  .csv_bom = style_.csv_bom};
  }
  check_no_input_is_written(arguments);
  start_compressors(arguments, run.settings.resources);
}

void Destinations::check_no_input_is_written(const Arguments& arguments) const {
  const std::vector<std::string> inputs = input_paths(arguments);
  for (const OutputFile& file : opened_) {
    const auto size = file.size_in_place();
    // In `tfidf * > out`, the shell has emptied the file. That does no harm, unless a model lets
    // rows be written before all the input is read.
    if (!size || (*size == 0 && !arguments.has("model"))) continue;
    for (const std::string& input : inputs) {
      if (!file.is_same_file(input)) continue;
      fail("{}: the output would be added to this input; write it to another file",
           input == "-" ? "stdin" : input);
    }
  }
}

void Destinations::start_compressors(const Arguments& arguments, const Resources& resources) {
  std::vector<std::pair<OutputFile*, OutputCodec>> compressed;
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file != FileUse::written) continue;
    if (const auto codec = OutputName(path).codec) {
      compressed.emplace_back(file_of(option->name), *codec);
    }
  }
  // This share ignores the number of threads, so that --threads never decides whether a run fits.
  const Budget memory = Budget(resources.memory).take_one_in(32);
  for (const auto& [file, codec] : compressed) {
    const std::size_t blocks = std::clamp<std::size_t>(
        memory.count_of(compressed.size() * Compressor::block_memory), 1, 512);
    compressor_bytes_ += blocks * Compressor::block_memory;
    file->compress(codec, std::min(blocks, std::size_t{4} * resources.threads));
  }
}

void Destinations::write(const Listing& listing, std::string_view option) {
  write_listing(listing, option == "output" ? style_ : side_styles_.at(option), *file_of(option));
}

std::unique_ptr<RowWriter> Destinations::make_row_writer() {
  return tfidf::make_row_writer(style_, {file_of("output"), file_of("vocabulary-out"),
                                         file_of("ids-out"), file_of("labels-out")});
}

WriteBytes Destinations::make_model_writer() {
  return [file = file_of("output")](std::string_view bytes) { file->write(bytes); };
}

void Destinations::before_visible_write(const std::function<void(bool)>& listener) {
  for (OutputFile& file : opened_) {
    if (!file.is_stream()) continue;
    file.before_write([listener, terminal = file.is_terminal()] { listener(terminal); });
  }
}

void Destinations::commit() {
  // The rows go last, so that whoever waits for them finds the other files in place.
  std::vector<OutputFile*> files;
  for (OutputFile& file : opened_) files.push_back(&file);
  OutputFile::commit_all(files);
}

void Destinations::open(std::string_view option, const std::string& path) {
  by_option_[option] = &opened_.emplace_front(path, fmt::format("--{}", option));
}

OutputFile* Destinations::file_of(std::string_view option) const {
  const auto found = by_option_.find(option);
  return found == by_option_.end() ? nullptr : found->second;
}

}  // namespace tfidf
