#include "output/listings/table_listing.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "output/listings/log_table.hpp"
#include "output/listings/presentation.hpp"
#include "output/terminal/table_printer.hpp"

namespace tfidf {
namespace {

class ListingTable {
 public:
  ListingTable(const Listing& listing, const OutputStyle& style)
      : listing_(listing),
        style_(style),
        presentation_(presentation_of(listing)),
        numbers_(style.precision, style.float32),
        widths_(listing.columns.size()) {
    for (std::size_t index = 0; index < widths_.size(); ++index) {
      if (!presentation_.is_in_heading(index)) shown_.push_back(index);
    }
    if (presentation_.bars.size() == 1) bar_ = presentation_.bars.front();
  }

  /// Returns false if there are no rows.
  bool measure() {
    if (listing_.live) {
      // Rows that are yet to come cannot be measured, so the text takes what the others leave.
      constexpr unsigned usual_width = 7;
      for (const std::size_t index : shown_) {
        widths_[index] = is_text(index) ? style_.width : usual_width;
      }
      return true;
    }
    TextFitter fitter;
    bool has_rows = false;
    listing_.rows([&](ListingRow row) {
      has_rows = true;
      for (const std::size_t index : shown_) {
        if (widths_[index] >= style_.width) continue;
        widths_[index] =
            std::max(widths_[index], fitter.fit(spell(row[index]), style_.width).width);
      }
      if (bar_) largest_ = std::max(largest_, number_in(row[*bar_]));
    });
    return has_rows;
  }

  void print(Sink& sink) {
    const unsigned indent = presentation_.is_grouped() ? 2 : 0;
    TablePrinter printer(sink, fit_columns(columns(), std::max(style_.width, indent) - indent),
                         style_.colour, indent);
    printer.header();
    GroupBreaks breaks(presentation_);
    bool is_first = true;
    listing_.rows([&](ListingRow row) {
      if (presentation_.is_grouped() && breaks.starts_group(row)) {
        if (!std::exchange(is_first, false)) sink.put('\n');
        const GroupHeading heading = presentation_.heading(row);
        printer.heading(heading.title, heading.note, style_.width);
        printer.paragraph(heading.text, style_.width);
        // Each group has its own scale, and its best row comes first.
        if (bar_) largest_ = number_in(row[*bar_]);
      }
      printer.row();
      for (const std::size_t index : shown_) {
        printer.cell(spell(row[index]), marks_in(row, index));
        if (index == bar_)
          printer.bar(number_in(row[index]), presentation_.full_bar.value_or(largest_));
      }
      printer.end();
      if (listing_.live) sink.flush();
    });
  }

 private:
  std::vector<TableColumn> columns() const {
    using Kind = ListingColumn::Kind;
    constexpr unsigned bar_width = 12;
    std::vector<TableColumn> columns;
    for (const std::size_t index : shown_) {
      const auto& [name, kind] = listing_.columns[index];
      columns.push_back({name,
                         kind == Kind::score     ? TableColumn::Kind::number
                         : kind == Kind::integer ? TableColumn::Kind::integer
                         : kind == Kind::text    ? TableColumn::Kind::text
                                                 : TableColumn::Kind::name,
                         widths_[index]});
      if (index == bar_) columns.push_back({"", TableColumn::Kind::bar, bar_width});
    }
    return columns;
  }

  /// Without colour, marks only decide which passage of a long text is shown.
  TextSpans marks_in(ListingRow row, std::size_t index) const {
    const bool matter = style_.colour || text_in(row[index]).size() > Passage::most_characters;
    if (!matter || !presentation_.marks || !is_text(index)) return {};
    return presentation_.marks(row, index);
  }

  bool is_text(std::size_t index) const {
    return listing_.columns[index].kind == ListingColumn::Kind::text;
  }

  /// The result is valid until the next call.
  std::string_view spell(const ListingValue& value) {
    if (const auto* integer = std::get_if<std::uint64_t>(&value)) {
      return figures_ = std::to_string(*integer);
    }
    if (const auto* number = std::get_if<double>(&value)) return figures_ = numbers_.spell(*number);
    return text_in(value);
  }

  const Listing& listing_;
  const OutputStyle& style_;
  Presentation presentation_;
  NumberFormat numbers_;
  std::vector<std::size_t> shown_;  ///< the columns that no heading stands for
  std::vector<unsigned> widths_;
  std::optional<std::size_t> bar_;
  double largest_ = 0;  ///< the value of a full bar
  std::string figures_;
};

}  // namespace

void write_listing_as_table(const Listing& listing, const OutputStyle& style, OutputFile& file) {
  if (listing.log_overview)
    return write_log_table(listing.log_overview(Medium::table), style, file);
  ListingTable table(listing, style);
  if (!table.measure()) return;
  Channel channel(file);
  Sink sink(channel);
  table.print(sink);
  sink.flush();
}

}  // namespace tfidf
