#include "cli/destinations.hpp"

#include <unistd.h>

#include <cstdlib>

#include "cli/terminal.hpp"
#include "cli/usage.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

OutputStyle choose_style(const OutputArguments& output, bool terminal) {
  OutputStyle style;
  style.format =
      requested_format(output).value_or(terminal ? OutputFormat::table : OutputFormat::tsv);
  style.precision = output.precision.digits;
  style.float32 = output.float32;
  if (!terminal) return style;
  const char* const no_colour = std::getenv("NO_COLOR");
  style.colour = (no_colour == nullptr || *no_colour == '\0') && !terminal_is_dumb();
  style.width = terminal_width(STDOUT_FILENO).value_or(terminal_width(STDERR_FILENO).value_or(80));
  return style;
}

}  // namespace

Destinations::Destinations(const Arguments& arguments) {
  const OutputArguments& output = arguments.output;
  files_.rows = open(output.path.value_or("-"), "--output");
  const bool terminal = files_.rows->is_terminal();
  style_ = choose_style(output, terminal);
  if (terminal && (writes_model(arguments.job) || style_.format == OutputFormat::npz)) {
    fail<UsageError>("{} is binary and would garble the terminal; name a file with -o",
                     writes_model(arguments.job) ? "a model" : "npz output");
  }
  files_.vocabulary = open(output.vocabulary_path, "--vocabulary-out");
  files_.ids = open(output.ids_path, "--ids-out");
  files_.labels = open(output.labels_path, "--labels-out");
}

void Destinations::before_visible_write(const std::function<void(bool)>& listener) {
  for (OutputFile& file : opened_) {
    if (!file.is_stream()) continue;
    file.before_write([listener, terminal = file.is_terminal()] { listener(terminal); });
  }
}

void Destinations::commit() {
  // The rows go last, so that whoever waits for them finds the other files in place.
  for (OutputFile& file : opened_) file.commit();
}

OutputFile* Destinations::open(const std::optional<std::string>& path, std::string_view option) {
  return path ? &opened_.emplace_front(*path, option) : nullptr;
}

}  // namespace tfidf
