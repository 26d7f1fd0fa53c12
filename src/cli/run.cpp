#include "cli/run.hpp"

#include <oneapi/tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <new>

#include "cli/command_text.hpp"
#include "cli/console.hpp"
#include "cli/destinations.hpp"
#include "cli/help.hpp"
#include "cli/progress.hpp"
#include "cli/stats.hpp"
#include "commands/common/command.hpp"
#include "commands/common/parse.hpp"
#include "commands/common/records_output.hpp"
#include "commands/common/usage.hpp"
#include "options/formula_note.hpp"
#include "output/run_description.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

bool reads_keyboard(const Arguments& arguments) {
  const std::vector<std::string> paths = document_paths(arguments);
  return std::count(paths.begin(), paths.end(), "-") > 0 && isatty(STDIN_FILENO) != 0;
}

ExitStatus run_command(Arguments& arguments, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  const RunArguments running = arguments.get<RunArguments>();
  const Warn warn = [&](std::string_view message) {
    if (!running.quiet) console.say(message);
  };

  const Arguments as_typed = arguments;
  choose_records_output(arguments);
  check_usage(arguments);
  CommandSetup setup = set_up(arguments);
  if (const auto note = formula_note(arguments.options.weights, setup.settings.formula))
    warn(*note);
  Monitor monitor;
  const FileNames names(input_paths(arguments));
  const RunDescription description{command_text(as_typed, names), input_text(arguments, names),
                                   names, setup.settings, monitor};
  Destinations destinations(arguments, description);

  const bool typed = reads_keyboard(arguments);
  if (typed && arguments.operands.empty()) {
    warn("waiting for input on stdin; end it with Ctrl-D, or see tfidf --help");
  }
  const bool unwanted = running.progress == ProgressMode::automatic && (running.quiet || typed);
  Progress progress(unwanted ? ProgressMode::never : running.progress, monitor, console);
  destinations.before_visible_write([&](bool terminal) { progress.make_way(terminal); });

  // Without this, TBB would start no more threads than there are CPUs.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    setup.settings.resources.threads);
  Job job{setup.settings, monitor, warn};
  job.compressor_bytes = destinations.compressor_bytes();
  // Advice comes last, where the output cannot scroll it away.
  std::string advice;
  if (isatty(STDERR_FILENO) != 0) job.advise = [&](std::string_view text) { advice = text; };
  Invocation call{arguments, job, setup.model, destinations, adapt_to_documents(setup, arguments)};
  try {
    run_job(job, [&] {
      arguments.command->run(call);
      destinations.commit();
    });
  } catch (const ClosedPipe&) {
    return destinations.several() ? ExitStatus::cut_short
                                  : static_cast<ExitStatus>(call.exit_status);
  }
  progress.finish();
  if (!advice.empty()) warn(advice);
  if (running.stats) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    console.print(stats_report(monitor, measure_process(elapsed.count())));
  }
  return static_cast<ExitStatus>(call.exit_status);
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
    Arguments arguments = parse_arguments(std::move(words));
    const auto& running = arguments.get<RunArguments>();
    if (running.brief_help) return print_page(brief_help_text(*arguments.command));
    if (running.help) return print_page(help_text(*arguments.command));
    if (running.version) return print_page("tfidf " TFIDF_VERSION "\n");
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
