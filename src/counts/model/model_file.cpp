#include "counts/model/model_file.hpp"

#include "options/recipe_bytes.hpp"
#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// As in PNG, the non-ASCII first byte and the CRLF reveal a transfer that treated the file as text.
constexpr std::string_view model_magic = "\x89TFIDF\r\n";
constexpr std::uint32_t model_version = 1;
constexpr std::size_t preamble_bytes = model_magic.size() + sizeof model_version;
constexpr std::size_t index_frame_bytes = 4096;

constexpr std::uint64_t grouped_flag = 1;
constexpr std::uint64_t pruned_flag = 2;

struct Footer {
  RunExtent terms;
  std::uint64_t block_count;
};
static_assert(sizeof(Footer) == 40);
constexpr std::size_t footer_bytes = frame_overhead + sizeof(Footer);

}  // namespace

std::uint64_t write_model(const ModelHeader& header, const TermWalk& terms, TempSpace& temp,
                          const WriteBytes& write) {
  Buffer<char> part;
  part.append(model_magic);
  put_fixed(part, model_version);
  write(part.view());
  FrameWriter frames(write, preamble_bytes);

  part.clear();
  put_varint(part, header.documents.with_text);
  put_varint(part, header.documents.blank);
  put_varint(part, (header.grouped ? grouped_flag : 0) | (header.pruned ? pruned_flag : 0));
  put_varint(part, header.tokenizer_revision);
  put_string(part, header.dictionary_identity);
  put_string(part, encode(header.recipe));
  frames.add(part.view());
  part = {};

  SpillBuffer index(mebibyte, temp);
  Footer footer{};
  footer.terms = write_run(terms, frames, [&](std::uint64_t offset) {
    index.append(bytes_of(std::span(&offset, 1)));
    ++footer.block_count;
  });
  for (std::uint64_t at = 0; at < index.size(); at += index_frame_bytes) {
    frames.add(index.read(at, std::min(index_frame_bytes, index.size() - at), part));
  }
  frames.add(bytes_of(std::span(&footer, 1)));
  frames.flush();
  return footer.terms.terms;
}

ModelFile::ModelFile(std::string name, ReadBytes read, std::uint64_t size, std::size_t memory)
    : size_(size), terms_{{}, std::move(read), std::move(name)} {
  try {
    read_version();
    read_footer();
    read_header(memory);
    for_each_block([](std::uint64_t /*offset*/) {});
  } catch (const Malformed& damage) {
    fail_as_damaged(terms_.name, damage.what());
  }
}

std::shared_ptr<const ModelFile> ModelFile::open(std::string name, File file, std::size_t memory) {
  const std::uint64_t size = file.size().value_or(0);
  const auto read = [shared = std::make_shared<File>(std::move(file))](
                        std::uint64_t offset, std::size_t bytes, Buffer<char>& scratch) {
    scratch.resize(bytes);
    shared->read_at(offset, scratch);
    return scratch.view();
  };
  return std::make_shared<ModelFile>(std::move(name), read, size, memory);
}

void ModelFile::read_version() const {
  Buffer<char> scratch;
  const std::string_view preamble = terms_.read(0, std::min(preamble_bytes, size_), scratch);
  if (preamble.empty() || !model_magic.starts_with(preamble.substr(0, model_magic.size()))) {
    fail("{}: not a tfidf model; make one with tfidf fit", name());
  }
  if (size_ < preamble_bytes + footer_bytes) throw Malformed("it is cut short");
  const auto version = Unpacker(preamble.substr(model_magic.size())).fixed<std::uint32_t>();
  if (version == 0) throw Malformed("its version is 0");
  if (version > model_version) {
    fail("{}: the model has format version {}, and needs a newer tfidf (this one reads version {})",
         name(), version, model_version);
  }
}

void ModelFile::read_footer() {
  const std::uint64_t begin = size_ - footer_bytes;
  Footer footer{};
  try {
    footer =
        Unpacker(FrameReader(terms_.read, begin, size_, 0).next(sizeof footer)).fixed<Footer>();
  } catch (const Malformed&) {
    throw Malformed("it is cut short, or its end has changed");
  }
  const RunExtent& extent = footer.terms;
  if (extent.begin < preamble_bytes || extent.begin > extent.end || extent.end > begin ||
      extent.largest_block > extent.end - extent.begin) {
    throw Malformed("its footer is impossible");
  }
  static_cast<RunExtent&>(terms_) = extent;
  block_count_ = footer.block_count;
}

void ModelFile::read_header(std::size_t memory) {
  const std::uint64_t size = terms_.begin - preamble_bytes;
  if (size > memory / 8 || terms_.largest_block > memory / 8) {
    fail("{}: a term or list in the model takes over 1/8 of the budget; raise --memory", name());
  }
  FrameReader frames(terms_.read, preamble_bytes, terms_.begin, size);
  Unpacker in(frames.next(size));
  header_.documents.with_text = in.varint();
  header_.documents.blank = in.varint();
  const std::uint64_t flags = in.varint();
  header_.grouped = (flags & grouped_flag) != 0;
  header_.pruned = (flags & pruned_flag) != 0;
  header_.tokenizer_revision = in.varint();
  header_.dictionary_identity = in.string();
  const std::string_view recipe = in.string();
  if (!in.done() || !frames.done() || (flags & ~(grouped_flag | pruned_flag)) != 0 ||
      header_.documents.with_text > ~header_.documents.blank) {
    throw Malformed("its header is impossible");
  }
  try {
    check_lists_fit(recipe, memory);
    header_.recipe = decode_recipe(recipe);
    header_.recipe.from_pruned_model = header_.pruned;
  } catch (const Error& error) {
    fail("{}: {}", name(), error.what());
  }
}

void ModelFile::for_each_block(const std::function<void(std::uint64_t)>& visit) const {
  FrameReader frames(terms_.read, terms_.end, size_ - footer_bytes, RunReader::sequential);
  std::uint64_t count = 0;
  std::uint64_t previous = 0;
  while (!frames.done()) {
    for (Unpacker in(frames.next(index_frame_bytes)); !in.done(); ++count) {
      const auto offset = in.fixed<std::uint64_t>();
      if ((count == 0 ? offset != terms_.begin : offset <= previous) || offset >= terms_.end) {
        throw Malformed("its index is out of order");
      }
      visit(previous = offset);
    }
  }
  if (count != block_count_ || (count == 0) != (terms_.begin == terms_.end)) {
    throw Malformed("its index is incomplete");
  }
}

void ModelFile::copy_to(const WriteBytes& write) const {
  Buffer<char> scratch;
  for (std::uint64_t at = 0; at < size_; at += mebibyte) {
    write(terms_.read(at, std::min(mebibyte, size_ - at), scratch));
  }
}

}  // namespace tfidf
