// The module tfidf._native. tfidf/_native.pyi describes it for Python's side.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <limits>

#include "input/content/prose.hpp"
#include "input/read_plan.hpp"
#include "input/record_times.hpp"
#include "python/native/analyses.hpp"
#include "python/native/arrays.hpp"
#include "python/native/counter.hpp"
#include "python/native/forks.hpp"
#include "support/limits.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf::python {
namespace {

using Words = std::vector<std::string>;

WordList word_list_of(const py::iterable& terms) {
  WordList list;
  for (const py::handle term : terms) {
    if (!list.add(term.cast<std::string>())) fail<UsageError>("the vocabulary repeats a term");
  }
  return list;
}

Settings make_settings(const Keywords& keywords) {
  Options options = read_keywords(keywords).options;
  // scikit-learn has no limit on a document's size, which the command's default budget would set.
  if (!options.resources.memory) {
    options.resources.memory =
        std::clamp<std::uint64_t>(usable_memory() / 2, 64 * mebibyte, 16 * gibibyte);
  }
  return resolve(options);
}

template <class T>
bool holds(const py::array& array) {
  return py::isinstance<py::array_t<T, py::array::c_style>>(array);
}

/// The arguments outlive the result.
GivenWeights given_weights(const GivenColumns& columns, const Weigher& weigher,
                           const std::optional<py::array>& idf) {
  GivenWeights weights{columns, weigher};
  if (!idf) return weights;
  const auto size = static_cast<std::size_t>(idf->size());
  if (size != columns.count) {
    fail<UsageError>("idf_ has {} values, but the vocabulary has {} terms", size, columns.count);
  }
  if (holds<double>(*idf)) {
    weights.idf = std::span(static_cast<const double*>(idf->data()), size);
  } else if (holds<float>(*idf)) {
    weights.idf = std::span(static_cast<const float*>(idf->data()), size);
  } else {
    fail<UsageError>("idf_ must be a contiguous array of float64 or float32");
  }
  return weights;
}

GivenColumns listed_columns(WordList terms) {
  const std::size_t count = terms.size();
  return {std::move(terms), count};
}

GivenColumns ranked_columns(const Ranks& ranks, std::size_t term_count) {
  if (ranks.size() > std::numeric_limits<std::int32_t>::max()) {
    fail("the vocabulary has more than 2^31 terms; limit it with min_df or max_features");
  }
  ColumnsByRank by_rank(term_count, -1);
  for (std::int32_t column = 0; column < ranks.size(); ++column) {
    if (const std::int64_t rank = ranks.data()[column]; rank >= 0) by_rank.at(rank) = column;
  }
  return {std::move(by_rank), static_cast<std::size_t>(ranks.size())};
}

void define_documents(py::module_& module) {
  py::class_<Texts, std::shared_ptr<Texts>>(module, "Texts").def("read", [](Texts& texts) {
    Chunk chunk;
    const bool more = texts.fill(chunk);
    return py::make_tuple(chunk.texts, more);
  });

  module.def("arrow_texts", &arrow_texts);
  module.def("file_texts", &file_texts);

  py::class_<DisputedCharacters, std::shared_ptr<DisputedCharacters>>(module, "DisputedCharacters")
      .def(py::init<py::object>());
  module.def("iterable_texts", &iterable_texts, py::arg("items"), py::arg("decode"),
             py::arg("analyze"), py::arg("spell"), py::arg("disputed") = nullptr);
  py::class_<AsciiFolding, std::shared_ptr<AsciiFolding>>(module, "AsciiFolding")
      .def(py::init<py::object, bool>());
  py::class_<Documents>(module, "Documents")
      .def(py::init([](std::shared_ptr<Texts> texts, Words paths, const Settings* reading,
                       std::shared_ptr<DisputedCharacters> disputed, py::object analyze,
                       py::object spell, std::shared_ptr<AsciiFolding> folding) {
        return Documents{std::move(texts),
                         std::move(paths),
                         reading != nullptr ? reading->input : InputOptions{},
                         std::move(disputed),
                         std::move(analyze),
                         std::move(spell),
                         std::move(folding)};
      }));
}

void define_model(py::module_& module) {
  const auto header = [](auto read) {
    return [read](const MemoryModel& model) { return read(model.file()->header()); };
  };
  using Header = const ModelHeader&;
  py::class_<MemoryModel>(module, "Model")
      .def(py::init<std::string, std::string_view>())
      .def_static("load", &MemoryModel::load, py::call_guard<py::gil_scoped_release>())
      .def("documents", header([](Header of) { return of.documents.all(); }))
      .def("is_pruned", header([](Header of) { return of.pruned; }))
      .def("recipe", header([](Header of) { return py::bytes(encode(of.recipe)); }))
      .def("counted_documents",
           [](const MemoryModel& model, const Settings& settings) {
             return model.file()->header().documents.counted(settings.formula);
           })
      .def("term_count", [](const MemoryModel& model) { return model.file()->terms().terms; })
      .def("to_bytes", &MemoryModel::bytes)
      .def("save", &MemoryModel::save)
      .def("summary", &MemoryModel::summary)
      .def("terms", &MemoryModel::terms)
      .def("find", [](const MemoryModel& model,
                      const py::iterable& terms) { return model.find(word_list_of(terms)); })
      .def("columns", &MemoryModel::columns)
      .def("merged", &MemoryModel::merged)
      .def("rewritten", &MemoryModel::rewritten);
}

void define_weighing(py::module_& module) {
  py::enum_<ValueType>(module, "ValueType")
      .value("float64", ValueType::float64)
      .value("float32", ValueType::float32)
      .value("int64", ValueType::int64);
  py::class_<GivenColumns>(module, "Columns")
      .def_static("ranked", &ranked_columns)
      .def_static("listed",
                  [](const py::iterable& terms) { return listed_columns(word_list_of(terms)); })
      .def_static("of_model", [](const MemoryModel& model, const Ranks& ranks) {
        return listed_columns(model.word_list(ranks));
      });
  py::class_<Weigher>(module, "Weigher")
      .def(py::init([](const Settings& settings, std::uint64_t documents, std::uint64_t tokens) {
        return Weigher(settings, documents, {.tokens = tokens});
      }))
      .def("idf", [](const Weigher& weigher, const Ranks& dfs) {
        auto idf = make_array<double>(dfs.size());
        std::transform(dfs.data(), dfs.data() + dfs.size(), idf.mutable_data(),
                       [&](std::int64_t df) { return weigher.idf(df); });
        return idf;
      });
}

void define_counting(py::module_& module) {
  using Idf = const std::optional<py::array>&;
  py::class_<CountedDocuments>(module, "CountedDocuments")
      .def("model", &CountedDocuments::model)
      .def("take_matrix", [](CountedDocuments& counted, const GivenColumns& columns,
                             const Weigher& weigher, Idf idf, ValueType type) {
        return counted.take_matrix(given_weights(columns, weigher, idf), type);
      });
  py::class_<TermCounter>(module, "TermCounter")
      .def(py::init<const Settings&>())
      .def("settings", &TermCounter::settings)
      .def("provenance_warnings", &TermCounter::provenance_warnings)
      .def("terms_of", &TermCounter::terms_of)
      .def("count", &TermCounter::count)
      .def("hash",
           [](TermCounter& counter, const Documents& documents, std::uint32_t columns,
              bool alternate_sign, const Weigher& weigher, ValueType type) {
             return counter.hash(documents, {columns, alternate_sign, weigher, type});
           })
      .def("transform",
           [](TermCounter& counter, const Documents& documents, const GivenColumns& columns,
              const Weigher& weigher, Idf idf, ValueType type) {
             return counter.transform(documents, given_weights(columns, weigher, idf), type);
           });
}

Words usual_time_fields() {
  FieldRequest request = time_field_request({});
  request.fallbacks.insert(request.fallbacks.begin(), request.name);
  return request.fallbacks;
}

/// Each column has its name and its first values.
Words prose_columns(const std::vector<std::pair<std::string, Words>>& columns) {
  std::vector<FieldSample> samples;
  for (const auto& [name, values] : columns) {
    FieldSample& sample = samples.emplace_back(name);
    for (const std::string& value : values) sample.add(value);
  }
  return prose_fields(samples);
}

void define_analyses(py::module_& module) {
  module.def("describe_options", &describe_options);
  module.attr("usual_text_fields") = usual_text_fields;
  module.attr("usual_time_fields") = usual_time_fields();
  module.def("prose_columns", &prose_columns);
  py::class_<AnalysisInput>(module, "AnalysisInput")
      .def(py::init<std::string, Words, Keywords, decltype(AnalysisInput::columns)>());
  module.def("run_analysis",
             [](std::string name, Keywords keywords, ArgumentNames argument_names,
                std::vector<AnalysisInput> inputs, std::optional<std::string> model,
                std::optional<std::string> query, Words show, bool wants_assignments) {
               return run_analysis({std::move(name), std::move(keywords), std::move(argument_names),
                                    std::move(inputs), std::move(model), std::move(query),
                                    std::move(show), wants_assignments});
             });
}

void define_errors(py::module_& module) {
  // The module owns the classes, and is never unloaded.
  static const py::handle failure =
      py::exception<Error>(module, "Error", PyExc_RuntimeError).release();
  static const py::handle misuse =
      py::exception<UsageError>(module, "UsageError",
                                py::make_tuple(failure, py::handle(PyExc_ValueError)))
          .release();
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const Error& error) {
      const py::handle type = dynamic_cast<const UsageError*>(&error) != nullptr ? misuse : failure;
      PyErr_SetString(type.ptr(), with_argument_names(printable(error.what())).c_str());
    }
  });
}

void define_module(py::module_& module) {
  module.attr("version") = TFIDF_VERSION;
  define_errors(module);
  py::class_<Settings>(module, "Settings")
      .def(py::init(&make_settings))
      .def("recipe", [](const Settings& settings) { return py::bytes(encode(settings)); })
      .def("threads", [](const Settings& settings) { return settings.resources.threads; });
  define_documents(module);
  define_model(module);
  define_weighing(module);
  define_counting(module);
  define_analyses(module);
  module.def("before_fork", &before_fork);
  module.def("after_fork_in_parent", &after_fork_in_parent);
  module.def("after_fork_in_child", &after_fork_in_child);
}

}  // namespace
}  // namespace tfidf::python

PYBIND11_MODULE(_native, module) {
  tfidf::python::define_module(module);
}
