#include "core/io/import.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/data/split.h"
#include "core/io/categories.h"
#include "core/io/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace plml {
namespace {

/// Where a feature's values come from. A column of -1 is one that a sparse file never mentions: all 0.
struct FeatureSource {
    int column;
    const Categories* categories = nullptr;
    int level = -1;
};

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
    const ColumnProfile& column(int index) const { return profile_.columns[index]; }

    const Categories& categories(int index, const std::vector<std::string>& known) {
        if (!categories_.contains(index))
            categories_[index] =
                read_categories(table_, index, column(index).decimal, options_.keep_case, known);
        return categories_[index];
    }

    void add_source(FeatureSource source) {
        if (std::ssize(sources_) == limits::columns) {
            throw InputError(fmt::format("One-hot encoding gives more than the limit of {} columns.",
                                         grouped(limits::columns)));
        }
        sources_.push_back(source);
    }

    void read_labels(int index) {
        std::vector<std::string>& classes = schema().classes;
        const Categories& found = categories(index, classes);
        std::vector<int> class_of;
        for (const std::string& name : found.names) {
            class_of.push_back(static_cast<int>(std::ranges::find(classes, name) - classes.begin()));
            if (class_of.back() == std::ssize(classes)) classes.push_back(name);
        }
        for (int row = 0; row < table_.rows(); ++row)
            result_.data.labels[row] = found.codes[row] < 0 ? no_label : class_of[found.codes[row]];
        if (found.merged.empty()) return;
        warnings().push_back(fmt::format(
            "Labels that differ only in case or a final stop were merged under their commonest spelling: {}. "
            "--keep-case keeps them apart.",
            listed_in_quotes(found.merged)));
    }

    void read_groups(int index) {
        std::unordered_map<std::string_view, int> codes;
        for (int row = 0; row < table_.rows(); ++row) {
            const std::string_view cell = table_.at(row, index);
            result_.data.groups.push_back(
                is_missing_name(cell)
                    ? no_group
                    : codes.try_emplace(cell, static_cast<int>(codes.size())).first->second);
        }
    }

    Imported finish(LabelNeed need) {
        Dataset& data = result_.data;
        data.values = take_values();
        data.row_numbers = table_.row_numbers;
        warn_of_unreadable_cells();
        if (need == LabelNeed::required) {
            const std::vector<int> sizes = data.class_sizes();
            skip_rows("without a label", [&](int row) { return data.labels[row] == no_label; });
            // Such as "Source: …" under the table, in the label's column.
            skip_rows("of text alone", [&](int row) {
                return sizes[data.labels[row]] == 1 && data.values.row(row).array().isNaN().all();
            });
            if (options_.drop_missing)
                skip_rows("with missing cells", [&](int row) { return data.values.row(row).hasNaN(); });
            keep_remaining_rows();
        }
        warn_of_missing_cells();
        return std::move(result_);
    }

private:
    double value(int row, const FeatureSource& source) const {
        if (source.column < 0) return 0;
        if (!source.categories) return profile_.values(row, source.column);
        const int code = source.categories->codes[row];
        return code < 0 ? std::nan("") : static_cast<double>(code == source.level);
    }

