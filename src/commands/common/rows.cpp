#include "commands/common/rows.hpp"

#include "analyses/common/shown_fields.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {

void check_row_options(Arguments& arguments) {
  const auto& output = arguments.get<OutputArguments>();
  const OutputFormat* const requested = requested_format(arguments);
  const OutputFormat& format = requested != nullptr ? *requested : output_format("tsv");
  if (format.has_columns && arguments.options.weights.keep_unseen) {
    fail<UsageError>("--keep-unseen cannot be used with {} output, which has no column for them",
                     format.name);
  }
  if (format.is_report && !arguments.options.weights.top) {
    fail<UsageError>("{} output shows each document's heaviest terms; say how many, as with -k 5",
                     format.name);
  }
  if (output.float32 && format.name != "npz") {
    fail<UsageError>("--float32 is only for npz output; add -O npz");
  }
  if (arguments.has("labels-out") && !output.label) {
    fail<UsageError>("--labels-out needs --label to name the field");
  }
  if (output.label && !arguments.has("labels-out") && format.name != "svmlight") {
    fail<UsageError>("--label has no use without -O svmlight or --labels-out");
  }
  if (!output.show.empty() && format.is_matrix) {
    fail<UsageError>(
        "--show cannot be used with {} output, which holds only numbers; for one field "
        "beside it, use --label with --labels-out",
        format.name);
  }
  if (arguments.options.weights.explain && format.is_matrix) {
    fail<UsageError>(
        "--explain cannot be used with {} output, which holds only weights; choose tsv, csv or "
        "jsonl",
        format.name);
  }
  const InputOptions& input = arguments.options.input;
  if (!input.group_by && !input.group_pattern) return show_text_in_report(arguments);
  const std::string_view grouping = input.group_by ? "--group-by" : "--group-pattern";
  if (output.label)
    fail<UsageError>("--label cannot be used with {}: a group has no single label", grouping);
  if (!output.show.empty())
    fail<UsageError>("--show cannot be used with {}: a group has no single value", grouping);
}

Reading reading_for_rows(const Invocation& call) {
  const ShownFields shown(call.arguments.get<OutputArguments>().show);
  Reading reading{{call.documents()}, shown.requests(), {.text = shown.has_text()}};
  if (const auto& label = call.arguments.get<OutputArguments>().label) {
    reading.fields.push_back({"--label", *label});
  } else if (const OutputFormat* format = requested_format(call.arguments);
             format && format->is_matrix) {
    reading.matching = RowMatching::by_position;
  }
  return reading;
}

}  // namespace tfidf
