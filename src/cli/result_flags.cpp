// The options that turn counts into weights and output, and those of the run itself.
#include "cli/binding.hpp"

namespace tfidf {
namespace {

constexpr JobSet model_writers{Job::fit, Job::merge};
constexpr Scope for_rows{{Job::weigh, Job::transform}};
constexpr Scope for_text{{Job::weigh, Job::transform, Job::vocab, Job::rare}};

constexpr auto weight_table = std::to_array<Flag>({
    {"preset", 'p', "NAME", into<&WeightOptions::preset>, for_every_job,
     "A whole formula, by the tool that it matches (default `textbook`)",
     "`textbook` is `--tf relative --idf plain --log-base 10 --norm none`. `sklearn` is `--tf "
     "count --idf smooth --idf-offset 1 --log-base e --norm l2 --count-blank -t sklearn`. `gensim` "
     "is `--tf count --idf plain --log-base 2 --norm l2 --count-blank`. `spark` is `--tf count "
     "--idf smooth --log-base e --norm none --count-blank`. `bm25` is `--tf bm25 --idf bm25 "
     "--log-base e --norm none`."},
    {"tf", 0, "NAME", into<&WeightOptions::tf>, for_every_job,
     "The term frequency (default `relative`)",
     "`relative` is c/L, `count` is c, `log` is 1 + log c, `binary` is 1, `augmented` is 0.5 + "
     "0.5 c/(largest c), and `bm25` is c/(c + k1 (1 - b + b L/(mean L)))."},
    {"idf", 0, "NAME", into<&WeightOptions::idf>, for_every_job,
     "The inverse document frequency (default `plain`)",
     "`plain` is log(N/df), `smooth` is log((1 + N)/(1 + df)), `probabilistic` is log((N - "
     "df)/df) but at least 0, `bm25` is log(1 + (N - df + 0.5)/(df + 0.5)), and `none` is 1."},
    {"idf-offset", 0, "X", into<&WeightOptions::idf_offset>, for_every_job,
     "A number to add to every idf (default 0)", "From -1000000 to 1000000."},
    {"log-base", 0, "BASE", into<&WeightOptions::log_base>, for_every_job,
     "The base of the logarithms in tf and idf (default 10)"},
    {"norm", 0, "NAME", into<&WeightOptions::norm>, for_every_job,
     "Scale each document's weights to length 1 (default `none`)",
     "A document whose weights are all 0 is left as it is."},
    {"k1", 0, "X", into<&WeightOptions::k1>, for_every_job,
     "How slowly the `bm25` tf saturates (default 1.2)", "From 0 to 1000000."},
    {"b", 0, "X", into<&WeightOptions::b>, for_every_job,
     "How much the `bm25` tf depends on length (default 0.75)", "From 0 to 1."},
    {"count-blank", 0, "", into<&WeightOptions::count_blank>, for_every_job,
     "Count blank documents among the documents, as other tools do"},
    {"min-df", 0, "X", into<&WeightOptions::min_df>, for_every_job,
     "Keep the terms in at least this many documents: `5`, `0.1` or `10%`",
     "A whole number is a count, so `1` is one document and `1.0` is all of them. A share is "
     "multiplied by N and not rounded."},
    {"max-df", 0, "X", into<&WeightOptions::max_df>, for_every_job,
     "Keep the terms in at most this many documents", "It is spelled like `--min-df`."},
    {"max-features", 0, "K", into<&WeightOptions::max_features>, for_every_job,
     "Keep the K most frequent terms",
     "It applies after the df limits, by total count, or by df with `--tf binary`. Byte order "
     "breaks ties."},
    {"vocabulary", 0, "FILE", into<&WeightOptions::vocabulary>, for_every_job,
     "Keep only the terms listed, as columns in that order",
     "Only a line's first tab-separated cell is read, so the output of `--vocabulary-out` serves."},
});

constexpr auto output_table = std::to_array<Flag>({
    {"output", 'o', "FILE", into<&OutputArguments::path>, for_every_job,
     "Write here instead of stdout",
     "An existing file is replaced only once the new one is complete. `-` is stdout."},
    {"output-format", 'O', "FORMAT", into<&OutputArguments::format>, for_text,
     "By default the extension of `-o` decides; else `table` on a terminal, else `tsv`",
     "`tsv` and `csv` have a line for each document and term. `jsonl` has an object for each "
     "document. `dense` has a line for each document and a column for each term. `table` is for "
     "reading. `npz` (SciPy CSR), `mtx` (MatrixMarket) and `svmlight` are sparse matrices with a "
     "row for each document. `vocab` and `rare` write `tsv`, `csv`, `jsonl` or `table`."},
    {"top",
     'k',
     "K",
     into<&WeightOptions::top>,
     {{Job::weigh, Job::transform, Job::rare}, model_writers},
     "Only each document's K heaviest terms; for `rare`, K documents (default 20)",
     "Terms are chosen after the norm and written heaviest first. Byte order breaks ties."},
    {"precision", 0, "P", into<&OutputArguments::precision>, for_text,
     "Significant digits, from 1 to 17, or `full` (default 6)",
     "`full` writes the shortest text that reads back as the same double."},
    {"float32", 0, "", into<&OutputArguments::float32>, for_rows,
     "Store the weights of `npz` in single precision"},
    {"label", 0, "NAME", into<&OutputArguments::label>, for_rows,
     "The field with each document's label, for `svmlight` and `--labels-out`",
     "Without it, every `svmlight` label is 0."},
    {"vocabulary-out", 0, "FILE", into<&OutputArguments::vocabulary_path>, for_rows,
     "Also write each column's term, df, total count and idf",
     "Columns are in the byte order of their terms, unless `--terms` or `--vocabulary` gave one."},
    {"ids-out", 0, "FILE", into<&OutputArguments::ids_path>, for_rows,
     "Also write each matrix row's id"},
    {"labels-out", 0, "FILE", into<&OutputArguments::labels_path>, for_rows,
     "Also write each matrix row's label"},
});

constexpr auto model_table = std::to_array<Flag>({
    {"model",
     0,
     "MODEL",
     into<&Arguments::model>,
     {{Job::transform, Job::vocab, Job::rare}},
     "The model to use, from `fit` or `merge`",
     "`-` is stdin."},
    {"keep-unseen",
     0,
     "",
     into<&WeightOptions::keep_unseen>,
     {{Job::transform}, {Job::fit, Job::merge, Job::rare}},
     "Keep the terms that the model lacks, as if their df were 0.5",
     "They have no column, so `dense` and the matrices cannot hold them."},
    {"prune",
     0,
     "",
     into<&WeightOptions::prune>,
     {model_writers},
     "Leave the terms outside the limits out of the model",
     "The model is smaller, but can no longer be merged."},
});

constexpr auto running_table = std::to_array<Flag>({
    {"threads", 'j', "N", into<&ResourceOptions::threads>, for_every_job,
     "Threads to use (default: every CPU available)",
     "The default follows the affinity mask and the cgroup's quota. From 1 to 4096."},
    {"memory", 'S', "SIZE", into<&ResourceOptions::memory, read_size>, for_every_job,
     "The most memory to use, at least `64M` (default `1G`)",
     "Units are binary. The default is at most half of what the machine or the cgroup has, and no "
     "budget is more than all of it. What does not fit goes to temporary files, but one record "
     "may take only a sixteenth. A decompressor's window and MeCab's dictionary are extra."},
    {"temp-dir", 'T', "DIR", into<&ResourceOptions::temp_dir>, for_every_job,
     "Where temporary files go (default `$TMPDIR`, or else `/var/tmp`)",
     "They have no names, so none is left however the run ends."},
    {"progress", 0, "WHEN", into<&Arguments::progress>, for_every_job,
     "Show progress on stderr (default `auto`)",
     "`auto` shows it on a terminal once a run has taken half a second. Elsewhere, `always` "
     "writes a plain line each second and one at the end."},
    {"stats", 0, "", into<&Arguments::stats>, for_every_job,
     "Report counts, memory and time on stderr",
     "Each line is `name: value`, and the value starts with a plain number. `serial share` is the "
     "part of the CPU time that more threads cannot shorten."},
    {"quiet", 'q', "", into<&Arguments::quiet>, for_every_job,
     "No warnings, notes or automatic progress", "Errors are still reported."},
    {"help", 'h', "", into<&Arguments::help>, for_every_job, "Show the options of a command"},
    {"version", 0, "", into<&Arguments::version>, for_every_job, "Show the version"},
});

}  // namespace

constinit const FlagGroup weight_flags{
    "Weights",
    "A weight is tf times idf. Below, c is a term's count in a document, L is the sum of c over "
    "the document's kept terms, N is the number of documents, and df is the number that hold the "
    "term. An option wins over the preset wherever it stands, and the preset over the model.",
    weight_table};

constinit const FlagGroup output_flags{
    "Output",
    "Documents are written in input order, and their terms in order of first appearance. The "
    "bytes do not depend on the number of threads or on the memory budget.",
    output_table};

constinit const FlagGroup model_flags{"Models", "", model_table};
constinit const FlagGroup running_flags{"Running", "", running_table};

}  // namespace tfidf
