#include "core/io/formats/cells.h"

#include "core/base/errors.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

void Cells::add_cell(std::string_view cell, int line) {
    if (std::ssize(cell) > limits::cell_bytes) refuse_cell_size(line);
    if (starts_.size() - first_cell_.back() > limits::columns) refuse_column_count(line);
    if (std::ssize(text_) + std::ssize(cell) >= limits::file_bytes)
        throw InputError("The cells hold more than the limit of 4 GiB.");
    // Growing doubles the 4 bytes of each cell, and each will need 8 more as a number.
    if (starts_.size() == starts_.capacity())
        require_memory(16.0 * static_cast<double>(starts_.size()), "Reading so many cells");
    text_.append(cell);
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void Cells::end_record(int line, bool broken) {
    const std::size_t first = first_cell_.back();
    if (broken || starts_[first] == text_.size()) {
        if (!broken && starts_.size() > first + 2 && std::ssize(empty_rows_) < limits::rows)
            empty_rows_.push_back(line);
        text_.resize(starts_[first]);
        starts_.resize(first + 1);
        while (!marked_as_text_.empty() && marked_as_text_.back() >= first) marked_as_text_.pop_back();
        if (!broken) return;
    }
    // The exact limit is applied to the data rows, once titles and header are known.
    if (records() > limits::rows + 1000) refuse_row_count();
    first_cell_.push_back(starts_.size() - 1);
    lines_.push_back(line);
}

void refuse_row_count() {
    throw InputError(fmt::format("The table has more than the limit of {} rows.", grouped(limits::rows)));
}

void refuse_column_count(std::int64_t line) {
    throw InputError(
        fmt::format("Line {} has more than the limit of {} columns.", line, grouped(limits::columns)));
}

void refuse_cell_size(std::int64_t line) {
    throw InputError(fmt::format("A cell on line {} is larger than the limit of 1 MiB.", line));
}

std::string line_list(const std::vector<int>& lines) {
    constexpr std::size_t most = 8;
    std::vector<std::string> numbers(lines.size());
    for (std::size_t i = 0; i < std::min(most, lines.size()); ++i) numbers[i] = std::to_string(lines[i]);
    return (lines.size() == 1 ? "line " : "lines ") + listed(numbers, most);
}

}  // namespace plml
