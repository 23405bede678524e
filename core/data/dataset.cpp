#include "core/data/dataset.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace plml {
namespace {

/// Equal for equal cells: both zeros are alike, and so are all missing cells.
std::uint64_t cell_bits(double value) {
    return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
}

}  // namespace

bool numbers_classes_alike(const Schema& a, const Schema& b) {
    const auto [in_a, in_b] = std::ranges::mismatch(a.classes, b.classes);
    return in_a == a.classes.end() || in_b == b.classes.end();
}

void blank_codes(const Schema& schema, Matrix& values) {
    for (Index j = 0; j < values.cols(); ++j) {
        for (const double code : schema.features[j].codes)
            values.col(j) = (values.col(j).array() == code).select(std::nan(""), values.col(j));
    }
}

std::string Dataset::id_text(int row_number) const {
    std::vector<std::string> cells;
    for (const IdColumn& column : id_columns()) {
        if (!column.of(row_number).empty()) cells.push_back(printable(column.of(row_number)));
    }
    return joined(cells, ", ");
}

Dataset Dataset::subset(const Rows& rows) const {
    return {schema,
            gather_rows(values, rows),
            gather(labels, rows),
            gather(row_numbers, rows),
            groups.empty() ? groups : gather(groups, rows),
            ids};
}

Dataset Dataset::narrowed(const std::vector<int>& features) const {
    Dataset narrow{schema, values(Eigen::indexing::all, features), labels, row_numbers, groups, ids};
    narrow.schema.features = gather(schema.features, features);
    return narrow;
}

std::vector<int> Dataset::class_sizes() const {
    std::vector<int> sizes(schema.classes.size());
    for (const int label : labels) {
        if (label != no_label) ++sizes[label];
    }
    return sizes;
}

std::string size_text(const Dataset& data) {
    const auto classes = std::ranges::count_if(data.class_sizes(), [](int size) { return size > 0; });
    return listed({counted(data.size(), "row"), counted(std::ssize(columns_of(data.schema)), "column"),
                   counted(classes, "class", "classes")});
}

std::string class_list(const Dataset& data, std::size_t most) {
    std::vector<std::string> texts;
    for (const int size : data.class_sizes())
        texts.push_back(printable(data.schema.classes[texts.size()]) + " (" + grouped(size) + ")");
    return listed(texts, most);
}

Matrix gather_rows(const Matrix& values, std::span<const int> rows) {
    Matrix chosen(std::ssize(rows), values.cols());
    for (Index i = 0; i < chosen.rows(); ++i) chosen.row(i) = values.row(rows[i]);
    return chosen;
}

std::vector<int> first_identical_rows(const Matrix& values, const Rows& rows) {
    const auto cells = [&](Index i) { return std::span(row_data(values, rows[i]), values.cols()); };
    std::vector<std::uint64_t> hashes(rows.size());
    parallel_each(std::ssize(rows), 4096, {}, [&](Index i) {
        std::uint64_t hash = 0;
        for (const double value : cells(i))
            hash = (std::rotl(hash, 23) ^ cell_bits(value)) * 0x9e3779b97f4a7c15;
        hashes[i] = scramble(hash);
    });

    std::vector<int> table(std::bit_ceil(2 * rows.size() + 1), -1);
    std::vector<int> first(rows.size());
    for (int i = 0; i < std::ssize(rows); ++i) {
        const auto is_same = [&](int other) {
            return hashes[other] == hashes[i] &&
                   std::ranges::equal(cells(other), cells(i), {}, cell_bits, cell_bits);
        };
        std::size_t slot = hashes[i] & (table.size() - 1);
        while (table[slot] >= 0 && !is_same(table[slot])) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] < 0) table[slot] = i;
        first[i] = table[slot];
    }
    return first;
}

}  // namespace plml
