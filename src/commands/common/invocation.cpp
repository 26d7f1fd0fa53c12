#include "commands/common/invocation.hpp"

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {

DocumentSource Invocation::documents() const {
  return source(document_paths(arguments));
}

Request Invocation::request(std::string_view second_input) const {
  Request request{
      arguments, {documents()}, model, ShownFields(arguments.get<OutputArguments>().show)};
  if (const auto path = arguments.text_of(second_input)) request.sources.push_back(source({*path}));
  request.answer = [this](const Listing& listing) { write(listing); };
  if (arguments.has("assignments")) {
    request.assignments = [this](const Listing& listing) { results.write(listing, "assignments"); };
  }
  return request;
}

void Invocation::analyse(const Request& request) const {
  arguments.command->analysis->run(job, request);
}

CommandSetup set_up(const Arguments& arguments) {
  const Command& command = *arguments.command;
  const std::optional<std::string> path = command.operands == Operands::models
                                              ? arguments.operands.front()
                                              : arguments.text_of("model");
  SharedModel model = path ? open_model(*path, resolve(arguments.options.resources)) : nullptr;

  const Purpose purpose{command.product == Product::model, command.defaults};
  Settings settings =
      resolve(arguments.options, purpose, model ? &model->header().recipe : nullptr);
  return {std::move(model), std::move(settings)};
}

}  // namespace tfidf
