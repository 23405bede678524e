#pragma once

#include "core/storage/project_json.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

// The numbers of a project file. They follow its JSON header, which holds their places.
namespace plml {

static_assert(std::endian::native == std::endian::little, "Numbers are written as they lie in memory.");

template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

/// Throws InputError, saying that `what` cannot be right.
inline void require_consistent(bool holds, std::string_view what) {
    if (!holds) throw InputError(fmt::format("{} cannot be right.", what));
}

/// Each call gives the place of what it has added.
class ArrayWriter {
public:
    /// `matrix` must live until the blocks are written.
    Json array(const Matrix& matrix) {
        blocks_.push_back(bytes_of(matrix.data(), matrix.size()));
        return {{"offset", std::exchange(offset_, offset_ + blocks_.back().size())},
                {"rows", matrix.rows()},
                {"columns", matrix.cols()}};
    }

    Json copy(Matrix matrix) {
        return array(*copies_.emplace_back(std::make_unique<Matrix>(std::move(matrix))));
    }

    Json list(const std::vector<int>& values) {
        return copy(Eigen::RowVectorXi::Map(values.data(), std::ssize(values)).cast<double>());
    }

    const std::vector<std::string_view>& blocks() const { return blocks_; }

private:
    std::vector<std::string_view> blocks_;
    std::vector<std::unique_ptr<Matrix>> copies_;
    std::size_t offset_ = 0;
};

/// Trusts nothing: a file with a right checksum may still have been written by something else.
class ArrayReader {
public:
    explicit ArrayReader(std::string_view arrays) : arrays_(arrays) {}

    Matrix array(const Json& place) const {
        const std::uint64_t offset = place.at("offset");
        const std::uint64_t rows = place.at("rows");
        const std::uint64_t columns = place.at("columns");
        const bool fits = offset <= arrays_.size() && rows < (1U << 31) && columns < (1U << 31) &&
                          (rows == 0 || columns > 0 || rows == 1) &&
                          rows * columns <= (arrays_.size() - offset) / sizeof(double);
        require_consistent(fits, "An array's size");
        Matrix matrix(rows, columns);
        arrays_.copy(reinterpret_cast<char*>(matrix.data()), matrix.size() * sizeof(double), offset);
        return matrix;
    }

    Matrix finite(const Json& place) const {
        Matrix matrix = array(place);
        require_consistent(matrix.allFinite(), "An array's values");
        return matrix;
    }

    Matrix shaped(const Json& place, Index rows, Index columns) const {
        Matrix matrix = finite(place);
        require_consistent(matrix.rows() == rows && matrix.cols() == columns, "An array's shape");
        return matrix;
    }

    std::vector<int> list(const Json& place, Index low, Index past_high) const {
        const Matrix values = finite(place);
        require_consistent(
            (values.array() >= static_cast<double>(low) && values.array() < static_cast<double>(past_high))
                .all(),
            "A list of positions");
        return {values.data(), values.data() + values.size()};
    }

private:
    std::string_view arrays_;
};

}  // namespace plml
