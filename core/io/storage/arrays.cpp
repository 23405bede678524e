#include "core/io/storage/arrays.h"

#include <fmt/format.h>

#include <utility>

namespace plml {

void require_consistent(bool holds, std::string_view what) {
    if (!holds) throw InputError(fmt::format("{} cannot be right.", what));
}

Json ArrayWriter::array(const Matrix& matrix) {
    blocks_.push_back(bytes_of(matrix.data(), matrix.size()));
    return {{"offset", std::exchange(offset_, offset_ + blocks_.back().size())},
            {"rows", matrix.rows()},
            {"columns", matrix.cols()}};
}

Json ArrayWriter::copy(Matrix matrix) {
    return array(*copies_.emplace_back(std::make_unique<Matrix>(std::move(matrix))));
}

Json ArrayWriter::list(const std::vector<int>& values) {
    return copy(Eigen::RowVectorXi::Map(values.data(), std::ssize(values)).cast<double>());
}

Matrix ArrayReader::array(const Json& place) const {
    const std::size_t offset = place.at("offset");
    const std::size_t rows = place.at("rows");
    const std::size_t columns = place.at("columns");
    const bool fits = offset <= arrays_.size() && rows < (1U << 31) && columns < (1U << 31) &&
                      (rows == 0 || columns > 0 || rows == 1) &&
                      rows * columns <= (arrays_.size() - offset) / sizeof(double);
    require_consistent(fits, "An array's size");
    Matrix matrix(rows, columns);
    arrays_.copy(reinterpret_cast<char*>(matrix.data()), matrix.size() * sizeof(double), offset);
    return matrix;
}

Matrix ArrayReader::finite(const Json& place) const {
    Matrix matrix = array(place);
    require_consistent(matrix.allFinite(), "An array's values");
    return matrix;
}

Matrix ArrayReader::shaped(const Json& place, Index rows, Index columns) const {
    Matrix matrix = finite(place);
    require_consistent(matrix.rows() == rows && matrix.cols() == columns, "An array's shape");
    return matrix;
}

std::vector<int> ArrayReader::list(const Json& place, Index low, Index past_high) const {
    const Matrix values = finite(place);
    require_consistent(
        (values.array() >= static_cast<double>(low) && values.array() < static_cast<double>(past_high)).all(),
        "A list of positions");
    return {values.data(), values.data() + values.size()};
}

}  // namespace plml
