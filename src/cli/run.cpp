#include "cli/run.hpp"

#include <oneapi/tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <new>

#include "cli/console.hpp"
#include "cli/destinations.hpp"
#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "cli/progress.hpp"
#include "cli/stats.hpp"
#include "cli/usage.hpp"
#include "pipeline/jobs.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

/// The model that the settings are resolved against, or null.
SharedModel open_first_model(const Arguments& arguments) {
  if (!arguments.model && arguments.job != Job::merge) return nullptr;
  return open_model(arguments.model ? *arguments.model : arguments.operands.front(),
                    resolve(arguments.options.resources));
}

void run_job(const Arguments& arguments, const Task& task, const ModelFile* model,
             const Destinations& destinations) {
  const OutputStyle& style = destinations.style();
  OutputFile& output = *destinations.files().rows;
  const WriteBytes write_model = [&](std::string_view bytes) { output.write(bytes); };
  const Documents documents{document_paths(arguments), arguments.output.label};
  switch (arguments.job) {
    case Job::weigh:
      return run_weigh(task, documents, *make_row_writer(style, destinations.files()));
    case Job::fit:
      return run_fit(task, documents, write_model);
    case Job::merge: {
      const auto open_other = [&](std::size_t index) {
        return open_model(arguments.operands.at(index + 1), task.settings.resources);
      };
      return run_merge(task, arguments.options, *model, arguments.operands.size() - 1, open_other,
                       write_model);
    }
    case Job::transform:
      return run_transform(task, *model, documents, *make_row_writer(style, destinations.files()));
    case Job::vocab:
      return run_vocab(task, *model, [&](const Walk<Column>& columns) {
        write_vocabulary(columns, style, output);
      });
    case Job::rare:
      return run_rare(task, model, documents,
                      [&](const Walk<RareDocument>& found) { write_rare(found, style, output); });
  }
}

bool reads_keyboard(const Arguments& arguments) {
  const std::vector<std::string> paths = document_paths(arguments);
  return std::count(paths.begin(), paths.end(), "-") > 0 && isatty(STDIN_FILENO) != 0;
}

ExitStatus run_command(const Arguments& arguments, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  check_usage(arguments);
  const SharedModel model = open_first_model(arguments);
  const Settings settings =
      resolve(arguments.options, arguments.job, model ? &recipe_of(*model) : nullptr);
  Destinations destinations(arguments);

  const Warn warn = [&](std::string_view message) {
    if (!arguments.quiet) console.say(message);
  };
  const bool typed = reads_keyboard(arguments);
  if (typed && arguments.operands.empty()) {
    warn("waiting for input on stdin; end it with Ctrl-D, or see tfidf --help");
  }
  const bool unwanted = arguments.progress == ProgressMode::automatic && (arguments.quiet || typed);
  Monitor monitor;
  Progress progress(unwanted ? ProgressMode::never : arguments.progress, monitor, console);
  destinations.before_visible_write([&](bool terminal) { progress.make_way(terminal); });

  // Without this, TBB would start no more threads than there are CPUs.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    settings.resources.threads);
  try {
    run_job(arguments, {settings, monitor, warn, {}}, model.get(), destinations);
  } catch (const ClosedPipe&) {
    return destinations.several() ? ExitStatus::cut_short : ExitStatus::done;
  }
  destinations.commit();
  progress.finish();
  if (arguments.stats) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    console.print(stats_report(monitor, measure_process(elapsed.count())));
  }
  return ExitStatus::done;
}

ExitStatus print_page(std::string_view text) {
  OutputFile output("-", "--output");
  output.write(text);
  output.commit();
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_command_line(std::vector<std::string> words) {
  Console console;
  try {
    const Arguments arguments = parse_arguments(std::move(words));
    if (arguments.help) return print_page(help_text(arguments.job));
    if (arguments.version) return print_page("tfidf " TFIDF_VERSION "\n");
    return run_command(arguments, console);
  } catch (const ClosedPipe&) {
    return ExitStatus::done;
  } catch (const UsageError& error) {
    console.say(error.what());
    return ExitStatus::bad_usage;
  } catch (const std::bad_alloc&) {
    console.print(
        "tfidf: out of memory; lower --memory or --threads to what this machine allows\n");
  } catch (const std::exception& error) {
    console.say(error.what());
  }
  return ExitStatus::failed;
}

}  // namespace tfidf
