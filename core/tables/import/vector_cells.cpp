#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/table.h"

#include <fmt/format.h>

#include <cmath>

namespace plml {
namespace {

struct VectorCell {
    std::vector<double> values;
    /// Whether it was printed with "..." in place of most of its numbers.
    bool is_abridged = false;
};

/// A list or an array as Python, NumPy, PyTorch, JSON or PostgreSQL print it, or many bare numbers. Empty for
/// any other text.
VectorCell vector_in(std::string_view cell) {
    constexpr std::string_view opening = "[({";
    constexpr std::string_view closing = "])}";
    constexpr std::size_t fewest_bare_numbers = 8;
    if (cell.starts_with("array(") || cell.starts_with("tensor("))
        cell = cell.substr(0, cell.rfind(']') + 1).substr(std::min(cell.find('(') + 1, cell.rfind(']') + 1));
    const std::size_t bracket = cell.empty() ? std::string_view::npos : opening.find(cell.front());
    const bool is_bare = bracket == std::string_view::npos;
    if (!is_bare && !cell.ends_with(closing[bracket]) && !cell.ends_with("...")) return {};
    const auto separates = [](char c) {
        return (c >= 0 && c <= ' ') || c == ',' || c == ';' || c == '(' || c == ')' || c == '[' || c == ']' ||
               c == '{' || c == '}';
    };
    VectorCell found;
    for (const char *at = cell.data(), *end = at + cell.size();
         (at = std::find_if_not(at, end, separates)) != end;) {
        const std::string_view word(at, std::find_if(at, end, separates));
        at += word.size();
        if (const auto number = parse_number(word)) {
            found.values.push_back(*number);
        } else if (word.ends_with("...")) {
            found.is_abridged = true;
        } else if (!is_bare && is_missing_number(word)) {
            found.values.push_back(std::nan(""));
        } else if (!word.starts_with("np.")) {
            return {};
        }
    }
    const bool is_one_number = cell.size() < 40 && is_any_number(cell);
    return is_one_number || found.values.size() < (is_bare ? fewest_bare_numbers : 2) ? VectorCell() : found;
}

/// The length of most of the column's first vectors, or 0. Lists of many lengths are no vectors.
int usual_length(const Table& table, int column, std::string& fault) {
    std::map<std::size_t, int> counts;
    int seen = 0;
    for (int row = 0; row < table.rows() && seen < 20 && (seen < 3 || counts[0] < seen); ++row) {
        if (table.is_blank(row, column)) continue;
        const VectorCell cell = vector_in(table.at(row, column));
        if (cell.is_abridged) {
            fault = fmt::format(
                "The vectors in {} were printed with \"...\" in place of most of their numbers, first on "
                "line {}, and "
                "those are lost. Write them again as lists, or with numpy.save.",
                in_quotes(table.names[column]), table.line(row));
            return 0;
        }
        ++counts[cell.values.size()];
        ++seen;
    }
    const auto usual =
        std::ranges::find_if(counts, [&](const auto& entry) { return 4 * entry.second > 3 * seen; });
    return usual == counts.end() ? 0 : static_cast<int>(usual->first);
}

std::shared_ptr<const Matrix> read_vectors(Table& table, int column, int length, const Control& control) {
    require_memory(16.0 * table.rows() * length, "Reading the vectors");
    const auto values = std::make_shared<Matrix>(table.rows(), length);
    std::vector<char> misfits(table.rows());
    parallel_blocks(table.rows(), 64, control, "Reading vectors", [&](Index begin, Index end) {
        for (auto row = static_cast<int>(begin); row < end; ++row) {
            const VectorCell cell = vector_in(table.at(row, column));
            const bool fits = std::ssize(cell.values) == length && !cell.is_abridged;
            values->row(row) = fits ? Vector(Vector::Map(cell.values.data(), length))
                                    : Vector::Constant(length, std::nan(""));
            misfits[row] = static_cast<char>(!fits && !table.is_blank(row, column));
        }
    });
    std::vector<int> lines;
    for (int row = 0; row < table.rows(); ++row) {
        if (misfits[row] != 0) lines.push_back(table.line(row));
    }
    table.warn_of(lines, fmt::format("A cell of {} without a vector of {} numbers counts as missing:",
                                     in_quotes(table.names[column]), length));
    return values;
}

}  // namespace

bool is_cut_vector(std::string_view cell) {
    return cell.find('[') != std::string_view::npos && cell.find(']') == std::string_view::npos;
}

void expand_vectors(Table& table, const Control& control) {
    for (int column = 0; column < table.columns(); ++column) {
        ColumnSource& source = table.sources[column];
        if (source.cell < 0 || source.declares_levels() || is_label_name(table.names[column])) continue;
        const int length = usual_length(table, column, source.fault);
        if (length == 0) continue;
        if (table.columns() - 1 + length > limits::columns) refuse_column_count(table.line(0));
        const auto values = read_vectors(table, column, length, control);
        const std::string name = table.names[column];
        std::vector<std::string> names;
        std::vector<ColumnSource> sources;
        for (int j = 0; j < length; ++j) {
            names.push_back(fmt::format("{} {}", name, j + 1));
            while (std::ranges::count(table.names, names.back()) > 0) names.back() += "'";
            const Numbers numbers{reinterpret_cast<const char*>(values->data() + j),
                                  length * std::ptrdiff_t{sizeof(double)}, Numbers::read_as<double>, values};
            sources.push_back({.declared = Declared::feature, .numbers = numbers, .vector = name});
        }
        table.names.insert(table.names.erase(table.names.begin() + column), names.begin(), names.end());
        table.sources.insert(table.sources.erase(table.sources.begin() + column), sources.begin(),
                             sources.end());
    }
}

}  // namespace plml
