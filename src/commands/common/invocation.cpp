#include "commands/common/invocation.hpp"

#include <poll.h>
#include <unistd.h>

#include "analyses/neighbours/targets.hpp"
#include "commands/common/command.hpp"
#include "commands/common/records_output.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "input/input_start.hpp"
#include "input/logs/log_choice.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

namespace {

Purpose purpose_of(const Command& command) {
  return {command.product == Product::model, command.defaults};
}

bool stdin_is_idle() {
  pollfd waited{STDIN_FILENO, POLLIN, 0};
  return poll(&waited, 1, 0) == 0;
}

}  // namespace

DocumentSource Invocation::source(std::vector<std::string> paths) const {
  const bool is_first = start && paths.front() == document_paths(arguments).front();
  DocumentSource source{.origin = std::move(paths),
                        .options = job.settings.input,
                        .start = is_first ? start : nullptr,
                        .temp_dir = job.temp.directory};
  // If the documents were found to be a log, a table beside them is still a table.
  if (!is_first && !arguments.options.input.format && source.options.format == Format::log) {
    source.options.format.reset();
    if (may_be_log(source)) source.options.format = Format::log;
  }
  return source;
}

DocumentSource Invocation::documents() const {
  return source(document_paths(arguments));
}

Request Invocation::request(std::string_view second_input) const {
  Request request{
      arguments, {documents()}, model, ShownFields(arguments.get<OutputArguments>().show)};
  if (const auto path = arguments.text_of(second_input)) request.sources.push_back(source({*path}));
  if (second_input == "to" && arguments.has("to")) {
    InputOptions& options = request.sources.back().options;
    options = neighbours::with_own_format(options, arguments.has("to-field"));
  }
  request.answer = [this](const Listing& listing) { write(listing); };
  if (arguments.has("assignments")) {
    request.assignments = [this](const Listing& listing) { results.write(listing, "assignments"); };
  }
  return request;
}

void Invocation::analyse(const Request& request) const {
  if (writes_records(arguments)) return answer_with_records(*this, request);
  arguments.command->analysis->run(job, request);
}

CommandSetup set_up(const Arguments& arguments) {
  const Command& command = *arguments.command;
  const std::optional<std::string> path = command.operands == Operands::models
                                              ? arguments.operands.front()
                                              : arguments.text_of("model");
  SharedModel model = path ? open_model(*path, resolve(arguments.options.resources)) : nullptr;

  Settings settings =
      resolve(arguments.options, purpose_of(command), model ? &model->header().recipe : nullptr);
  return {std::move(model), std::move(settings)};
}

std::shared_ptr<const InputStart> adapt_to_documents(CommandSetup& setup,
                                                     const Arguments& arguments) {
  if (arguments.command->operands != Operands::documents) return nullptr;
  DocumentSource documents{document_paths(arguments), setup.settings.input};
  // Compiling the term rules finds a bad pattern or language, which must not wait for input.
  if (document_paths(arguments).front() == "-" && stdin_is_idle()) {
    const TermRules checked(setup.settings.terms);
  }
  if (setup.model) {
    adapt_to_model(setup.settings, documents, arguments.command->defaults, {});
  } else {
    adapt_to_input(setup.settings, documents, arguments.options, purpose_of(*arguments.command),
                   {});
  }
  return documents.start;
}

}  // namespace tfidf
