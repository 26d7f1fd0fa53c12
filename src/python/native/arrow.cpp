// Reads strings through the Arrow C stream interface, which is an ABI and needs no library:
// https://arrow.apache.org/docs/format/CStreamInterface.html
#include <array>
#include <cstring>
#include <utility>

#include "python/native/gil.hpp"
#include "python/native/texts.hpp"
#include "support/error.hpp"

namespace tfidf::python {
namespace {

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

/// Calls the producer's `release`, if it has filled the struct in.
template <class Struct>
struct Owned : Struct {
  Owned() : Struct{} {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (this->release != nullptr) this->release(this);
  }
};

/// Gives the string at an index that already includes the array's offset.
using StringAt = std::string_view (*)(const ArrowArray& array, std::int64_t index);

template <class Offset>
std::string_view string_between_offsets(const ArrowArray& array, std::int64_t index) {
  const Offset* const offsets = static_cast<const Offset*>(array.buffers[1]) + index;
  if (offsets[0] == offsets[1]) return "";
  return {static_cast<const char*>(array.buffers[2]) + offsets[0],
          static_cast<std::size_t>(offsets[1] - offsets[0])};
}

/// A view is a length, and then either up to 12 bytes or a prefix, a buffer's index and an offset.
std::string_view string_in_view(const ArrowArray& array, std::int64_t index) {
  std::array<std::uint32_t, 4> view;
  const char* const bytes = static_cast<const char*>(array.buffers[1]) + index * sizeof view;
  std::memcpy(view.data(), bytes, sizeof view);
  if (view[0] <= 12) return {bytes + sizeof view[0], view[0]};
  return {static_cast<const char*>(array.buffers[2 + view[2]]) + view[3], view[0]};
}

StringAt string_layout(std::string_view format) {
  if (format == "u") return string_between_offsets<std::int32_t>;
  if (format == "U") return string_between_offsets<std::int64_t>;
  return format == "vu" ? string_in_view : nullptr;
}

bool is_null(const ArrowArray& array, std::int64_t index) {
  const auto* const validity = static_cast<const std::uint8_t*>(array.buffers[0]);
  return array.null_count != 0 && validity != nullptr &&
         (validity[index / 8] >> index % 8 & 1) == 0;
}

class ArrowTexts final : public Texts {
 public:
  ArrowTexts(const py::capsule& capsule, py::object refuse_null)
      : capsule_(capsule),
        stream_(static_cast<ArrowArrayStream*>(
            PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream"))),
        refuse_null_(std::move(refuse_null)) {
    if (stream_ == nullptr) throw py::error_already_set();
    Owned<ArrowSchema> schema;
    check(stream_->get_schema(stream_, &schema));
    is_table_ = std::string_view(schema.format) == "+s";
    if (is_table_ && schema.n_children != 1) {
      fail<UsageError>("the table has {} columns; select the one that holds the text",
                       schema.n_children);
    }
    const ArrowSchema& column = is_table_ ? *schema.children[0] : schema;
    string_at_ = string_layout(column.format);
    if (is_table_ && !has_strings()) {
      fail<UsageError>("the table's column does not hold plain strings; cast it to strings");
    }
  }

  bool has_strings() const { return string_at_ != nullptr; }

  bool fill(Chunk& chunk) override {
    if ((!batch_ || next_ == batch_->length) && !next_batch()) return false;
    chunk.owner = batch_;
    const ArrowArray& column = is_table_ ? *batch_->children[0] : *batch_;
    const std::int64_t offset = batch_->offset + (is_table_ ? column.offset : 0);
    for (std::size_t bytes = 0; bytes < Chunk::usual_bytes && next_ < batch_->length;
         ++next_, ++row_) {
      if (is_null(*batch_, batch_->offset + next_) || is_null(column, offset + next_)) {
        if (!refuse_null_.is_none()) refuse_null_(row_);
        chunk.texts.emplace_back("");
        ++bytes;
        continue;
      }
      bytes += 1 + chunk.texts.emplace_back(string_at_(column, offset + next_)).size();
    }
    return next_ < batch_->length || next_batch();
  }

 private:
  bool next_batch() {
    auto batch = std::make_shared<Owned<ArrowArray>>();
    {
      // The producer may run a query, or call Python from threads of its own.
      const WithoutGil released;
      check(stream_->get_next(stream_, batch.get()));
    }
    batch_ = std::move(batch);
    next_ = 0;
    return batch_->release != nullptr;
  }

  void check(int status) const {
    if (status == 0) return;
    const char* const cause = stream_->get_last_error(stream_);
    fail("cannot read the Arrow stream: {}", cause != nullptr ? cause : system_message(status));
  }

  py::capsule capsule_;  ///< it releases the stream
  ArrowArrayStream* stream_;
  py::object refuse_null_;
  bool is_table_ = false;
  StringAt string_at_ = nullptr;
  std::shared_ptr<Owned<ArrowArray>> batch_;
  std::int64_t next_ = 0;
  std::uint64_t row_ = 0;
};

}  // namespace

std::shared_ptr<Texts> arrow_texts(const py::capsule& stream, py::object refuse_null) {
  auto texts = std::make_shared<ArrowTexts>(stream, std::move(refuse_null));
  if (!texts->has_strings()) return nullptr;
  return texts;
}

}  // namespace tfidf::python
