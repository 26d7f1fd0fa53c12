#include "python/native/model.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "output/io/output_file.hpp"
#include "python/native/arrays.hpp"
#include "python/native/call.hpp"
#include "weights/vocabulary.hpp"

namespace tfidf::python {

MemoryModel::MemoryModel(std::string name, const std::function<void(const WriteBytes&)>& write) {
  const auto bytes = std::make_shared<Buffer<char>>();
  write([&](std::string_view more) { bytes->append(more); });
  const auto read = [bytes](std::uint64_t offset, std::size_t count, Buffer<char>& /*scratch*/) {
    return bytes->view().substr(offset, count);
  };
  file_ = std::make_shared<ModelFile>(std::move(name), read, bytes->size(),
                                      std::numeric_limits<std::size_t>::max());
}

MemoryModel::MemoryModel(std::string name, std::string_view bytes)
    : MemoryModel(std::move(name), [&](const WriteBytes& write) { write(bytes); }) {}

MemoryModel MemoryModel::load(const std::string& path) {
  Resources resources = resolve(ResourceOptions{});
  resources.memory = std::numeric_limits<std::size_t>::max();
  const SharedModel model = open_model(path, resources);
  return {model->name(), [&](const WriteBytes& write) { model->copy_to(write); }};
}

MemoryModel MemoryModel::written(const std::function<void(const WriteBytes&)>& write) {
  return {"the fitted model", write};
}

py::bytes MemoryModel::bytes() const {
  std::string all;
  file_->copy_to([&](std::string_view more) { all += more; });
  return {all};
}

void MemoryModel::save(const std::string& path) const {
  OutputFile output = open_compressed_by_name(path, "save");
  file_->copy_to([&](std::string_view more) { output.write(more); });
  output.commit();
}

py::tuple MemoryModel::summary() const {
  constexpr std::size_t sample_size = 64;
  const Run& run = file_->terms();
  // A model from a file may claim more terms than it has bytes for.
  const std::size_t count = std::min(run.terms, run.end - run.begin);
  GrowingArray dfs;
  GrowingArray totals;
  const std::span df_of = dfs.extend<std::int64_t>(count + 1);
  const std::span total_of = totals.extend<std::int64_t>(count + 1);
  py::list sample;
  RunReader reader(run);
  std::size_t rank = 0;
  for (std::size_t next_sampled = 0; rank < count && reader.next(); ++rank) {
    df_of[rank] = static_cast<std::int64_t>(reader.current().df);
    total_of[rank] = static_cast<std::int64_t>(reader.current().total);
    if (rank != next_sampled) continue;
    sample.append(reader.current().term);
    next_sampled += 1 + count / sample_size;
  }
  if (rank != run.terms || reader.next()) fail_as_damaged(run.name, "its count of terms is wrong");
  return py::make_tuple(dfs.to_python<std::int64_t>(), totals.to_python<std::int64_t>(), sample);
}

TermWalk MemoryModel::walk_ranks(const Ranks& ranks) const {
  const std::span wanted(ranks.data(), static_cast<std::size_t>(ranks.size()));
  return [this, wanted](const TermVisitor& visit) {
    auto next = wanted.begin();
    std::int64_t rank = 0;
    walk_of(file_->terms())([&](const TermCount& count) {
      if (next == wanted.end() || *next != rank++) return;
      visit(count);
      ++next;
    });
    if (next != wanted.end()) fail("{}: it lacks terms of the vocabulary", file_->name());
  };
}

py::list MemoryModel::terms(const Ranks& ranks) const {
  py::list list;
  walk_ranks(ranks)([&](const TermCount& count) { list.append(count.term); });
  return list;
}

WordList MemoryModel::word_list(const Ranks& ranks) const {
  WordList list;
  walk_ranks(ranks)([&](const TermCount& count) { list.add(count.term); });
  return list;
}

Ranks MemoryModel::find(const WordList& terms) const {
  Ranks ranks = make_array<std::int64_t>(terms.size());
  std::int64_t* const found = ranks.mutable_data();
  std::fill_n(found, terms.size(), -1);
  std::int64_t rank = 0;
  walk_of(file_->terms())([&](const TermCount& count) {
    if (const auto position = terms.find(count.term)) found[*position] = rank;
    ++rank;
  });
  return ranks;
}

py::list MemoryModel::columns() const {
  const ModelHeader& header = file_->header();
  const Settings settings = resolve({}, {}, &header.recipe);
  const Vocabulary vocabulary(settings, header.documents.counted(settings.formula),
                              walk_of(file_->terms()));
  py::list list;
  vocabulary.entries()([&](const VocabularyEntry& entry) { list.append(entry.term); });
  return list;
}

MemoryModel MemoryModel::merged(const MemoryModel& other, const Settings& settings) const {
  Call call(settings);
  const auto open_other = [&](std::size_t /*index*/) { return other.file_; };
  return written([&](const WriteBytes& write) {
    call.run([&] { merge_models(call.job(), {}, *file_, 1, open_other, write); });
  });
}

MemoryModel MemoryModel::rewritten(const Settings* settings,
                                   const std::optional<Ranks>& kept) const {
  ModelHeader header = file_->header();
  if (settings != nullptr) header.recipe = *settings;
  header.pruned = header.pruned || kept.has_value();
  TempSpace temp{resolve(ResourceOptions{}).temp_dir};
  return written([&](const WriteBytes& write) {
    write_model(header, kept ? walk_ranks(*kept) : walk_of(file_->terms()), temp, write);
  });
}

}  // namespace tfidf::python
