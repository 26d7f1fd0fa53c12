// Reads `--format files`, in which each file is one document.
#include <utility>

#include "input/records/cutter.hpp"
#include "input/records/packed_strings.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

void parse_packed_files(std::string_view bytes, ParserOutput& output) {
  while (!bytes.empty()) {
    const std::string_view name = unpack_string(bytes);
    const std::string_view encoding = unpack_string(bytes);
    output.enter_file(name, encoding);
    output.begin_record_as_line(name);
    const std::string_view refusal = unpack_string(bytes);
    if (!refusal.empty()) output.damage(Damage::broken_record, refusal);
    const std::string_view text = unpack_string(bytes);
    output.add_text(text, false);
  }
}

class FilePacker final : public Cutter {
 public:
  FilePacker(const ReadPlan& plan, FileQueue files, ByteCounter& counter)
      : limits_(plan.limits),
        originals_(plan.originals),
        files_(std::move(files)),
        input_(plan.options.encoding, counter) {}

  Cut cut(BatchContents& contents, Deadline deadline) override {
    contents.parser = parse_packed_files;
    if (originals_) std::exchange(originals_, nullptr)->on_file({"-f files", Format::files});
    do {
      const Cut opened = open_ ? Cut::ready : files_.open_next(input_, deadline);
      if (opened != Cut::ready) return contents.bytes.empty() ? opened : Cut::ready;
      open_ = true;
      // A large file is read to its end only once it has a batch to itself.
      const std::size_t most = contents.bytes.empty() ? limits_.record_bytes : limits_.batch_bytes;
      if (!input_.prepare(deadline) || !input_.fill(most + 1, deadline)) break;
      if (input_.error()) std::rethrow_exception(input_.error());
      if (!has_room(contents, input_.name().size() + input_.bytes().size(), limits_)) break;
      if (input_.bytes().size() > most) {
        fail("{}: {}", input_.name(), too_large_message("the file", limits_));
      }
      pack(contents);
    } while (!has_passed(deadline));
    return contents.bytes.empty() ? Cut::idle : Cut::ready;
  }

 private:
  void pack(BatchContents& contents) {
    // A stray picture among the documents of a folder leaves a blank one, and the run goes on.
    const std::string refusal = files_.refusal();
    const std::string& name = input_.name();
    if (!refusal.empty() && files_.current().found == QueuedFile::Found::by_name) {
      fail("{}: {}", name, refusal);
    }

    // An id must be UTF-8. Escapes keep the names that are not apart from each other.
    pack_string(contents.bytes, is_utf8(name) ? name : printable(name));
    pack_string(contents.bytes, input_.encoding());
    pack_string(contents.bytes, refusal);
    const std::size_t size = input_.bytes().size();
    pack_string(contents.bytes, input_.bytes());
    if (size > limits_.batch_bytes) {
      Buffer<char> freed;
      input_.move_to(freed, size);
    }
    open_ = false;
  }

  ReadLimits limits_;
  std::shared_ptr<const OriginalRecords> originals_;  ///< until it has been told the format
  FileQueue files_;
  InputBuffer input_;
  bool open_ = false;
};

}  // namespace

std::unique_ptr<Cutter> file_packer(const ReadPlan& plan, FileQueue files, ByteCounter& counter) {
  return std::make_unique<FilePacker>(plan, std::move(files), counter);
}

}  // namespace tfidf
