#include "python/native/matrix.hpp"

#include <algorithm>

namespace tfidf::python {
namespace {

/// Calls `use` with a value of the C++ type.
template <class Use>
auto with_type(ValueType type, Use use) {
  if (type == ValueType::float32) return use(float{});
  return type == ValueType::int64 ? use(std::int64_t{}) : use(double{});
}

template <class Value, class T>
py::array copy_as(const Buffer<T>& buffer) {
  return make_array<Value>(buffer.bytes() / sizeof(Value), buffer.data());
}

}  // namespace

void MatrixBatch::start(ValueType type) {
  type_ = type;
  values_.clear();
  indices_.clear();
  offsets_.clear();
  offsets_.push_back(0);
}

void MatrixBatch::add_row(std::span<const Cell> cells, std::span<const BatchTerm> terms) {
  with_type(type_, [&]<class Value>(Value /*zero*/) {
    std::int32_t* index = indices_.room(cells.size());
    auto* value = reinterpret_cast<Value*>(values_.room(cells.size() * sizeof(Value)));
    for (const ColumnSorter::Entry& entry : sorter_.sort(cells, terms)) {
      *index++ = static_cast<std::int32_t>(entry.column);
      *value++ = static_cast<Value>(entry.weight);
    }
    indices_.set_end(index);
    values_.set_end(reinterpret_cast<char*>(value));
  });
  offsets_.push_back(static_cast<std::int32_t>(indices_.size()));
}

const MatrixBatch& MatrixBatch::gather(Rows& rows, ValueType type) {
  start(type);
  const std::span<const BatchTerm> terms = rows.terms();
  while (const Row* row = rows.next()) add_row(row->cells, terms);
  return *this;
}

py::tuple MatrixBatch::to_python() const {
  return with_type(type_, [&]<class Value>(Value /*zero*/) -> py::tuple {
    return py::make_tuple(copy_as<Value>(values_), copy_as<std::int32_t>(indices_),
                          copy_as<std::int32_t>(offsets_));
  });
}

Matrix::Matrix(ValueType type) : type_(type) {
  offsets_.extend<std::int64_t>(1);  // the first offset is 0
}

void Matrix::append(const MatrixBatch& batch) {
  const auto copy = [](std::string_view bytes, GrowingArray& array) {
    bytes.copy(array.extend<char>(bytes.size()).data(), bytes.size());
  };
  copy(batch.values_.view(), values_);
  copy(batch.indices_.view(), indices_);
  const auto ends = std::span(batch.offsets_).subspan(1);
  std::ranges::transform(ends, offsets_.extend<std::int64_t>(ends.size()).begin(),
                         [&](std::int64_t end) { return cells_ + end; });
  cells_ += static_cast<std::int64_t>(batch.indices_.size());
}

py::tuple Matrix::to_python() {
  return with_type(type_, [&]<class Value>(Value /*zero*/) -> py::tuple {
    return py::make_tuple(values_.to_python<Value>(), indices_.to_python<std::int32_t>(),
                          offsets_.to_python<std::int64_t>());
  });
}

}  // namespace tfidf::python
