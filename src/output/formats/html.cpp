// `html`: a report for people. Rows of weights become a sheet with a group for each document.
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "output/cells/counted.hpp"
#include "output/format.hpp"
#include "output/report/formula_text.hpp"
#include "output/report/log_page.hpp"
#include "output/report/page.hpp"
#include "output/run_description.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

/// An id may start with the path of its file.
std::string id_in_report(std::string_view id, const RunDescription* run) {
  return run != nullptr ? run->file_names.shorten(id) : std::string(id);
}

void add_factors(const WeightFactors& factors, SheetRow& row) {
  for (const std::uint64_t integer : {factors.count, factors.df}) {
    row.push_back({{with_commas(integer)}, static_cast<double>(integer)});
  }
  for (const double number : {factors.tf, factors.idf}) row.push_back({{}, number});
}

/// Keeps the first documents that have terms, as many as a sheet holds. The result is the same
/// whichever threads offer the rows, in whatever order, and however often.
class FirstDocuments {
 public:
  explicit FirstDocuments(const OutputStyle& style) : shown_(style.shown), run_(style.run) {
    if (style.run != nullptr) marker_ = std::make_unique<TermMarker>(style.run->settings.terms);
  }

  void offer(const Row& row, std::span<const BatchTerm> terms) {
    if (row.cells.empty() || row.index >= first_left_out_) return;
    const std::lock_guard lock(mutex_);
    if (row.index >= first_left_out_ || groups_.contains(row.index)) return;
    rows_ += (groups_[row.index] = group_of(row, terms)).rows.size();
    while (rows_ > Sheet::most_rows || groups_.size() > Sheet::most_groups) {
      const auto last = std::prev(groups_.end());
      first_left_out_ = last->first;
      rows_ -= last->second.rows.size();
      groups_.erase(last);
    }
  }

  void move_to(Sheet& sheet) {
    for (auto& [index, group] : groups_) sheet.groups.push_back(std::move(group));
  }

  bool has_all() const { return first_left_out_ == UINT64_MAX; }

 private:
  SheetGroup group_of(const Row& row, std::span<const BatchTerm> terms) const {
    const std::string id = row.id ? id_in_report(*row.id, run_) : "";
    SheetGroup group{
        GroupHeading::of_document(row.id ? ListingValue(id) : ListingValue(row.number)),
        row.cells.size()};
    TermSet listed;
    for (const Cell& cell : row.cells.first(std::min(row.cells.size(), Sheet::most_rows))) {
      const std::string_view term = terms[cell.term].key.view();
      group.rows.push_back({{Passage::of(term)}, {{}, cell.weight}});
      if (!row.factors.empty())
        add_factors(row.factors[&cell - row.cells.data()], group.rows.back());
      listed.emplace(term);
    }
    for (const ShownColumn& column : shown_) {
      const auto value = column.value_in(row.text, row.fields);
      if (!value) continue;
      if (column.field) {
        group.heading.add_field(column.name, *value);
      } else {
        group.heading.text =
            Passage::of(*value, marker_ ? marker_->find(*value, listed) : TextSpans());
      }
    }
    return group;
  }

  std::span<const ShownColumn> shown_;
  const RunDescription* run_;
  std::unique_ptr<TermMarker> marker_;
  std::mutex mutex_;
  std::map<std::uint64_t, SheetGroup> groups_;  ///< by the index of the row
  std::size_t rows_ = 0;
  std::atomic<std::uint64_t> first_left_out_ = UINT64_MAX;
};

class HtmlFormat final : public Formatter {
 public:
  HtmlFormat(OutputStyle style, OutputFile& file)
      : style_(std::move(style)), file_(file), documents_(style_) {}

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& /*sinks*/) override {
    return encoder_of(
        [this](const Row& row, std::span<const BatchTerm> terms) { documents_.offer(row, terms); });
  }

  void finish(const Totals& totals) override {
    Sheet sheet{{{"term", ListingColumn::Kind::name}, {"weight", ListingColumn::Kind::score}},
                {.title = "The heaviest terms",
                 .explanation = "A term weighs most where it is frequent in one document and rare "
                                "in the others. Each document’s bars are scaled to its heaviest.",
                 .row_noun = "term",
                 .group_noun = "document",
                 .bars = {1}}};
    if (style_.explain) {
      for (const std::string_view name : factor_names)
        sheet.columns.push_back({std::string(name), ListingColumn::Kind::score});
    }
    // Rows are grouped by document. The document appears only in the headings, so its index lies
    // past the sheet's columns.
    sheet.presentation.group_columns = {sheet.columns.size()};
    if (style_.run != nullptr)
      sheet.presentation.formula = weight_text(style_.run->settings.formula);
    documents_.move_to(sheet);
    sheet.all_groups = documents_.has_all() ? sheet.groups.size() : totals.rows;
    sheet.all_rows = totals.cells;
    write_report_page(sheet, style_, file_);
  }

 private:
  OutputStyle style_;
  OutputFile& file_;
  FirstDocuments documents_;
};

void write_listing_as_report(const Listing& listing, const OutputStyle& style, OutputFile& file) {
  if (listing.log_overview) {
    LogOverview log = listing.log_overview(Medium::report);
    for (KindSection& section : log.sections) {
      for (ShownKind& kind : section.kinds) kind.line = id_in_report(kind.line, style.run);
    }
    return write_log_page(log, style, file);
  }
  Listing shown = listing;
  shown.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    std::vector<std::string> ids(listing.columns.size());
    listing.rows([&](ListingRow row) {
      values.assign(row.begin(), row.end());
      for (std::size_t index = 0; index < row.size(); ++index) {
        const auto* const id = std::get_if<std::string_view>(&row[index]);
        if (id == nullptr || listing.columns[index].kind != ListingColumn::Kind::document) continue;
        ids[index] = id_in_report(*id, style.run);
        values[index] = ids[index];
      }
      visit(values);
    });
  };
  write_report_page(sheet_of(shown), style, file);
}

}  // namespace

OutputFormat html_format() {
  return {.name = "html",
          .extensions = {".html", ".htm"},
          .make_formatter = make_formatter<HtmlFormat>,
          .write_listing = write_listing_as_report,
          .is_report = true};
}

}  // namespace tfidf
