#include "python/native/analyses.hpp"

#include <algorithm>
#include <memory_resource>
#include <variant>

#include "analyses/analysis.hpp"
#include "python/native/call.hpp"
#include "python/native/gil.hpp"

namespace tfidf::python {
namespace {

/// Keeps a listing until the GIL is held again.
class KeptListing {
 public:
  void keep(const Listing& listing, const std::stop_token& stop) {
    columns_ = listing.columns;
    listing.rows([&](ListingRow row) {
      check_stop(stop);
      for (ListingValue value : row) {
        if (auto* const text = std::get_if<std::string_view>(&value)) {
          char* const copy = static_cast<char*>(texts_.allocate(text->size() + 1, 1));
          *text = {copy, text->copy(copy, text->size())};
        }
        values_.push_back(value);
      }
    });
  }

  py::dict to_python() const {
    py::dict columns;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      py::list list(values_.size() / columns_.size());
      for (std::size_t row = 0; row < list.size(); ++row) {
        ListingValue value = values_[row * columns_.size() + column];
        auto* const number = std::get_if<std::uint64_t>(&value);
        if (number != nullptr && columns_[column].kind == Kind::document) --*number;
        PyList_SET_ITEM(list.ptr(), row, py::cast(value).release().ptr());
      }
      columns[py::str(columns_[column].name)] = list;
    }
    return columns;
  }

  /// The Python type of each column, if documents have no ids.
  py::dict types() const {
    py::dict types;
    for (const auto& [name, kind] : columns_) {
      const bool is_integer = kind == Kind::integer || kind == Kind::document;
      const py::object example = is_integer            ? py::object(py::int_())
                                 : kind == Kind::score ? py::object(py::float_())
                                                       : py::object(py::str());
      types[py::str(name)] = py::type::of(example);
    }
    return types;
  }

 private:
  std::vector<ListingColumn> columns_;
  Buffer<ListingValue> values_;
  std::pmr::monotonic_buffer_resource texts_;
};

bool is_zone(const Keywords::value_type& keyword) {
  return std::get<0>(keyword) == "zone";
}

std::optional<std::string> zone_in(const Keywords& keywords) {
  const auto found = std::ranges::find_if(keywords, is_zone);
  return found == keywords.end() ? std::nullopt : std::optional(std::get<1>(*found));
}

/// The options of the call, together with those that the input adds.
OptionValues values_for(const AnalysisCall& call, const AnalysisInput& input,
                        const Analysis& analysis) {
  Keywords keywords = call.keywords;
  keywords.insert(keywords.end(), input.reading.begin(), input.reading.end());
  std::erase_if(keywords, is_zone);
  return read_keywords(keywords, analysis.own);
}

DocumentSource source_of(const AnalysisInput& input, InputOptions options, Handover& handover) {
  options.first_id = 1;
  if (input.columns.empty()) return {input.paths, std::move(options), /*allows_line_names=*/false};
  MemoryTable table{.list_name = input.argument};
  for (const auto& [name, texts] : input.columns)
    table.columns.push_back({name, handover.open(*texts)});
  return {.origin = std::move(table),
          .options = std::move(options),
          .allows_line_names = false,
          .zone = zone_in(input.reading)};
}

py::tuple run_with_flags_in_errors(const Analysis& analysis, const AnalysisCall& call) {
  OptionValues values = values_for(call, call.inputs.front(), analysis);
  values.get<SearchOptions>().query = call.query.value_or("");
  Request request{.values = values, .shown = ShownFields(call.show)};
  if (call.model) {
    const WithoutGil released;
    request.model = open_model(*call.model, resolve(values.options.resources));
  }
  // Warnings name the line that called the analysis, which is two calls above this one.
  Call running(settings_for(analysis, values, request.model), call.argument_names, 3);
  Job& job = running.job();

  Handover handover;
  for (const AnalysisInput& input : call.inputs) {
    request.sources.push_back(source_of(input,
                                        request.sources.empty()
                                            ? job.settings.input
                                            : values_for(call, input, analysis).options.input,
                                        handover));
    request.sources.back().temp_dir = job.temp.directory;
  }
  KeptListing answer;
  KeptListing assignments;
  request.answer = [&](const Listing& listing) { answer.keep(listing, job.stop); };
  if (call.wants_assignments) {
    request.assignments = [&](const Listing& listing) { assignments.keep(listing, job.stop); };
  }
  running.run(
      [&] {
        adapt_to_input(running.settings(), analysis, request, job.stop);
        analysis.run(job, request);
      },
      handover);
  return py::make_tuple(answer.to_python(), answer.types(), assignments.to_python(),
                        job.monitor.first_source_size.load());
}

}  // namespace

py::tuple run_analysis(const AnalysisCall& call) {
  const Analysis* const analysis = find_analysis(call.analysis);
  if (analysis == nullptr) fail<UsageError>("there is no analysis {}", call.analysis);
  try {
    return run_with_flags_in_errors(*analysis, call);
  } catch (const UsageError& error) {
    throw UsageError(with_argument_names(error.what(), call.argument_names));
  } catch (const Error& error) {
    throw Error(with_argument_names(error.what(), call.argument_names));
  }
}

}  // namespace tfidf::python
