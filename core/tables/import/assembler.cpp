#include "core/tables/import/assembler.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/split.h"
#include "core/storage/text_coding.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/suspect_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace plml {

Assembler::Assembler(const Table& table, TableProfile profile, const ColumnOptions& options)
    : table_(table), profile_(std::move(profile)), options_(options) {
    result_.warnings = table.warnings;
    append(result_.warnings, profile_.warnings);
    result_.data.labels.assign(table.rows(), no_label);
}

const Categories& Assembler::categories(int index, const std::vector<std::string>& known) {
    if (!categories_.contains(index)) {
        categories_[index] = read_categories(table_, index, column(index).decimal, options_.keep_case, known);
        warn_of_dropped_words(index);
    }
    return categories_[index];
}

void Assembler::add_source(FeatureSource source) {
    if (std::ssize(sources_) == limits::columns) {
        throw InputError(fmt::format("One-hot encoding gives more than the limit of {} columns.",
                                     grouped(limits::columns)));
    }
    sources_.push_back(source);
}

void Assembler::read_labels(int index) {
    std::vector<std::string>& classes = schema().classes;
    std::vector<double>& cuts = schema().label_cuts;
    const auto numbers = profile_.values.col(index).transpose();
    if (classes.empty() && options_.cuts_label()) cuts = choose_cuts(numbers, options_, schema().label);
    const Categories found = cuts.empty() ? categories(index, classes) : cut_into_classes(numbers, cuts);
    std::vector<int> class_of;
    for (const std::string& name : found.names) {
        class_of.push_back(static_cast<int>(std::ranges::find(classes, name) - classes.begin()));
        if (class_of.back() == std::ssize(classes)) classes.push_back(name);
        if (std::ssize(classes) > limits::classes)
            throw InputError(fmt::format("The label {} has more than the limit of {} classes.",
                                         in_quotes(schema().label), grouped(limits::classes)));
    }
    for (int row = 0; row < table_.rows(); ++row)
        result_.data.labels[row] = found.codes[row] < 0 ? no_label : class_of[found.codes[row]];
    if (found.merged.empty()) return;
    warnings().push_back({fmt::format("Labels that differ only in case, zeros or a final stop were merged "
                                      "under their commonest spelling: {}. They can be kept apart.",
                                      listed_in_quotes(found.merged)),
                          {"keep-case"}});
}

void Assembler::read_groups(int index) {
    std::unordered_map<std::string_view, int> codes;
    for (int row = 0; row < table_.rows(); ++row) {
        const std::string_view cell = table_.at(row, index);
        result_.data.groups.push_back(
            table_.is_blank(row, index)
                ? no_group
                : codes.try_emplace(cell, static_cast<int>(codes.size())).first->second);
    }
}

void Assembler::read_ids(int index, const std::string& name, bool asked_for) {
    ids_.push_back(id_column(table_, index));
    ids_.back().name = name;
    ids_.back().asked_for = asked_for;
}

Imported Assembler::finish(LabelNeed need, bool finds_codes) {
    Dataset& data = result_.data;
    if (!ids_.empty()) data.ids = std::make_shared<std::vector<IdColumn>>(std::move(ids_));
    blank_missing_values();
    data.values = take_values();
    blank_codes(data.schema, data.values);
    data.row_numbers = table_.row_numbers;
    table_rows_ = data.all_rows();
    warn_of_unreadable_cells();
    if (need == LabelNeed::required) {
        const std::vector<int> sizes = data.class_sizes();
        skip_rows("without a label", [&](int row) { return data.labels[row] == no_label; });
        // Such as "Source: …" under the table, in the label's column.
        skip_rows("of text alone", [&](int row) {
            return sizes[data.labels[row]] == 1 && data.values.row(row).array().isNaN().all();
        });
        const std::vector<bool> summaries = summary_rows(data);
        skip_rows("with a total or an average of others", [&](int row) { return summaries[row]; });
    } else {
        skip_rows("without any value", [&](int row) { return data.values.row(row).array().isNaN().all(); });
    }
    keep_remaining_rows();
    handle_outliers(result_, table_.format, finds_codes);
    if (options_.drop_missing && need == LabelNeed::required) {
        skip_rows("with missing cells", [&](int row) { return data.values.row(row).hasNaN(); });
        keep_remaining_rows();
    }
    warn_of_missing_cells();
    return std::move(result_);
}