    /// Narrows the profile's matrix in place where it can, since a second copy of a large table may not fit.
    Matrix take_values() {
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

    void skip_rows(std::string_view reason, const std::function<bool(int)>& test) {
        skipped_.resize(table_.rows());
        std::vector<int> lines;
        for (int row = 0; row < table_.rows(); ++row) {
            if (skipped_[row] || !test(row)) continue;
            skipped_[row] = true;
            lines.push_back(table_.line(row));
        }
        if (lines.empty()) return;
        if (std::ranges::count(skipped_, false) == 0)
            throw InputError(fmt::format("There are no rows left after skipping those {}.", reason));
        warnings().push_back(
            fmt::format("Skipped {} {}: {}.", counted(std::ssize(lines), "row"), reason, line_list(lines)));
    }

    void keep_remaining_rows() {
        if (std::ranges::count(skipped_, true) > 0)
            result_.data = result_.data.subset(rows_where(skipped_, false));
    }

    void warn_of_unreadable_cells() {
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
            warnings().push_back(
                fmt::format("Not numbers, and so counted as missing: {}.", listed(faults, 4)));
    }

    void warn_of_missing_cells() {
        const Dataset& data = result_.data;
        if (!data.values.hasNaN()) return;
        const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
        std::vector<std::string> counts;
        for (std::size_t j = 0; j < summaries.size(); ++j) {
            if (summaries[j].missing == 0 || (j > 0 && sources_[j].column == sources_[j - 1].column))
                continue;
            counts.push_back(fmt::format("{} in {}", grouped(summaries[j].missing),
                                         in_quotes(data.schema.features[j].column)));
        }
        warnings().push_back(fmt::format(
            "Each missing cell gets its column's mean over the training rows: {}.", listed(counts)));
    }

    const Table& table_;
    TableProfile profile_;
    const ColumnOptions& options_;
    std::map<int, Categories> categories_;
    std::vector<FeatureSource> sources_;
    std::vector<bool> skipped_;
    Imported result_;
};

void drop_empty_classes(Dataset& data) {
    const std::vector<int> sizes = data.class_sizes();
    std::vector<std::string> kept;
    std::vector<int> new_label;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        new_label.push_back(static_cast<int>(kept.size()));
        if (sizes[label] > 0) kept.push_back(data.schema.classes[label]);
    }
    for (int& label : data.labels) label = new_label[label];
    data.schema.classes = std::move(kept);
}

std::vector<std::string> describe_format(const Table& table, char decimal) {
    const FormatOptions& format = table.format;
    std::vector<std::string> facts;
    if (table.sheets.size() > 1)
        facts.push_back(fmt::format("sheet {} of {}", in_quotes(format.sheet), table.sheets.size()));
    if (format.separator && *format.separator != ',')
        facts.push_back(separator_name(*format.separator) + " as the separator");
    if (decimal == ',') facts.emplace_back("decimal commas");
    if (!format.encoding.empty() && format.encoding != "UTF-8") facts.push_back(format.encoding);
    if (format.skip_lines > 0)
        facts.push_back(counted(format.skip_lines.value_or(0), "line") + " above the table skipped");
    if (format.header == false) facts.emplace_back("no header");
    return facts;
}

/// Where each column of the first table is in the second: by name if both have names, else by position.
std::function<std::optional<int>(const std::string&)> column_matcher(const Table& table,
                                                                     const Schema& schema) {
    const auto by_name = [&table](const std::string& name) -> std::optional<int> {
        const auto column = find_column(table, name);
        return column && ascii_lower(table.names[*column]) == ascii_lower(name) ? column : std::nullopt;
    };
    if (table.format.header == true && schema.has_header) return by_name;

    std::vector<std::string> features;
    for (const Feature& feature : schema.features) {
        if (features.empty() || features.back() != feature.column) features.push_back(feature.column);
    }
    std::vector<std::string> unlabelled = schema.source_columns;
    std::erase(unlabelled, schema.label);
    std::vector<std::string> labelled = features;
    labelled.push_back(schema.label);
    for (const std::vector<std::string>& layout : {schema.source_columns, unlabelled, labelled, features}) {
        if (std::ssize(layout) != table.columns()) continue;
        return [layout](const std::string& name) -> std::optional<int> {
            const auto found = std::ranges::find(layout, name);
            return found == layout.end() ? std::nullopt
                                         : std::optional(static_cast<int>(found - layout.begin()));
        };
    }
    throw InputError(fmt::format(
        "Without a header in both files, columns are matched by position, and {} do not fit the model's {}.",
        counted(table.columns(), "column"), counted(std::ssize(features), "feature")));
}

}  // namespace

