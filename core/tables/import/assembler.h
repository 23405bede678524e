#pragma once

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/split.h"
#include "core/tables/import/categories.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/import.h"
#include "core/tables/import/label_guess.h"
#include "core/tables/import/suspect_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

namespace plml {

/// Where a feature's values come from. A column of -1 is one that a sparse file never mentions: all 0.
struct FeatureSource {
    int column;
    const Categories* categories = nullptr;
    int level = -1;
    /// For grades: the value of each of the categories.
    std::vector<double> ranks;
};

inline FeatureSource graded(int column, const Categories& found, const std::vector<std::string>& grades) {
    FeatureSource source{column, &found};
    for (const std::string& name : found.names) {
        const auto grade = std::ranges::find(grades, name);
        source.ranks.push_back(grade == grades.end() ? std::nan("")
                                                     : static_cast<double>(grade - grades.begin()));
    }
    return source;
}

/// A label that is spread over several columns is called by all their names, between commas.
inline std::vector<std::string> label_columns(const Schema& schema) {
    const bool is_one =
        schema.source_columns.empty() || std::ranges::count(schema.source_columns, schema.label) > 0;
    return is_one ? std::vector{schema.label} : split(schema.label, ',');
}

/// Builds a data set from chosen columns, and says what was wrong with them.
class Assembler {
public:
    Assembler(const Table& table, TableProfile profile, const ColumnOptions& options)
        : table_(table), profile_(std::move(profile)), options_(options) {
        result_.warnings = table.warnings;
        append(result_.warnings, profile_.warnings);
        result_.data.labels.assign(table.rows(), no_label);
    }

    Schema& schema() { return result_.data.schema; }
    Warnings& warnings() { return result_.warnings; }
    Imported& result() { return result_; }
    const ColumnProfile& column(int index) const { return profile_.columns[index]; }

    const Categories& categories(int index, const std::vector<std::string>& known) {
        if (!categories_.contains(index)) {
            categories_[index] =
                read_categories(table_, index, column(index).decimal, options_.keep_case, known);
            warn_of_dropped_words(index);
        }
        return categories_[index];
    }

    void add_source(FeatureSource source) {
        if (std::ssize(sources_) == limits::columns) {
            throw InputError(fmt::format("One-hot encoding gives more than the limit of {} columns.",
                                         grouped(limits::columns)));
        }
        sources_.push_back(std::move(source));
    }

    void read_labels(const std::vector<int>& columns) {
        const int index = columns.front();
        classes_are_declared_ =
            table_.sources[index].declares_levels() && !table_.sources[index].levels.empty();
        std::vector<std::string>& classes = schema().classes;
        std::vector<double>& cuts = schema().label_cuts;
        const auto numbers = profile_.values.col(index).transpose();
        if (classes.empty() && options_.cuts_label()) cuts = choose_cuts(numbers, options_, schema().label);
        Categories found = columns.size() > 1 ? spread_classes(columns) : Categories();
        if (columns.size() == 1)
            found = cuts.empty() ? categories(index, classes) : cut_into_classes(numbers, cuts);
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
        warnings().push_back(
            {fmt::format("Labels that differ only in case, zeros or a final stop were merged "
                         "under their commonest spelling: {}. They can be kept apart.",
                         listed_in_quotes(found.merged)),
             {"keep-case"}});
    }

    void read_groups(int index) {
        std::unordered_map<std::string, int> codes;
        for (int row = 0; row < table_.rows(); ++row) {
            const std::string cell = table_.text(row, index);
            result_.data.groups.push_back(
                table_.is_blank(row, index)
                    ? no_group
                    : codes.try_emplace(cell, static_cast<int>(codes.size())).first->second);
        }
    }

    /// Under the name `name`, which for a second file is that of the first.
    void read_ids(int index, const std::string& name, bool asked_for = false) {
        ids_.push_back(id_column(table_, index));
        ids_.back().name = name;
        ids_.back().asked_for = asked_for;
    }

