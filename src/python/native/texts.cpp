#include "python/native/texts.hpp"

#include <unicode/utf8.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "input/reader.hpp"
#include "pipeline/memory_plan.hpp"
#include "python/native/call.hpp"
#include "python/native/gil.hpp"
#include "python/native/terms.hpp"
#include "support/prefetch.hpp"

namespace tfidf::python {
namespace {

constexpr std::size_t block = 16;

/// Narrows a block of code points to bytes, and returns how many of the first are ASCII.
template <class Unit>
std::size_t copy_ascii(const Unit* units, char* out) {
  using Units [[gnu::vector_size(block * sizeof(Unit))]] = Unit;
  using Bytes [[gnu::vector_size(block)]] = std::uint8_t;
  Units wide;
  std::memcpy(&wide, units, sizeof wide);
  // This sets the high bit of the lowest byte unless the unit is ASCII. GCC would make a comparison
  // of such wide vectors one unit at a time.
  wide |= -(wide >> 7) >> (8 * sizeof(Unit) - 8);
  const Bytes bytes = __builtin_convertvector(wide, Bytes);
  std::memcpy(out, &bytes, sizeof bytes);
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(bytes & 0x80);
  return (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
}

template <class Unit>
bool append_code_points(std::string& out, const void* data, std::size_t length,
                        DisputedCharacters* disputed) {
  // Whole blocks are read and written, so the text passes through arrays with room to spare.
  constexpr std::size_t most_units = 512;
  std::array<Unit, most_units + block> units;
  std::array<char, most_units * U8_MAX_LENGTH + block> bytes;
  KeptGil gil;
  for (std::span rest(static_cast<const Unit*>(data), length); !rest.empty();) {
    const std::size_t count = std::min(most_units, rest.size());
    std::memcpy(units.data(), rest.data(), count * sizeof(Unit));
    std::fill_n(units.begin() + count, block, 0x80);
    rest = rest.subspan(count);
    std::size_t size = 0;
    for (std::size_t at = 0; at < count;) {
      const std::size_t ascii = copy_ascii(&units[at], &bytes[size]);
      size += ascii;
      at += ascii;
      if (ascii == block) continue;
      for (; at < count && units[at] >= 0x80; ++at) {
        const char32_t code = units[at];
        if (U_IS_SURROGATE(code) || (disputed != nullptr && disputed->is_disputed(code, gil)))
          return false;
        U8_APPEND_UNSAFE(bytes, size, code);
      }
    }
    out.append(bytes.data(), size);
  }
  return true;
}

/// Appends a `str`, but gives up at a lone surrogate or at a `disputed` character outside ASCII.
/// Python's own way to get UTF-8 would leave a copy inside each string for as long as that
/// lives.
bool append_utf8(std::string& out, PyObject* text, DisputedCharacters* disputed) {
#if PY_VERSION_HEX < 0x030C0000
  if (PyUnicode_READY(text) != 0) throw py::error_already_set();
#endif
  const void* const data = PyUnicode_DATA(text);
  const auto length = static_cast<std::size_t>(PyUnicode_GET_LENGTH(text));
  if (PyUnicode_IS_ASCII(text)) {
    out.append(static_cast<const char*>(data), length);
    return true;
  }
  switch (PyUnicode_KIND(text)) {
    case PyUnicode_1BYTE_KIND:
      return append_code_points<Py_UCS1>(out, data, length, disputed);
    case PyUnicode_2BYTE_KIND:
      return append_code_points<Py_UCS2>(out, data, length, disputed);
    default:
      return append_code_points<Py_UCS4>(out, data, length, disputed);
  }
}

/// Appends an object only if it is a `str` that nothing would take for a list of terms.
bool append_unmarked(std::string& out, const py::handle& text,
                     DisputedCharacters* disputed = nullptr) {
  const std::size_t start = out.size();
  if (PyUnicode_Check(text.ptr()) && append_utf8(out, text.ptr(), disputed) &&
      !std::string_view(out).substr(start).starts_with(term_list_mark)) {
    return true;
  }
  out.resize(start);
  return false;
}

class IterableTexts final : public Texts {
 public:
  IterableTexts(const py::iterable& items, py::object decode, py::object analyze, py::object spell,
                std::shared_ptr<DisputedCharacters> disputed)
      : source_(items),
        items_(py::iter(items)),
        decode_(std::move(decode)),
        analyze_(std::move(analyze)),
        spell_(std::move(spell)),
        disputed_(std::move(disputed)) {}

  bool fill(Chunk& chunk) override {
    ends_.clear();
    bool more = true;
    while (more && chunk.bytes.size() + ends_.size() < Chunk::usual_bytes) {
      fetch_later_item();
      auto item = py::reinterpret_steal<py::object>(PyIter_Next(items_.ptr()));
      more = static_cast<bool>(item);
      if (more) {
        append(chunk.bytes, std::move(item));
        ends_.push_back(chunk.bytes.size());
        ++row_;
      } else if (PyErr_Occurred() != nullptr) {
        throw py::error_already_set();
      }
    }
    chunk.cut_at(ends_);
    return more;
  }

  bool has_term_lists() const override { return !analyze_.is_none(); }

 private:
  /// The strings of a list lie scattered in memory, and waiting for each takes longer than copying
  /// it.
  void fetch_later_item() const {
    constexpr std::size_t look_ahead = 16;
    constexpr std::size_t cache_line = 64;
    PyObject* const list = source_.ptr();
    const auto row = static_cast<Py_ssize_t>(row_ + look_ahead);
    if (!PyList_CheckExact(list) || row >= PyList_GET_SIZE(list)) return;
    const auto* const item = reinterpret_cast<const char*>(PyList_GET_ITEM(list, row));
    for (std::size_t line = 0; line < 4; ++line) fetch_ahead(item + line * cache_line);
  }

  void append(std::string& out, py::object item) const {
    if (!decode_.is_none()) {
      if (!PyUnicode_Check(item.ptr())) item = decode_(item, row_);
      if (append_unmarked(out, item, disputed_.get())) return;
      if (analyze_.is_none()) {
        out += item.attr("encode")("utf-8", "replace").cast<std::string>();
        return;
      }
    }
    const std::size_t start = out.size();
    put_term_list(out, analyze_(item, row_), spell_);
    // Some formulas do not count a blank document, so it has to stay blank.
    if (out.size() == start + term_list_mark.size() && PyUnicode_Check(item.ptr()) &&
        py::len(item.attr("strip")()) == 0) {
      out.resize(start);
    }
  }

  py::object source_;
  py::object items_;
  py::object decode_;
  py::object analyze_;
  py::object spell_;
  std::shared_ptr<DisputedCharacters> disputed_;
  std::vector<std::size_t> ends_;
  std::uint64_t row_ = 0;
};

class FileTexts final : public Texts, RecordSink {
 public:
  FileTexts(std::vector<std::string> paths, Settings settings)
      : call_(std::move(settings)),
        reader_({{std::move(paths), call_.job().settings.input}}, {},
                plan_memory(call_.job(), {.input = {.json = true}}).read, call_.job().warn) {}

  /// Whether the reading began in another process, from which this one was forked. The reader's
  /// threads are then missing, and both processes would share its place in the file.
  bool is_inherited() const { return reading_process_ && *reading_process_ != getpid(); }

  bool fill(Chunk& chunk) override {
    if (is_inherited()) {
      fail(
          "a forked child cannot go on with an iterator over Files that its parent began; iterate "
          "over the Files anew");
    }
    reading_process_ = getpid();
    chunk_ = &chunk;
    ends_.clear();
    Cut cut = Cut::end;
    {
      const WithoutGil released;
      cut = reader_.cut(batch_);
      if (cut == Cut::ready) {
        batch_.parse(*this);
        reader_.settle(batch_);
      }
      if (cut == Cut::end) reader_.finish();
    }
    call_.raise_warnings();
    chunk.cut_at(ends_);
    return cut != Cut::end;
  }

 private:
  void add(const Record& record) override {
    chunk_->bytes += record.text;
    ends_.push_back(chunk_->bytes.size());
  }

  Call call_;
  Reader reader_;
  RawBatch batch_;
  std::optional<pid_t> reading_process_;
  Chunk* chunk_ = nullptr;
  std::vector<std::size_t> ends_;
};

}  // namespace

void Chunk::clear() {
  texts.clear();
  bytes.clear();
  owner.reset();
}

void Chunk::cut_at(const std::vector<std::size_t>& ends) {
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    texts.emplace_back(bytes.data() + start, end - start);
    start = end;
  }
}

std::shared_ptr<Texts> iterable_texts(const py::iterable& items, py::object decode,
                                      py::object analyze, py::object spell,
                                      std::shared_ptr<DisputedCharacters> disputed) {
  return std::make_shared<IterableTexts>(items, std::move(decode), std::move(analyze),
                                         std::move(spell), std::move(disputed));
}

std::shared_ptr<Texts> file_texts(std::vector<std::string> paths, Settings settings) {
  // An inherited reader is never destroyed, because it would wait for threads that do not exist.
  const auto destroy = [](FileTexts* texts) {
    if (!texts->is_inherited()) delete texts;
  };
  return {new FileTexts(std::move(paths), std::move(settings)), destroy};
}

void put_term_list(std::string& out, const py::handle& tokens, const py::handle& spell) {
  out += term_list_mark;
  std::string term;
  for (const py::handle token : tokens) {
    term.clear();
    if (!append_unmarked(term, token) || term.empty()) term = spell(token).cast<std::string>();
    out.append(std::to_string(term.size())).append(1, ':').append(term);
  }
}

std::string_view take_listed_term(std::string_view& list) {
  std::size_t size = 0;
  for (; list.front() != ':'; list.remove_prefix(1)) size = size * 10 + (list.front() - '0');
  const std::string_view term = list.substr(1, size);
  list.remove_prefix(1 + size);
  return term;
}

}  // namespace tfidf::python
