#include "core/tables/export/csv.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <utility>

namespace plml {
namespace {

std::string numbered_names(std::string_view prefix, Index count) {
    std::string names;
    for (Index i = 1; i <= count; ++i) names += fmt::format("{}{}{}", i > 1 ? "," : "", prefix, i);
    return names;
}

/// A table's columns and cells as its file had them, with a category in one column.
class OwnColumns {
public:
    explicit OwnColumns(const Schema& schema) : schema_(schema), columns_(columns_of(schema)) {}

    std::string names() const {
        return line_of([](const Column& column) { return csv_text(column.name); });
    }

    std::string cells(const RowValues& values) const {
        return line_of([&](const Column& column) -> std::string {
            if (const auto word = column.word_in(schema_, values)) return csv_text(*word);
            const double value = values[column.features.front()];
            return column.is_category || std::isnan(value) ? "" : number_text(value);
        });
    }

private:
    std::string line_of(const std::function<std::string(const Column&)>& cell) const {
        std::vector<std::string> cells(columns_.size());
        std::ranges::transform(columns_, cells.begin(), cell);
        return joined(cells, ",");
    }

    const Schema& schema_;
    std::vector<Column> columns_;
};

/// One row for each feature: its fill and centre, what one bent unit of it adds to each model dimension, and
/// its bend.
Matrix space_table(ModelSpace space) {
    Matrix table = Matrix::Zero(space.fill.size(), 4 + space.dimensions());
    table.col(0) = table.col(1) = space.fill.transpose();
    for (Index j = 0; j < std::ssize(space.columns); ++j) {
        table(space.columns[j], 1) = space.centre[j];
        table.row(space.columns[j]).tail(2) << space.bend(j).middle, space.bend(j).width;
    }
    space.bends.clear();
    space.cosine = false;
    table.middleCols(2, space.dimensions()) = space.jacobian(space.fill).transpose();
    return table;
}

std::string probability_names(const std::vector<std::string>& classes) {
    std::string names;
    for (const std::string& name : classes) names += "," + csv_text("p_" + name);
    return names;
}

/// One row of a matrix, with an empty cell for NaN.
std::string csv_numbers(const Matrix& values, Index row) {
    std::string line;
    for (Index column = 0; column < values.cols(); ++column) {
        if (column > 0) line += ',';
        if (!std::isnan(values(row, column))) line += number_text(values(row, column));
    }
    return line;
}

/// The answers for the rows of one table, as cells.
class AnswerCells {
public:
    AnswerCells(const Classifier& classifier, const std::vector<std::string>& classes, const Dataset& data,
                const PredictionColumns& columns, const Control& control)
        : classes_(classes), columns_(columns) {
        const TrainingSet& set = *classifier.model().training_set;
        const Matrix queries = set.space.to_model(data.values, control);
        answers_ = columns.probabilities ? classifier.answer(queries, control)
                                         : Answers{classifier.predict(queries, control)};
        if (columns.in_training) nearest_ = set.search->search({.queries = queries}, control).nearest;
    }

    std::string predicted(Index row) const { return csv_text(classes_[answers_.classes[row]]); }

    /// These come last, each after a comma.
    std::string extra_names() const {
        return (columns_.in_training ? ",in_training" : "") +
               (columns_.probabilities ? probability_names(classes_) : "");
    }

    std::string extras(Index row) const {
        std::string cells;
        if (columns_.in_training) cells += nearest_.of(row).front().squared_distance < 1e-24 ? ",yes" : ",no";
        return columns_.probabilities ? cells + "," + csv_numbers(answers_.probabilities, row) : cells;
    }