    /// Only a first file `finds_codes`. A second has the codes of its schema.
    Imported finish(LabelNeed need, bool finds_codes = false) {
        Dataset& data = result_.data;
        if (!ids_.empty()) data.ids = std::make_shared<std::vector<IdColumn>>(std::move(ids_));
        blank_missing_values();
        data.values = take_values();
        blank_codes(data.schema, data.values);
        data.row_numbers = table_.row_numbers;
        table_rows_ = data.all_rows();
        warn_of_unreadable_cells();
        if (need == LabelNeed::required) {
            skip_rows("without a label", [&](int row) { return data.labels[row] == no_label; });
            if (!classes_are_declared_) skip_rows_that_are_no_data();
        } else if (table_.kind != FileKind::arrays) {
            skip_rows("without any value",
                      [&](int row) { return data.values.row(row).array().isNaN().all(); });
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

private:
    /// Each class has the name of its column, without the start that all of them share.
    Categories spread_classes(const std::vector<int>& columns) {
        Categories found{label_columns(schema()), std::vector<int>(table_.rows(), -1)};
        std::string shared = found.names.front();
        for (const std::string& name : found.names)
            shared.erase(std::ranges::mismatch(shared, name.substr(0, name.size() - 1)).in1, shared.end());
        for (std::string& name : found.names) name.erase(0, shared.find_last_of("_=.:- ") + 1);
        found.names.emplace_back("none of them");
        for (int row = 0; row < table_.rows(); ++row) {
            const auto flag = [&](int column) { return flag_in(table_, profile_, row, column); };
            // With all at 0, the search ends at the last class.
            if (std::ranges::count(columns, 1, flag) == 1 ||
                std::ranges::count(columns, 0, flag) == std::ssize(columns))
                found.codes[row] = static_cast<int>(std::ranges::find(columns, 1, flag) - columns.begin());
        }
        if (std::ranges::count(found.codes, std::ssize(columns)) == 0) found.names.pop_back();
        return found;
    }

    double value(int row, const FeatureSource& source) const {
        if (source.column < 0) return 0;
        if (!source.categories) return profile_.values(row, source.column);
        const int code = source.categories->codes[row];
        if (code < 0) return std::nan("");
        return source.ranks.empty() ? static_cast<double>(code == source.level) : source.ranks[code];
    }

    /// Narrows the profile's matrix in place where it can, since a second copy of a large table may not fit.
    Matrix take_values() {
        const Index width = std::ssize(sources_);
        const bool in_place = width <= profile_.values.cols();
        if (!in_place) require_memory(8.0 * table_.rows() * static_cast<double>(width), "One-hot encoding");
        Matrix wider(in_place ? 0 : table_.rows(), width);
        Matrix& target = in_place ? profile_.values : wider;
        // The columns of an array stay in their places, and are moved as one.
        Index leading = 0;
        while (leading < width && sources_[leading].column == leading && !sources_[leading].categories)
            ++leading;
        Vector others(width - leading);
        for (int row = 0; row < table_.rows(); ++row) {
            for (Index j = leading; j < width; ++j) others[j - leading] = value(row, sources_[j]);
            std::memmove(target.data() + row * width, row_data(profile_.values, row),
                         leading * sizeof(double));
            Vector::Map(target.data() + row * width + leading, others.size()) = others;
        }
        // Only a change in the number of rows keeps the memory as it is.
        target.resize(target.size(), 1);
        target.conservativeResize(table_.rows() * width, 1);
        target.resize(table_.rows(), width);
        return std::move(target);
    }

    void blank_missing_values() {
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
                throw InputError(
                    fmt::format("There is no column {} for a missing value.", in_quotes(column)));
        };
        for (const std::string& list : options_.missing_values) {
            // A name with commas in it is taken whole.
            const bool whole =
                std::ranges::count(schema().source_columns, list.substr(0, list.rfind('='))) > 0;
            for (const std::string& item : whole ? std::vector{list} : split(list, ',')) blank(item);
        }
    }

    void warn_of_dropped_words(int index) {
        std::map<std::string, int> dropped;
        for (int row = 0; row < table_.rows(); ++row) {
            if (categories_[index].codes[row] < 0 && may_be_a_word(table_.at(row, index)))
                ++dropped[std::string(table_.at(row, index))];
        }
        const bool is_label = table_.names[index] == schema().label;
        for (const auto& [word, rows] : dropped) {
            // A few in a feature are surely what R writes for a gap.
            if (!is_label && rows * 10 < table_.rows()) continue;
            result_.note(Remedy::keep_as_value, {word},
                         fmt::format("{} in {} counts as no value, in {}.", in_quotes(word),
                                     in_quotes(table_.names[index]), counted(rows, "row")),
                         "If it is a name, it can be kept.");
        }
    }

    void skip_rows(std::string_view reason, const std::function<bool(int)>& test) {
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
        warnings().emplace_back(fmt::format("Skipped {} {}: {}.", counted(std::ssize(lines), "row"), reason,
                                            numbered_list(table_.line_word(), lines, 8)));
    }

    void skip_rows_that_are_no_data() {
        const Dataset& data = result_.data;
        const std::vector<int> sizes = data.class_sizes();
        // Such as "Source: …" under the table, in the label's column.
        skip_rows("of text alone", [&](int row) {
            return sizes[data.labels[row]] == 1 && data.values.row(row).array().isNaN().all();
        });
        const std::vector<bool> summaries = summary_rows(data);
        skip_rows("with a total or an average of others", [&](int row) { return summaries[row]; });
    }

    void keep_remaining_rows() {
        skipped_.resize(table_rows_.size());
        const Rows remaining = rows_where(std::exchange(skipped_, {}), false);
        if (remaining.size() == table_rows_.size()) return;
        result_.data = result_.data.subset(remaining);
        table_rows_ = gather(table_rows_, remaining);
    }

    void warn_of_unreadable_cells() {
        std::vector<std::string> faults;
        for (const FeatureSource& source : sources_) {
            if (source.column < 0 || source.categories || column(source.column).texts == 0) continue;
            const int row = column(source.column).first_text_row;
            faults.push_back(
                fmt::format("{} in {} (first {} on {} {})", counted(column(source.column).texts, "cell"),
                            in_quotes(table_.names[source.column]), in_quotes(table_.at(row, source.column)),
                            table_.line_word(), table_.line(row)));
        }
        if (!faults.empty())
            warnings().emplace_back(
                fmt::format("Not numbers, and so counted as missing: {}.", listed(faults, 4)));
    }

    void warn_of_missing_cells() {
        const Dataset& data = result_.data;
        const auto may_have_gaps = [&](const FeatureSource& source) {
            return source.column >= 0 && column(source.column).numbers < table_.rows();
        };
        const bool blanks_numbers = !options_.missing_values.empty() ||
                                    std::ranges::any_of(data.schema.features, [](const Feature& feature) {
                                        return !feature.codes.empty();
                                    });
        // This spares a large table another pass.
        if (!blanks_numbers && std::ranges::none_of(sources_, may_have_gaps)) return;
        if (!data.values.hasNaN()) return;
        const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
        std::vector<std::string> counts;
        for (std::size_t j = 0; j < summaries.size(); ++j) {
            if (summaries[j].missing == 0 || (j > 0 && sources_[j].column == sources_[j - 1].column))
                continue;
            counts.push_back(fmt::format("{} in {}", grouped(summaries[j].missing),
                                         in_quotes(data.schema.features[j].column)));
        }
        warnings().emplace_back(fmt::format(
            "Each missing cell gets its column's mean over the training rows: {}.", listed(counts)));
    }

    const Table& table_;
    TableProfile profile_;
    const ColumnOptions& options_;
    std::map<int, Categories> categories_;
    std::vector<FeatureSource> sources_;
    std::vector<IdColumn> ids_;
    Rows table_rows_;  ///< For each row of the result.
    std::vector<bool> skipped_;
    bool classes_are_declared_ = false;
    Imported result_;
};

}  // namespace plml
