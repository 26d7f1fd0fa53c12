// What a command runs with. The command line is one client of this, and needs nothing else to run
// any command.
#pragma once

#include <memory>
#include <string_view>

#include "commands/common/arguments.hpp"
#include "input/reader.hpp"
#include "output/listings/listing.hpp"
#include "pipeline/job.hpp"
#include "pipeline/models.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

/// Where a command's results go.
class Results {
 public:
  /// `option` names the destination: "output", or an option of the command that names a file.
  virtual void write(const Listing& listing, std::string_view option) = 0;
  virtual std::unique_ptr<RowWriter> make_row_writer() = 0;
  virtual WriteBytes make_model_writer() = 0;

 protected:
  ~Results() = default;
};

struct Invocation {
  const Arguments& arguments;
  Job& job;
  SharedModel model;  ///< from --model, or the first of the operands that are models; or null
  Origin documents;
  Results& results;
  int exit_status = 0;  ///< for a run that succeeds

  void write(const Listing& listing) const { results.write(listing, "output"); }
};

/// The model and the settings that the arguments ask for.
struct CommandSetup {
  SharedModel model;
  Settings settings;
};

/// Opens the model, and resolves the options against it. Call `check_usage` first.
CommandSetup set_up(const Arguments& arguments);

}  // namespace tfidf