Imported import_table(const Table& table, TableProfile profile, const std::vector<Role>& roles,
                      const ColumnOptions& options) {
    const std::vector<std::string> format_facts = describe_format(table, profile.decimal);
    const bool decimal_comma = profile.decimal == ',';
    Assembler assembler(table, std::move(profile), options);
    Schema& schema = assembler.schema();
    schema.decimal_comma = decimal_comma;
    schema.source_columns = table.names;
    schema.has_header = table.format.header == true;
    std::vector<std::string> left_out;
    for (int column = 0; column < table.columns(); ++column) {
        const std::string& name = table.names[column];
        const ColumnKind kind = assembler.column(column).kind;
        if (roles[column] == Role::label) {
            schema.label = name;
            assembler.read_labels(column);
        } else if (roles[column] == Role::group) {
            assembler.read_groups(column);
        } else if (roles[column] == Role::feature) {
            schema.features.push_back({name});
            assembler.add_source({column});
        } else if (roles[column] == Role::one_hot) {
            const Categories& categories = assembler.categories(column, {});
            for (int level = 0; level < std::ssize(categories.names); ++level) {
                schema.features.push_back({name, categories.names[level]});
                assembler.add_source({column, &categories, level});
            }
        } else if (options.features.empty() && kind != ColumnKind::numeric &&
                   !(kind == ColumnKind::empty && table.unnamed.contains(column))) {
            left_out.push_back(
                fmt::format("{} ({})", in_quotes(name),
                            kind == ColumnKind::category ? "text: can be one-hot encoded" : kind_name(kind)));
        }
    }
    if (schema.features.empty()) throw InputError("The columns chosen as features have no values.");
    if (!left_out.empty())
        assembler.warnings().push_back(fmt::format("Columns left out: {}.", listed(left_out, 12)));
    Imported imported = assembler.finish(LabelNeed::required);
    drop_empty_classes(imported.data);
    if (options.label.empty())
        imported.notes.push_back(fmt::format("Took {} as the label.", in_quotes(imported.data.schema.label)));
    if (!format_facts.empty()) imported.notes.push_back(fmt::format("Read with {}.", listed(format_facts)));
    return imported;
}

Imported import_table(const Table& table, const ColumnOptions& options, const Control& control) {
    TableProfile profile = profile_table(table, control);
    const std::vector<Role> roles = choose_roles(table, profile, options);
    return import_table(table, std::move(profile), roles, options);
}

Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema, const Control& control) {
    const auto is_numeric_name = [](const Feature& feature) {
        return parse_number(feature.column).has_value();
    };
    if (format.header || !schema.has_header || std::ranges::none_of(schema.features, is_numeric_name))
        return read_table(std::move(bytes), format, control);
    format.header = true;
    Table table = read_table(bytes, format, control);
    if (std::ranges::all_of(schema.features, [&](const Feature& feature) {
            return std::ranges::count(table.names, feature.column) > 0;
        }))
        return table;
    format.header.reset();
    return read_table(std::move(bytes), format, control);
}

Imported import_like(const Table& table, const Schema& schema, const ColumnOptions& options, LabelNeed need,
                     const Control& control) {
    const auto match = column_matcher(table, schema);
    const auto absent = [&](const std::string& name) {
        return InputError(fmt::format("The column {} is absent. This file has {}.", in_quotes(name),
                                      listed_in_quotes(table.names, 20)));
    };
    const bool like_the_first = schema.decimal_comma && table.format.separator != ',';
    Assembler assembler(
        table, profile_table(table, control, like_the_first ? std::optional(',') : std::nullopt), options);
    assembler.schema() = schema;
    std::map<std::string, std::vector<std::string>> levels;
    for (const Feature& feature : schema.features) {
        if (feature.level) levels[feature.column].push_back(*feature.level);
    }
    for (const Feature& feature : schema.features) {
        const std::optional<int> column = match(feature.column);
        if (!column && table.kind != "LIBSVM") throw absent(feature.column);
        FeatureSource source{column.value_or(-1)};
        if (column && feature.level) {
            source.categories = &assembler.categories(*column, levels[feature.column]);
            source.level = static_cast<int>(std::ranges::find(source.categories->names, *feature.level) -
                                            source.categories->names.begin());
        } else if (column && assembler.column(*column).texts > assembler.column(*column).numbers) {
            throw InputError(fmt::format("The column {} holds text here, where numbers are needed.",
                                         in_quotes(table.names[*column])));
        }
        assembler.add_source(source);
    }
    if (need == LabelNeed::optional) return assembler.finish(need);

    const std::optional<int> label = match(schema.label);
    if (!label) throw absent(schema.label);
    assembler.read_labels(*label);
    const std::vector<std::string> unseen(assembler.schema().classes.begin() + std::ssize(schema.classes),
                                          assembler.schema().classes.end());
    if (!unseen.empty())
        assembler.warnings().push_back(
            fmt::format("Classes that training never saw count as errors: {}.", listed_in_quotes(unseen)));
    return assembler.finish(need);
}

}  // namespace plml
