#include "support/storage/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <utility>

#include "support/monitor.hpp"

namespace tfidf {

Pages::Pages(Pages&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (data_ != nullptr) munmap(data_, size_);
}

void Pages::grow(std::size_t bytes) {
  if (bytes <= size_) return;
  const auto page = static_cast<std::size_t>(getpagesize());
  bytes = (bytes + page - 1) / page * page;
  void* grown = data_ != nullptr ? mremap(data_, size_, bytes, MREMAP_MAYMOVE)
                                 : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (grown == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  // Some systems use huge pages by default, which would make more memory resident than the budget
  // allows for.
  if (data_ == nullptr) madvise(grown, bytes, MADV_NOHUGEPAGE);
  data_ = static_cast<char*>(grown);
  size_ = bytes;
}

void Pages::prefer_huge(std::size_t small_bytes) {
  if (size_ < small_bytes + huge_page) return;
  madvise(data_ + small_bytes, size_ - small_bytes, MADV_HUGEPAGE);
}

void Pages::populate([[maybe_unused]] std::size_t offset, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(getpagesize());
  if (bytes < 4 * page) return;
  madvise(data_ + offset / page * page, offset % page + bytes, MADV_POPULATE_WRITE);
#endif
}

void Pages::discard(std::size_t offset, std::size_t bytes) {
  if (data_ != nullptr) madvise(data_ + offset, bytes, MADV_DONTNEED);
}

void Pages::discard_in_parallel(std::size_t used_bytes) noexcept {
  const bool is_in_job = StageTimer::current_monitor() != nullptr;
  const std::size_t pieces = used_bytes / huge_page;
  if (!is_in_job || pieces < 2) return;
  try {
    in_parallel(pieces, [&](std::size_t index) { discard(index * huge_page, huge_page); });
  } catch (...) {
    return;  // the destructor frees what is left
  }
}

}  // namespace tfidf
