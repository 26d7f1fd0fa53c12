#include "cli/commands.hpp"

#include <array>

namespace tfidf {
namespace {

constexpr auto weigh_examples = std::to_array<Example>({
    {"The five heaviest terms of each line", "tfidf -k 5 tweets.txt"},
    {"Keywords for each day of a tweet dump",
     "tfidf -f twitter --group-by created_at --group-pattern '^.{10}' -k 10 dump.gz"},
    {"The matrix that scikit-learn's TfidfVectorizer would give",
     "tfidf -p sklearn news.csv -o matrix.npz --vocabulary-out terms.tsv"},
});

constexpr auto fit_examples = std::to_array<Example>({
    {"Learn what yesterday's logs looked like", "tfidf fit -t logs app.log.1.gz -o usual.model"},
    {"A small model, without the terms that only one document has",
     "tfidf fit --min-df 2 --prune corpus.txt -o small.model"},
});

constexpr auto merge_examples = std::to_array<Example>({
    {"One model from those of several shards", "tfidf merge shard-*.model -o all.model"},
});

constexpr auto transform_examples = std::to_array<Example>({
    {"Weigh log lines as they are written",
     "tail -f app.log | tfidf transform --model usual.model --keep-unseen -k 3"},
});

constexpr auto vocab_examples = std::to_array<Example>({
    {"The terms that are in most documents", "tfidf vocab --model all.model --min-df 50%"},
});

constexpr auto rare_examples = std::to_array<Example>({
    {"The 20 oddest lines of a log", "tfidf rare app.log"},
    {"What is new since yesterday", "tfidf rare --model usual.model app.log"},
});

constexpr auto command_table = std::to_array<Command>({
    {Job::weigh, "", "tfidf [OPTION...] [FILE...]", "weigh the terms of every document",
     "By default each line is a document, and a weight is the term's share of the document's "
     "terms times log10(documents / documents with the term). With no FILE, or for `-`, stdin is "
     "read. Input may be compressed with gzip, zstd, xz or bzip2.",
     weigh_examples},
    {Job::fit, "fit", "tfidf fit [FILE...] -o MODEL", "count terms and save them as a model",
     "The model holds exact counts and the term options. Weight options and limits are stored as "
     "defaults, which a later command may override.",
     fit_examples},
    {Job::merge, "merge", "tfidf merge MODEL... -o MODEL", "add up several models",
     "In any order, the result is byte for byte the model that one `fit` of all the documents "
     "would give. The models need the same term options, and must not be grouped or pruned. Where "
     "their defaults differ, give the option to use.",
     merge_examples},
    {Job::transform, "transform", "tfidf transform --model MODEL [FILE...]",
     "weigh documents against a model",
     "It makes one pass and writes rows as records arrive, so it can follow a live stream. Term "
     "options come from the model, and one that conflicts with it is refused.",
     transform_examples},
    {Job::vocab, "vocab", "tfidf vocab --model MODEL", "list the terms of a model",
     "Each line has a term, the number of documents that hold it, its total count and its idf.",
     vocab_examples},
    {Job::rare, "rare", "tfidf rare [--model MODEL] [FILE...]", "show the most unusual documents",
     "Each line has the document's id (`FILE:LINE` with several files), its score, the number of "
     "documents with the same set of terms, and its text. The tokenizer is `logs` unless another "
     "is chosen. With a model, rarity is judged by the model's counts.",
     rare_examples},
});

}  // namespace

std::span<const Command> all_commands() {
  return command_table;
}

const Command& command_of(Job job) {
  return command_table.at(static_cast<std::size_t>(job));
}

const Command* find_command(std::string_view name) {
  for (const Command& command : all_commands().subspan(1)) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

}  // namespace tfidf
