#include "core/tables/import/import.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/split.h"
#include "core/tables/import/categories.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/label_guess.h"
#include "core/tables/import/suspect_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

namespace plml {
namespace {

/// Where a feature's values come from. A column of -1 is one that a sparse file never mentions: all 0.
struct FeatureSource {
    int column;
    const Categories* categories = nullptr;
    int level = -1;
    /// For grades: the value of each of the categories.
    std::vector<double> ranks;
};

FeatureSource graded(int column, const Categories& found, const std::vector<std::string>& grades) {
    FeatureSource source{column, &found};
    for (const std::string& name : found.names) {
        const auto grade = std::ranges::find(grades, name);
        source.ranks.push_back(grade == grades.end() ? std::nan("")
                                                     : static_cast<double>(grade - grades.begin()));
    }
    return source;
}

/// A label that is spread over several columns is called by all their names, between commas.
std::vector<std::string> label_columns(const Schema& schema) {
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

std::vector<std::string> describe_format(const Table& table, bool decimal_comma) {
    const FormatOptions& format = table.format;
    std::vector<std::string> facts;
    if (table.sheets.size() > 1)
        facts.push_back(fmt::format("sheet {} of {}", in_quotes(format.sheet), table.sheets.size()));
    if (format.separator && *format.separator != ',')
        facts.push_back(separator_name(*format.separator) + " as the separator");
    if (decimal_comma) facts.emplace_back("decimal commas");
    if (!format.encoding.empty() && format.encoding != "UTF-8") facts.push_back(format.encoding);
    if (format.skip_lines > 0)
        facts.push_back(counted(format.skip_lines.value_or(0), "line") + " above the table skipped");
    if (format.header == false && table.kind != FileKind::arrays) facts.emplace_back("no header");
    return facts;
}

std::vector<std::string> describe_guesses(const Schema& schema, const ColumnOptions& options) {
    std::vector<std::string> notes;
    if (const auto columns = label_columns(schema); columns.size() > 1) {
        notes.push_back(fmt::format("Took the {} of 0 and 1 from {} to {} as one label.",
                                    counted(std::ssize(columns), "column"), in_quotes(columns.front()),
                                    in_quotes(columns.back())));
    } else if (options.label.empty()) {
        notes.push_back(fmt::format("Took {} as the label.", in_quotes(schema.label)));
    }
    if (!schema.label_cuts.empty())
        notes.push_back(fmt::format("Cut {} into {}.", in_quotes(schema.label),
                                    counted(std::ssize(schema.classes), "class", "classes")));
    std::vector<std::string> categories;
    for (const Column& column : columns_of(schema)) {
        if (column.is_category) categories.push_back(column.name);
    }
    if (!categories.empty() && options.features.empty())
        notes.push_back(fmt::format("Used {} as {}.", listed_in_quotes(categories, 4),
                                    categories.size() > 1 ? "categories" : "a category"));
    if (options.ids.empty() && !schema.id_columns.empty())
        notes.push_back(fmt::format("Kept {} to name the rows.", listed_in_quotes(schema.id_columns, 3)));
    return notes;
}

void offer_other_roles(const Table& table, const ColumnRoles& chosen, const ColumnOptions& options,
                       Assembler& assembler) {
    Imported& result = assembler.result();
    result.label_choices = gather(table.names, chosen.label.choices);
    const std::string& label = assembler.schema().label;
    if (chosen.label.is_doubtful && !chosen.label.may_be_measurement)
        result.warnings.push_back(
            {fmt::format("{} was taken as the label only for having few values, and may be a measurement. "
                         "Another column can be chosen, or a file of labels.",
                         in_quotes(label)),
             {"label", "labels"}});
    if (const auto companions = gather(table.names, chosen.label.companions); !companions.empty())
        result.note(Remedy::use_as_feature, companions,
                    fmt::format("Left out, since the label is 0 wherever one of these is 1: {}.",
                                listed_in_quotes(companions, 3)),
                    "Such a column can be a feature.");
    if (chosen.label.may_be_measurement)
        result.note(Remedy::cut_in_three, {label},
                    fmt::format("The label {} has so many different numbers that it may be a measurement.",
                                in_quotes(label)),
                    "It can be cut into classes.");
    if (chosen.label.other) {
        const std::string& other = table.names[*chosen.label.other];
        result.note(Remedy::take_as_label, {other},
                    fmt::format("{} was taken as the label, but it could as well be {}.", in_quotes(label),
                                in_quotes(other)),
                    "The label can be chosen.");
    }
    std::set<int> meant = columns_named(table, options.ignore);
    meant.merge(columns_named(table, options.ids));
    for (int column = 0; column < table.columns() && options.features.empty(); ++column) {
        const ColumnProfile& found = assembler.column(column);
        const bool unused = chosen.roles[column] == Role::ignored || chosen.roles[column] == Role::id;
        if (!unused || meant.contains(column) || table.sources[column].purpose == Purpose::about ||
            found.kind != ColumnKind::identifier || !found.mostly_numbers())
            continue;
        result.note(
            Remedy::use_as_feature, {table.names[column]},
            fmt::format("{} looks like an identifier, and is no feature.", in_quotes(table.names[column])),
            "It can be one.");
    }
}

/// Programs write the gaps in a name as spaces, underscores or full stops.
std::string loose_spelling(const std::string& name) {
    std::string loose = folded_case(name);
    std::ranges::replace_if(loose, [](char c) { return c == '_' || c == '.'; }, ' ');
    return loose;
}

/// What the first table calls the columns of a second, if one of them has no header.
std::vector<std::string> names_by_position(const Table& table, const Schema& schema) {
    std::vector<std::string> features;
    for (const Feature& feature : schema.features) {
        if (features.empty() || features.back() != feature.column) features.push_back(feature.column);
    }
    std::vector<std::string> unlabelled = schema.source_columns;
    std::vector<std::string> labelled = features;
    for (const std::string& name : label_columns(schema)) {
        std::erase(unlabelled, name);
        labelled.push_back(name);
    }
    // The first file's own columns come before those of its file of labels.
    const Index own = table.columns() - table.label_file_columns;

    std::vector<std::string> leading(schema.source_columns.begin(),
                                     std::ranges::find(schema.source_columns, features.back()));
    leading.push_back(features.back());
    for (std::vector<std::string> layout : {schema.source_columns, unlabelled, labelled, features, leading}) {
        if (std::ssize(layout) != own) continue;
        layout.insert(layout.end(), table.names.begin() + own, table.names.end());
        return layout;
    }
    throw InputError(fmt::format(
        "Without a header in both files, columns are matched by position, and {} do not fit the model's {}.",
        counted(table.columns(), "column"), counted(std::ssize(features), "feature")));
}

/// Where each column of the first table is in the second: by name if both have names, else by position.
auto column_matcher(const Table& table, const Schema& schema) {
    const bool by_name = table.format.header == true && schema.has_header;
    const std::vector<std::string> names = by_name ? table.names : names_by_position(table, schema);
    std::unordered_map<std::string, int> places;
    for (int place = 0; const std::string& name : names) places[name] = place++;
    return [by_name, names, places, &schema](const std::string& name) -> std::optional<int> {
        if (places.contains(name)) return places.at(name);
        const auto found = std::ranges::find(names, loose_spelling(name), loose_spelling);
        // One that the first file had under that very name is another column.
        if (!by_name || found == names.end() || std::ranges::count(schema.source_columns, *found) > 0)
            return std::nullopt;
        return static_cast<int>(found - names.begin());
    };
}

/// A sparse file leaves out a column of zeros, but only if it is one of its own numbered ones.
bool may_be_all_zeros(const Table& table, std::string_view column) {
    return table.kind == FileKind::libsvm && column.starts_with('f') && parse_number(column.substr(1));
}

/// The guesses that, if wrong, would give answers for the wrong rows or from the wrong columns.
void warn_of_layout(const Table& table, const Schema& schema, Warnings& warnings) {
    if (table.sheets.size() > 1)
        warnings.emplace_back(
            fmt::format("Read the sheet {}, of {}.", in_quotes(table.format.sheet), table.sheets.size()));
    if (const int lines = table.format.skip_lines.value_or(0); lines > 0)
        warnings.emplace_back(fmt::format("Skipped {} above the table.", counted(lines, "line")));
    if (schema.has_header && table.format.header != true)
        warnings.emplace_back("There is no header, so the columns were matched by position.");
}

void warn_of_new_levels(const std::string& column, const Categories& found,
                        const std::vector<std::string>& known, Warnings& warnings) {
    std::vector<std::string> unseen = found.names;
    std::erase_if(unseen, [&](const std::string& name) { return std::ranges::count(known, name) > 0; });
    if (unseen.empty()) return;
    warnings.emplace_back(
        fmt::format("Values of {} that the model has no feature for count as none of its own: {}.",
                    in_quotes(column), listed_in_quotes(unseen)));
}

std::set<std::string> columns_asked_for(const Table& table, const Schema& schema,
                                        const ColumnOptions& options) {
    std::set<std::string> names;
    for (const auto* lists : {&options.features, &options.include, &options.one_hot}) {
        for (const int column : columns_named(table, *lists)) names.insert(table.names[column]);
    }
    for (int column = 0; column < table.columns(); ++column) {
        if (table.declared(column) == Declared::feature) names.insert(table.names[column]);
    }
    for (const Feature& feature : schema.features) {
        if (feature.level && options.use_categories == true) names.insert(feature.column);
    }
    return names;
}

std::map<std::string, std::vector<std::string>> levels_by_column(const Schema& schema) {
    std::map<std::string, std::vector<std::string>> levels;
    for (const Feature& feature : schema.features) {
        if (feature.level) levels[feature.column].push_back(*feature.level);
        if (!feature.grades.empty()) levels[feature.column] = feature.grades;
    }
    return levels;
}

/// Where a second file has a feature of the first. `levels` are those that the first had in that column.
FeatureSource source_of(const Feature& feature, const Table& table, int column,
                        const std::vector<std::string>& levels, Assembler& assembler) {
    if (feature.level) {
        const Categories& found = assembler.categories(column, levels);
        return {column, &found,
                static_cast<int>(std::ranges::find(found.names, *feature.level) - found.names.begin())};
    }
    if (!levels.empty()) return graded(column, assembler.categories(column, levels), levels);
    if (assembler.column(column).texts <= assembler.column(column).numbers &&
        table.declared(column) != Declared::date)
        return {column};
    const std::vector<std::string> truth_values{"0", "1"};
    const FeatureSource truths = graded(column, assembler.categories(column, truth_values), truth_values);
    if (truths.ranks.empty() ||
        std::ranges::any_of(truths.ranks, [](double rank) { return std::isnan(rank); }))
        throw InputError(fmt::format("The column {} holds text here, where numbers are needed.",
                                     in_quotes(table.names[column])));
    return truths;
}

}  // namespace

Imported import_table(const Table& table, TableProfile profile, const ColumnRoles& chosen,
                      const ColumnOptions& options) {
    const std::vector<Role>& roles = chosen.roles;

    const bool decimal_comma = profile.decimal == ',';
    Assembler assembler(table, std::move(profile), options);
    Schema& schema = assembler.schema();
    schema.decimal_comma = decimal_comma;
    schema.source_columns = table.names;
    schema.has_header = table.format.header == true;
    std::vector<std::string> left_out;
    schema.label = joined(gather(table.names, chosen.label.columns), ",");
    offer_other_roles(table, chosen, options, assembler);

    for (int column = 0; column < table.columns(); ++column) {
        const std::string& name = table.names[column];
        const ColumnKind kind = assembler.column(column).kind;
        if (roles[column] == Role::label) {
            if (column == chosen.label.columns.front()) assembler.read_labels(chosen.label.columns);
        } else if (roles[column] == Role::group) {
            schema.group = name;
            assembler.read_groups(column);
        } else if (roles[column] == Role::id) {
            schema.id_columns.push_back(name);
            assembler.read_ids(column, name, columns_named(table, options.ids).contains(column));
        } else if (roles[column] == Role::feature && table.declared(column) == Declared::grades) {
            schema.features.push_back({.column = name, .grades = table.sources[column].levels});
            assembler.add_source(
                graded(column, assembler.categories(column, {}), table.sources[column].levels));
        } else if (roles[column] == Role::feature) {
            schema.features.push_back({name});
            assembler.add_source({column});
        } else if (roles[column] == Role::one_hot) {
            const Categories& levels = assembler.categories(column, {});
            for (int level = 0; level < std::ssize(levels.names); ++level) {
                schema.features.push_back({name, levels.names[level]});
                assembler.add_source({column, &levels, level});
            }
        } else if (options.features.empty() && kind != ColumnKind::numeric &&
                   (kind != ColumnKind::empty || !table.sources[column].unnamed)) {
            left_out.push_back(
                fmt::format("{} ({})", in_quotes(name),
                            kind == ColumnKind::category ? "text: can be one-hot encoded" : kind_name(kind)));
        }
    }
    if (schema.features.empty()) throw InputError("The columns chosen as features have no values.");
    if (!left_out.empty())
        assembler.warnings().emplace_back(fmt::format("Columns left out: {}.", listed(left_out, 12)));
    Imported imported = assembler.finish(LabelNeed::required, true);
    drop_empty_classes(imported.data);
    handle_give_aways(imported, columns_asked_for(table, imported.data.schema, options));
    imported.notes = describe_guesses(imported.data.schema, options);
    const std::vector<std::string> format_facts = describe_format(table, decimal_comma);
    if (!format_facts.empty()) imported.notes.push_back(fmt::format("Read with {}.", listed(format_facts)));
    return imported;
}

IdColumn id_column(const Table& table, int column) {
    IdColumn ids{table.names[column], std::vector<std::string>(table.data_rows)};
    for (int row = 0; row < table.rows(); ++row)
        ids.cells[table.row_numbers[row] - 1] = unescape_formula(table.text(row, column));
    return ids;
}

namespace {

std::string absence_of(const std::string& column, const Table& table) {
    return fmt::format("The column {} is absent. This file has {}.", in_quotes(column),
                       listed_in_quotes(table.names, 20));
}

/// Where columns were chosen, a faulty one may be among those left out.
void require_no_faults(const Table& table, const ColumnOptions& chosen) {
    if (!chosen.ignore.empty() || !chosen.features.empty()) return;
    for (const ColumnSource& source : table.sources) {
        if (!source.fault.empty()) throw InputError(source.fault);
    }
}

/// The labels and groups of rows that a model is scored on.
void read_truth(const Table& table, const Schema& schema, Assembler& assembler) {
    const auto match = column_matcher(table, schema);
    std::vector<int> label;
    for (const std::string& name : label_columns(schema)) {
        const std::optional<int> column = table.label_file_columns == 1 ? table.columns() - 1 : match(name);
        if (!column) throw InputError({absence_of(name, table), {"test-labels"}});
        label.push_back(*column);
    }
    if (table.label_file_columns == 1) label.resize(1);
    assembler.read_labels(label);
    if (const auto group = schema.group.empty() ? std::nullopt : match(schema.group))
        assembler.read_groups(*group);
    const std::vector<std::string> unseen(assembler.schema().classes.begin() + std::ssize(schema.classes),
                                          assembler.schema().classes.end());
    if (!unseen.empty())
        assembler.warnings().emplace_back(
            fmt::format("Classes that training never saw count as errors: {}.", listed_in_quotes(unseen)));
}

}  // namespace

Imported import_like(const Table& table, const Schema& schema, const ReadOptions& first, LabelNeed need,
                     const Control& control) {
    require_no_faults(table, first.columns);
    const auto match = column_matcher(table, schema);

    std::optional<char> likely_decimal = schema.decimal_comma ? ',' : first.format.decimal;
    if (table.format.separator == ',') likely_decimal.reset();
    TableProfile profile = profile_table(table, control, likely_decimal);
    std::set<int> own_ids;
    for (int column = 0; column < table.columns(); ++column) {
        if (names_the_rows(table, profile, column)) own_ids.insert(column);
    }
    Assembler assembler(table, std::move(profile), first.columns);
    warn_of_layout(table, schema, assembler.warnings());
    assembler.schema() = schema;
    auto levels = levels_by_column(schema);
    for (const Feature& feature : schema.features) {
        const std::optional<int> column = match(feature.column);
        if (!column && !may_be_all_zeros(table, feature.column))
            throw InputError(absence_of(feature.column, table));
        own_ids.erase(column.value_or(-1));
        assembler.add_source(column ? source_of(feature, table, *column, levels[feature.column], assembler)
                                    : FeatureSource{-1});
    }
    for (const auto& [name, known] : levels) {
        if (const std::optional<int> column = match(name); column && !known.empty())
            warn_of_new_levels(name, assembler.categories(*column, known), known, assembler.warnings());
    }
    for (const std::string& name : schema.id_columns) {
        const std::optional<int> column = match(name);
        if (column) assembler.read_ids(*column, name);
        own_ids.erase(column.value_or(-1));
    }
    if (need == LabelNeed::optional) {
        for (const std::string& name : label_columns(schema)) own_ids.erase(match(name).value_or(-1));
        for (const int column : own_ids) assembler.read_ids(column, table.names[column]);
    } else {
        read_truth(table, schema, assembler);
    }
    return assembler.finish(need);
}

}  // namespace plml
