// Chooses a file's format by its content. Whatever is in doubt is lines.
#pragma once

#include <optional>
#include <string_view>

#include "input/content/text_start.hpp"
#include "input/records/syntax.hpp"

namespace tfidf {

/// The part of the text that has `arrived` by which a file is judged, or nothing if more must come
/// first. That is `judged_bytes`, or the first line of a live source if that line can stand alone.
std::optional<TextStart> judged_start(std::string_view arrived, Coverage coverage,
                                      const ReadPlan& plan);

/// Whether the content has a say in the format of the file with this name.
bool needs_content(const InputOptions& options, std::string_view name);

/// The format of a file for which `needs_content` holds.
Format format_by_content(const TextStart& start, const ReadPlan& plan, std::string_view name);

}  // namespace tfidf
