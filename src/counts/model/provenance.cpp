#include "counts/model/provenance.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "text/revision.hpp"

namespace tfidf {
namespace {

// The identity is the dictionary's checksum, followed by each library's version after a space.
std::string_view dictionary_of(const ModelFile& model) {
  const std::string_view identity = model.header().dictionary_identity;
  return identity.substr(0, identity.find(' '));
}

std::string libraries_of(const ModelFile& model) {
  return model.header().dictionary_identity.substr(dictionary_of(model).size());
}

bool warn_of_revision(const ModelFile& model, std::uint64_t own, const Warn& warn) {
  const std::uint64_t revision = model.header().tokenizer_revision;
  if (is_current_revision(revision, own)) return false;
  warn(fmt::format("{}: made with tokenizer revision {}, not {}, so its terms may differ",
                   model.name(), revision, own));
  return true;
}

bool warn_of_libraries(const ModelFile& model, const std::string& own, const Warn& warn) {
  const std::string libraries = libraries_of(model);
  if (libraries == own) return false;
  const auto pcre2_of = [](std::string_view versions) {
    return versions.substr(0, versions.find(" snowball="));
  };
  warn(fmt::format("{}: made with another version of {}, so its terms may differ", model.name(),
                   pcre2_of(libraries) != pcre2_of(own) ? "PCRE2" : "Snowball"));
  return true;
}

}  // namespace

void record_provenance(ModelHeader& header, const TermRules& rules) {
  header.tokenizer_revision = tokenizer_revision(header.recipe.terms);
  header.dictionary_identity = rules.dictionary_identity() + library_versions(header.recipe.terms);
}

void warn_of_other_provenance(const ModelFile& model, const TermRules& rules, const Warn& warn) {
  const TermSettings& terms = model.header().recipe.terms;
  warn_of_revision(model, tokenizer_revision(terms), warn);
  warn_of_libraries(model, library_versions(terms), warn);
  if (dictionary_of(model) != rules.dictionary_identity()) {
    warn(fmt::format("{}: made with another Japanese dictionary, so its terms may differ",
                     model.name()));
  }
}

MergedProvenance::MergedProvenance(const ModelFile& first, Warn warn)
    : first_(first),
      warn_(std::move(warn)),
      own_revision_(tokenizer_revision(first.header().recipe.terms)),
      own_libraries_(library_versions(first.header().recipe.terms)),
      revision_(first.header().tokenizer_revision),
      libraries_(libraries_of(first)) {
  add(first);
}

void MergedProvenance::add(const ModelFile& model) {
  if (dictionary_of(model) != dictionary_of(first_)) {
    fail(
        "{}: its terms come from another Japanese dictionary than those of {}; fit both with the "
        "same",
        model.name(), first_.name());
  }
  if (!has_warned_of_revision_)
    has_warned_of_revision_ = warn_of_revision(model, own_revision_, warn_);
  if (!has_warned_of_libraries_)
    has_warned_of_libraries_ = warn_of_libraries(model, own_libraries_, warn_);
  revision_ = std::max(revision_, model.header().tokenizer_revision);
  // Among other libraries the choice is arbitrary, but it must not depend on the models' order.
  const std::string libraries = libraries_of(model);
  if (libraries_ != own_libraries_ && (libraries == own_libraries_ || libraries > libraries_))
    libraries_ = libraries;
}

void MergedProvenance::record(ModelHeader& sum) const {
  sum.tokenizer_revision = revision_;
  sum.dictionary_identity = std::string(dictionary_of(first_)) + libraries_;
}

}  // namespace tfidf