void Assembler::blank_missing_values() {
    const auto blank = [&](std::string_view item) {
        const std::size_t sign = item.rfind('=');
        const auto value = parse_number(trimmed(item.substr(sign + 1)));
        if (!value)
            throw InputError(
                fmt::format("A missing value is a number or COLUMN=NUMBER, not {}.", in_quotes(item)));
        const std::string column(sign == std::string_view::npos ? "" : item.substr(0, sign));
        bool known = column.empty() || std::ranges::count(schema().source_columns, column) > 0;
        for (std::size_t j = 0; j < sources_.size(); ++j) {
            if (sources_[j].column < 0 ||
                !(column.empty() || folded_case(column) == folded_case(schema().features[j].column)))
                continue;
            auto cells = profile_.values.col(sources_[j].column);
            cells = (cells.array() == *value).select(std::nan(""), cells);
            known = true;
        }
        if (!known)
            throw InputError(fmt::format("There is no column {} for a missing value.", in_quotes(column)));
    };
    for (const std::string& list : options_.missing_values) {
        // A name with commas in it is taken whole.
        const bool whole = std::ranges::count(schema().source_columns, list.substr(0, list.rfind('='))) > 0;
        for (const std::string& item : whole ? std::vector{list} : split(list, ',')) blank(item);
    }
}

void Assembler::warn_of_dropped_words(int index) {
    std::map<std::string, int> dropped;
    for (int row = 0; row < table_.rows(); ++row) {
        if (categories_[index].codes[row] < 0 && may_be_a_word(table_.at(row, index)))
            ++dropped[std::string(table_.at(row, index))];
    }
    const bool is_label = table_.names[index] == schema().label;
    for (const auto& [word, rows] : dropped) {
        // A few in a feature are surely what R writes for a gap.
        if (!is_label && rows * 10 < table_.rows()) continue;
        result_.note({fmt::format("{} in {} counts as no value, in {}.", in_quotes(word),
                                  in_quotes(table_.names[index]), counted(rows, "row")),
                      Remedy::keep_as_value,
                      {word}},
                     "If it is a name, it can be kept.");
    }
}

double Assembler::value(int row, const FeatureSource& source) const {
    if (source.column < 0) return 0;
    if (!source.categories) return profile_.values(row, source.column);
    const int code = source.categories->codes[row];
    return code < 0 ? std::nan("") : static_cast<double>(code == source.level);
}

Matrix Assembler::take_values() {
    const Index width = std::ssize(sources_);
    const bool in_place = width <= profile_.values.cols();
    if (!in_place) require_memory(8.0 * table_.rows() * static_cast<double>(width), "One-hot encoding");
    Matrix wider(in_place ? 0 : table_.rows(), width);
    Matrix& target = in_place ? profile_.values : wider;
    Vector row_values(width);
    for (int row = 0; row < table_.rows(); ++row) {
        for (Index j = 0; j < width; ++j) row_values[j] = value(row, sources_[j]);
        Vector::Map(target.data() + row * width, width) = row_values;
    }
    // Only a change in the number of rows keeps the memory as it is.
    target.resize(target.size(), 1);
    target.conservativeResize(table_.rows() * width, 1);
    target.resize(table_.rows(), width);
    return std::move(target);
}

void Assembler::skip_rows(std::string_view reason, const std::function<bool(int)>& test) {
    skipped_.resize(table_rows_.size());
    std::vector<int> lines;
    for (int row = 0; row < std::ssize(table_rows_); ++row) {
        if (skipped_[row] || !test(row)) continue;
        skipped_[row] = true;
        lines.push_back(table_.line(table_rows_[row]));
    }
    if (lines.empty()) return;
    if (std::ranges::count(skipped_, false) == 0)
        throw InputError(fmt::format("There are no rows left after skipping those {}.", reason));
    warnings().push_back(
        fmt::format("Skipped {} {}: {}.", counted(std::ssize(lines), "row"), reason, line_list(lines)));
}

void Assembler::keep_remaining_rows() {
    const Rows remaining = rows_where(std::exchange(skipped_, {}), false);
    if (remaining.size() == table_rows_.size()) return;
    result_.data = result_.data.subset(remaining);
    table_rows_ = gather(table_rows_, remaining);
}

void Assembler::warn_of_unreadable_cells() {
    std::vector<std::string> faults;
    for (const FeatureSource& source : sources_) {
        if (source.column < 0 || source.categories || column(source.column).texts == 0) continue;
        const int row = column(source.column).first_text_row;
        faults.push_back(fmt::format("{} in {} (first {} on line {})",
                                     counted(column(source.column).texts, "cell"),
                                     in_quotes(table_.names[source.column]),
                                     in_quotes(table_.at(row, source.column)), table_.line(row)));
    }
    if (!faults.empty())
        warnings().push_back(fmt::format("Not numbers, and so counted as missing: {}.", listed(faults, 4)));
}

void Assembler::warn_of_missing_cells() {
    const Dataset& data = result_.data;
    if (!data.values.hasNaN()) return;
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
    std::vector<std::string> counts;
    for (std::size_t j = 0; j < summaries.size(); ++j) {
        if (summaries[j].missing == 0 || (j > 0 && sources_[j].column == sources_[j - 1].column)) continue;
        counts.push_back(fmt::format("{} in {}", grouped(summaries[j].missing),
                                     in_quotes(data.schema.features[j].column)));
    }
    warnings().push_back(
        fmt::format("Each missing cell gets its column's mean over the training rows: {}.", listed(counts)));
}

}  // namespace plml
