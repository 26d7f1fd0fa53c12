#include "input/formats.hpp"

#include "helpers/catch.hpp"
#include "options/spelling.hpp"

namespace tfidf {
namespace {

TEST_CASE("every input format has one row, with a syntax or a cutter of its own") {
  CHECK(input_formats().size() == value_names<Format>.size());
  for (std::size_t value = 0; value < value_names<Format>.size(); ++value) {
    const InputFormat& format = input_format(static_cast<Format>(value));
    CHECK((format.make_syntax != nullptr) == (format.make_cutter == &record_cutter));
    // A file's name can select only a format that the record cutter reads.
    CHECK((format.make_syntax != nullptr || format.extensions.empty()));
  }
}

TEST_CASE("each extension selects its format, compressed or not") {
  for (const InputFormat& format : input_formats()) {
    for (const std::string_view extension : format.extensions) {
      const std::string name = "dump" + std::string(extension);
      CHECK(format_for({}, name) == &format);
      CHECK(format_for({}, name + ".GZ") == &format);
    }
  }
}

}  // namespace
}  // namespace tfidf
