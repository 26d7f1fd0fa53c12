// What a command runs with.
#pragma once

#include <memory>
#include <string_view>

#include "analyses/analysis.hpp"
#include "commands/common/arguments.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

/// Where a command's results go.
class Results {
 public:
  /// `option` names the destination: "output", or an option of the command that names a file.
  virtual void write(const Listing& listing, std::string_view option) = 0;
  virtual std::unique_ptr<RowWriter> make_row_writer() = 0;
  virtual WriteBytes make_model_writer() = 0;
  virtual WriteBytes make_byte_writer(std::string_view option) = 0;

  /// Whether the output is a table or a report.
  virtual bool is_for_people() const = 0;

 protected:
  ~Results() = default;
};

struct Invocation {
  const Arguments& arguments;
  Job& job;
  SharedModel model;  ///< from --model, or the first of the operands that are models; or null

  Results& results;
  std::shared_ptr<const InputStart> start;  ///< of the first file of the documents
  int exit_status = 0;                      ///< for a run that succeeds

  void write(const Listing& listing) const { results.write(listing, "output"); }

  /// These files, read with the job's options.
  DocumentSource source(std::vector<std::string> paths) const;
  DocumentSource documents() const;

  /// For the command's analysis: the documents, and the file of `second_input` if that is given.
  Request request(std::string_view second_input = {}) const;
  void analyse(const Request& request) const;
};

/// The model and the settings that the arguments ask for.
struct CommandSetup {
  SharedModel model;
  Settings settings;
};

/// Opens the model, and resolves the options against it. Call `check_usage` first.
CommandSetup set_up(const Arguments& arguments);

/// Gives the settings the defaults that the start of the documents implies, which may mean waiting
/// for them. The result, which may be null, is for `Invocation::start`.
std::shared_ptr<const InputStart> adapt_to_documents(CommandSetup& setup,
                                                     const Arguments& arguments);

}  // namespace tfidf
