#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plml {

/// Records of text cells as a file holds them, of any lengths. Enforces the limits as it grows.
class Cells {
public:
    void reserve(std::size_t bytes) { text_.reserve(bytes); }
    void add_cell(std::string_view cell, int line);
    /// The file vouches that the latest cell is text, though it looks like a sign for "no value".
    void mark_as_text() { marked_as_text_.push_back(starts_.size() - 2); }
    bool is_marked_as_text(int record, int column) const {
        return std::ranges::binary_search(marked_as_text_, first_cell_[record] + column);
    }
    /// A record with nothing in it is dropped, unless it is `broken`: known to be cut off.
    void end_record(int line, bool broken = false);

    int records() const { return static_cast<int>(lines_.size()); }
    int line(int record) const { return lines_[record]; }
    /// 0 for a broken record.
    int width(int record) const { return static_cast<int>(first_cell_[record + 1] - first_cell_[record]); }

    /// Without the empty cells at its end.
    int filled_width(int record) const {
        int filled = width(record);
        while (filled > 0 && at(record, filled - 1).empty()) --filled;
        return filled;
    }
    /// The lines of dropped records that had separators, as a row of missing cells has.
    const std::vector<int>& lines_of_empty_rows() const { return empty_rows_; }

    /// Empty past the record's end.
    std::string_view at(int record, int column) const {
        const std::size_t cell = first_cell_[record] + column;
        if (cell >= first_cell_[record + 1]) return {};
        return {text_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]};
    }

private:
    std::string text_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::size_t> first_cell_{0};
    std::vector<int> lines_;
    std::vector<int> empty_rows_;
    std::vector<std::size_t> marked_as_text_;
};

[[noreturn]] void refuse_row_count();
[[noreturn]] void refuse_column_count(std::int64_t line);
[[noreturn]] void refuse_cell_size(std::int64_t line);

/// "line 4", or "lines 4, 7 and 9".
std::string line_list(const std::vector<int>& lines);

}  // namespace plml