    std::string no_extras() const {
        return std::string((columns_.in_training ? 1 : 0) + (columns_.probabilities ? classes_.size() : 0),
                           ',');
    }

private:
    const std::vector<std::string>& classes_;
    PredictionColumns columns_;
    Answers answers_;
    NeighbourTable nearest_;
};

/// Other programs may count them, and would then pair later answers with the wrong rows.
void warn_of_empty_rows(const Table& table, Warnings& warnings) {
    const int header_line = table.format.skip_lines.value_or(0) + (table.format.header == true ? 1 : 0);
    std::vector<int> lines = table.cells.lines_of_empty_rows();
    std::erase_if(lines,
                  [&](int line) { return line <= header_line || line > table.line(table.rows() - 1); });
    if (!lines.empty())
        warnings.emplace_back(
            fmt::format("An empty row gets no number and no answer: {}.", line_list(lines)));
}

/// Those of `data` under these names, and empty ones for the names that it lacks.
std::vector<IdColumn> ids_named(const Dataset& data, const std::vector<std::string>& names) {
    std::vector<IdColumn> columns;
    columns.reserve(names.size());
    for (const std::string& name : names) {
        const auto found = std::ranges::find(data.id_columns(), name, &IdColumn::name);
        columns.push_back(found == data.id_columns().end() ? IdColumn{name} : *found);
    }
    return columns;
}

std::string csv_ids(std::span<const IdColumn> columns, int row_number) {
    std::string cells;
    for (const IdColumn& column : columns) cells += "," + csv_text(column.of(row_number));
    return cells;
}

/// The names of id columns, and one row's cells in them, each after a comma.
std::string csv_id_names(std::span<const IdColumn> columns) {
    std::string names;
    for (const IdColumn& column : columns) names += "," + csv_text(column.name);
    return names;
}

using LineMaker = std::function<std::string(Index row)>;

void write_lines(const std::string& header, Index rows, const LineMaker& line, const Sink& sink,
                 const Control& control) {
    std::string buffer = header + "\n";
    for (Index row = 0; row < rows; ++row) {
        buffer.append(line(row)).push_back('\n');
        if (buffer.size() < (1U << 16)) continue;
        control.check();
        sink(std::exchange(buffer, {}));
    }
    sink(buffer);
}

}  // namespace

std::string csv_text(std::string_view text) {
    std::string escaped = escape_formula(text);
    // Semicolons and tabs too, since a spreadsheet in another locale would start a new cell, and a formula,
    // there.
    if (escaped.find_first_of(",;\t\"\r\n") == std::string::npos && !escaped.starts_with('\'') &&
        !may_be_a_word(escaped))
        return escaped;
    std::string quoted = "\"";
    for (const char c : escaped) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

void write_dataset(const Dataset& data, const Sink& sink) {
    const OwnColumns columns(data.schema);
    const auto line = [&](Index row) {
        return columns.cells(data.values.row(row)) + csv_ids(data.id_columns(), data.row_numbers[row]) + "," +
               csv_text(data.schema.classes[data.labels[row]]);
    };
    write_lines(columns.names() + csv_id_names(data.id_columns()) + "," + csv_text(data.schema.label),
                data.size(), line, sink, {});
}

void write_numbered_rows(std::span<const Dataset> parts, const Sink& sink) {
    const Dataset& data = parts.front();
    const OwnColumns columns(data.schema);
    const std::vector<IdColumn> test_ids = ids_named(parts.back(), data.schema.id_columns);
    const bool has_test_rows = parts.size() > 1 && parts.back().size() > 0;
    const auto line = [&](Index i) {
        const bool is_test = i >= data.size();
        const Dataset& from = is_test ? parts.back() : data;
        const Index row = is_test ? i - data.size() : i;
        const int number = from.row_numbers[row];
        return fmt::format(
            "{}{}{},{},{}", number, has_test_rows ? std::array{",data", ",test"}.at(is_test) : "",
            csv_ids(is_test ? std::span(test_ids) : data.id_columns(), number),
            columns.cells(from.values.row(row)), csv_text(from.schema.classes[from.labels[row]]));
    };
    write_lines(std::string(has_test_rows ? "row,file" : "row") + csv_id_names(test_ids) + "," +
                    columns.names() + "," + csv_text(data.schema.label),
                data.size() + (has_test_rows ? parts.back().size() : 0), line, sink, {});
}

void write_layout(const Layout& layout, const Sink& sink, const Control& control) {
    const PlacedRows& placed = *layout.placed;
    const std::vector<int> predicted = layout.fit->classifier.predict(placed.points, control);
    Rows order(placed.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int row) { return placed.ids[row]; });
    const std::vector<IdColumn> scored_ids = ids_named(*placed.scored_table, placed.schema.id_columns);
    const auto line = [&](Index i) {
        const int row = order[i];
        const auto ids =
            row < placed.training_rows ? placed.training_table->id_columns() : std::span(scored_ids);
        return fmt::format("{},{},{},{},{}{}", placed.ids[row] % test_row_offset,
                           row < placed.training_rows ? "train" : "test",
                           csv_text(placed.schema.classes[placed.labels[row]]),
                           csv_text(placed.schema.classes[predicted[row]]), csv_numbers(layout.rows, row),
                           csv_ids(ids, placed.ids[row] % test_row_offset));
    };
    write_lines(std::string("row,part,label,predicted,x,y") + (layout.axes() == 2 ? "" : ",z") +
                    csv_id_names(scored_ids),
                placed.size(), line, sink, control);
}

Path model_table_path(const Path& folder, std::string_view name) {
    return folder / fmt::format("{}.csv", name);
}

void export_model(const Model& model, const Dataset& data, const Path& folder, const Control& control) {
    const Schema& schema = data.schema;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError(fmt::format("Cannot make the folder {}: {}.", shown_name(folder), error.message()));
    const auto write = [&](const std::string& name, const std::string& header, Index rows,
                           const LineMaker& line) {
        write_file(model_table_path(folder, name),
                   [&](const Sink& sink) { write_lines(header, rows, line, sink, control); });
    };
    const auto write_matrix = [&](const std::string& name, const std::string& header, const Matrix& values) {
        write(name, header, values.rows(), [&](Index row) { return csv_numbers(values, row); });
    };

    const TrainingSet& set = *model.training_set;
    const Index d = model.dimensions();
    const std::string coordinates = numbered_names("x", d);
    std::vector<std::string> entries;
    for (Index a = 1; a <= d; ++a) entries.push_back(numbered_names(fmt::format("m{}_", a), d));
    const Matrix space = space_table(set.space);
    write("points", coordinates + ",label", set.size(), [&](Index i) {
        return csv_numbers(set.points(), i) + "," + csv_text(schema.classes[set.labels()[i]]);
    });
    write("rows", "row,count" + csv_id_names(data.id_columns()), set.size(), [&](Index i) {
        return fmt::format("{},{}{}", set.row_numbers[i], set.counts[i],
                           csv_ids(data.id_columns(), set.row_numbers[i]));
    });
    write_matrix("anchors", coordinates, model.anchors);
    write_matrix("weights", numbered_names("w", model.anchors.rows()), *model.weights);
    write_matrix("metrics", joined(entries, ","), model.basis);
    Settings used = model.settings.k == 0 ? Classifier(model, control).model().settings : model.settings;
    if (set.space.cosine) used.scale = Scaling::cosine;
    write("settings", "setting,value", std::ssize(setting_specs()), [&](Index i) {
        const SettingSpec& spec = setting_specs()[i];
        return fmt::format("{},{}", spec.name, spec.text(spec.get(used)));
    });
    write("space", "feature,fill,centre," + coordinates + ",bend_middle,bend_width", space.rows(),
          [&](Index j) { return csv_text(schema.features[j].name()) + "," + csv_numbers(space, j); });
}

void write_project_predictions(const Project& project, const Classifier& classifier, const Sink& sink,
                               const Control& control) {
    const Dataset& data = *project.data;
    const Dataset no_rows = data.subset({});
    const Dataset& test = project.test ? *project.test : no_rows;
    const PredictionColumns all{.probabilities = true, .in_training = true};
    const AnswerCells own(classifier, data.schema.classes, data, all, control);
    const AnswerCells tested(classifier, data.schema.classes, test, all, control);
    const std::vector<IdColumn> test_ids = ids_named(test, data.schema.id_columns);
    const auto line_of = [](const Dataset& from, const AnswerCells& cells, std::span<const IdColumn> ids,
                            Index row, const char* part) {
        return fmt::format("{},{},{},{}{}{}", from.row_numbers[row], cells.predicted(row),
                           csv_text(from.schema.classes[from.labels[row]]), part,
                           csv_ids(ids, from.row_numbers[row]), cells.extras(row));
    };
    const auto line = [&](Index i) {
        return i < data.size() ? line_of(data, own, data.id_columns(), i,
                                         (*project.held_out)[i] ? "held-out" : "training")
                               : line_of(test, tested, test_ids, i - data.size(), "test");
    };
    write_lines("row,predicted,actual,part" + csv_id_names(test_ids) + own.extra_names(),
                data.size() + test.size(), line, sink, control);
}

Warnings write_file_predictions(const Path& path, const FormatOptions& format, const Project& project,
                                const Classifier& classifier, const PredictionColumns& columns,
                                const Sink& sink, const Control& control) {
    const Schema& schema = project.data->schema;
    Imported imported;
    std::vector<IdColumn> kept;
    Rows positions;
    read_unlabelled(path, format, project, control, [&](const Table& table, Imported read) {
        imported = std::move(read);
        warn_of_empty_rows(table, imported.warnings);
        kept.assign(imported.data.id_columns().begin(), imported.data.id_columns().end());
        for (const int column : columns_named(table, columns.keep)) {
            if (std::ranges::count(kept, table.names[column], &IdColumn::name) == 0)
                kept.push_back(id_column(table, column));
        }
        positions.assign(table.data_rows, -1);
    });
    for (int i = 0; i < imported.data.size(); ++i) positions[imported.data.row_numbers[i] - 1] = i;
    const AnswerCells cells(classifier, schema.classes, imported.data, columns, control);
    const auto line = [&](Index row) {
        const int at = positions[row];
        return fmt::format("{},{}{}{}", row + 1, at < 0 ? "" : cells.predicted(at),
                           csv_ids(kept, static_cast<int>(row) + 1),
                           at < 0 ? cells.no_extras() : cells.extras(at));
    };
    write_lines("row,predicted" + csv_id_names(kept) + cells.extra_names(), std::ssize(positions), line, sink,
                control);
    return imported.warnings;
}

void write_comparison_predictions(const MethodComparison& comparison, const Dataset& scored, const Sink& sink,
                                  const Control& control) {
    Rows order(comparison.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return comparison.rows[i]; });
    std::string header = "row" + csv_id_names(scored.id_columns()) + ",label";
    for (const MethodResult& result : comparison.methods)
        header += fmt::format(",{}", method_name(result.method));
    const auto line = [&](Index place) {
        const int i = order[place];
        std::string cells = std::to_string(comparison.rows[i]) +
                            csv_ids(scored.id_columns(), comparison.rows[i]) + "," +
                            csv_text(comparison.classes[comparison.labels[i]]);
        for (const MethodResult& result : comparison.methods)
            cells += "," + csv_text(comparison.classes[result.answers.classes[i]]);
        return cells + "," + csv_numbers(comparison.of(Method::plml).answers.probabilities, i);
    };
    write_lines(header + probability_names(comparison.classes), std::ssize(order), line, sink, control);
}

}  // namespace plml
