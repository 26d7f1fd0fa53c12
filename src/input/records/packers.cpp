// Cutters for documents that arrive whole. A batch holds them as length-prefixed strings.
#include <cstring>
#include <ctime>
#include <utility>

#include "input/records/cutter.hpp"
#include "input/records/misread_utf16.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

using PackedSize = std::uint32_t;

void pack_string(Buffer<char>& into, std::string_view text) {
  const auto size = static_cast<PackedSize>(text.size());
  into.append({reinterpret_cast<const char*>(&size), sizeof size});
  into.append(text);
}

std::string_view unpack_string(std::string_view& bytes) {
  PackedSize size = 0;
  std::memcpy(&size, bytes.data(), sizeof size);
  const std::string_view text = bytes.substr(sizeof size, size);
  bytes.remove_prefix(sizeof size + size);
  return text;
}

bool has_room(const BatchContents& contents, std::size_t size, const ReadLimits& limits) {
  return contents.bytes.empty() || contents.bytes.size() + size <= limits.batch_bytes;
}

void parse_packed_files(std::string_view bytes, ParserOutput& output) {
  while (!bytes.empty()) {
    const std::string_view name = unpack_string(bytes);
    const std::string_view encoding = unpack_string(bytes);
    output.enter_file(name, encoding);
    const std::string_view refusal = unpack_string(bytes);
    if (!refusal.empty()) output.damage(Damage::broken_record, refusal);
    const std::string_view text = unpack_string(bytes);
    const std::string warning =
        misread_utf16_warning(text, encoding, output.plan().options.encoding.has_value());
    if (!warning.empty()) output.damage(Damage::invalid_bytes, warning);
    output.add_text(text, false);
  }
}

void parse_packed_documents(std::string_view bytes, ParserOutput& output) {
  while (!bytes.empty()) {
    std::string_view text = unpack_string(bytes);
    Record record{.blank = is_blank_text(text)};
    if (!is_utf8(text)) {
      // Messages count each document as one line, however many lines it has.
      output.damage(Damage::invalid_bytes, "invalid UTF-8; convert the document first");
      Buffer<char>& copy = output.values();
      copy.clear();
      copy.append(text);
      replace_invalid({copy.data(), copy.size()}, ' ');
      text = copy.view();
    }
    record.text = text;
    output.add(record);
    output.next_lines();
  }
}

class FilePacker final : public Cutter {
 public:
  FilePacker(const ReadPlan& plan, FileQueue files, ByteCounter& counter)
      : limits_(plan.limits), files_(std::move(files)), input_(plan.options.encoding, counter) {}

  Cut cut(BatchContents& contents, Deadline deadline) override {
    contents.parser = parse_packed_files;
    do {
      const Cut opened = open_ ? Cut::ready : files_.open_next(input_, deadline);
      if (opened != Cut::ready) return contents.bytes.empty() ? opened : Cut::ready;
      open_ = true;
      // Small files share a batch, whichever paths they come from. But commands compare the last
      // path with the others, so that one starts a new batch.
      if (!contents.bytes.empty() && contents.file != files_.current().index &&
          files_.is_at_last_path())
        break;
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
    if (contents.bytes.empty()) contents.file = files_.current().index;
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
  FileQueue files_;
  InputBuffer input_;
  bool open_ = false;
};

/// As `has_passed`, but up to one tick of the kernel late. Reading the exact time after each short
/// document would take as long as packing it.
bool has_clearly_passed(Deadline deadline) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec) >=
         deadline.time_since_epoch();
}

class DocumentPacker final : public Cutter {
 public:
  DocumentPacker(const ReadPlan& plan, NextDocument next, ByteCounter& counter)
      : limits_(plan.limits), next_(std::move(next)), counter_(counter) {}

  Cut cut(BatchContents& contents, Deadline deadline) override {
    contents.parser = parse_packed_documents;
    contents.name = unnamed_input;
    std::uint64_t taken = 0;
    while (!ended_) {
      if (!waiting_) waiting_ = next_();
      ended_ = !waiting_;
      if (ended_ || !has_room(contents, sizeof(PackedSize) + waiting_->size(), limits_)) break;
      ++count_;
      if (waiting_->size() > limits_.record_bytes) {
        fail("{}:{}: {}", unnamed_input, count_, too_large_message("the document", limits_));
      }
      pack_string(contents.bytes, *waiting_);
      taken += waiting_->size();
      waiting_.reset();
      if (has_clearly_passed(deadline)) break;
    }
    counter_ += taken;
    return contents.bytes.empty() ? Cut::end : Cut::ready;
  }

 private:
  ReadLimits limits_;
  NextDocument next_;
  ByteCounter& counter_;
  std::optional<std::string_view> waiting_;  ///< a document that did not fit the last batch
  std::uint64_t count_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Cutter> file_packer(const ReadPlan& plan, FileQueue files, ByteCounter& counter) {
  return std::make_unique<FilePacker>(plan, std::move(files), counter);
}

std::unique_ptr<Cutter> document_packer(const ReadPlan& plan, NextDocument next,
                                        ByteCounter& counter) {
  return std::make_unique<DocumentPacker>(plan, std::move(next), counter);
}

}  // namespace tfidf
