#include "core/io/export/tables.h"

#include "core/base/text.h"
#include "core/evaluate/scores.h"
#include "core/io/formats/cell_values.h"
#include "core/io/import/second_file.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <numeric>
#include <utility>

namespace plml {
namespace {

std::string csv_numbers(const Matrix& values, Index row) {
    std::string line;
    for (Index column = 0; column < values.cols(); ++column) {
        if (column > 0) line += ',';
        if (!std::isnan(values(row, column))) line += number_text(values(row, column));
    }
    return line;
}

std::string numbered_names(std::string_view prefix, Index count) {
    std::string names;
    for (Index i = 1; i <= count; ++i) names += fmt::format("{}{}{}", i > 1 ? "," : "", prefix, i);
    return names;
}

std::string feature_names(const Schema& schema) {
    std::vector<std::string> names;
    names.reserve(schema.features.size());
    for (const Feature& feature : schema.features) names.push_back(csv_text(feature.name()));
    return joined(names, ",");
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

/// One row for each feature: its fill and centre, and what one unit of it adds to each model dimension.
Matrix space_table(const ModelSpace& space) {
    Matrix table = Matrix::Zero(space.fill.size(), 2 + space.dimensions());
    table.col(0) = table.col(1) = space.fill.transpose();
    for (Index j = 0; j < std::ssize(space.columns); ++j) {
        auto row = table.row(space.columns[j]);
        row[1] = space.centre[j];
        if (space.components.size() > 0) {
            row.tail(space.dimensions()) =
                space.components.col(j).transpose() * space.factor / space.spread[j];
        } else {
            row[2 + j] = space.factor / space.spread[j];
        }
    }
    return table;
}

/// Other programs may count them, and would then pair later answers with the wrong rows.
void warn_of_empty_rows(const Table& table, Warnings& warnings) {
    const int header_line = table.format.skip_lines.value_or(0) + (table.format.header == true ? 1 : 0);
    std::vector<int> lines = table.cells.lines_of_empty_rows();
    std::erase_if(lines,
                  [&](int line) { return line <= header_line || line > table.line(table.rows() - 1); });
    if (!lines.empty())
        warnings.push_back(fmt::format("An empty row gets no number and no answer: {}.", line_list(lines)));
}

}  // namespace

std::string csv_text(std::string_view text) {
    std::string escaped = escape_formula(text);
    // Semicolons and tabs too, since a spreadsheet in another locale would start a new cell, and a formula,
    // there.
    if (escaped.find_first_of(",;\t\"\r\n") == std::string::npos && !escaped.starts_with('\''))
        return escaped;
    std::string quoted = "\"";
    for (const char c : escaped) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

void write_dataset(const Dataset& data, const Sink& sink) {
    const auto line = [&](Index row) {
        return csv_numbers(data.values, row) + "," + csv_text(data.schema.classes[data.labels[row]]);
    };
    write_lines(feature_names(data.schema) + "," + csv_text(data.schema.label), data.size(), line, sink, {});
}

void write_project_predictions(const Project& project, const Classifier& classifier, const Sink& sink,
                               const Control& control) {
    const Dataset& data = *project.data;
    const std::vector<int> own = predict_dataset(classifier, data, control);
    const std::vector<int> tested =
        project.test ? predict_dataset(classifier, *project.test, control) : std::vector<int>();
    const auto line = [&](Index i) {
        const bool is_test = i >= data.size();
        const Dataset& from = is_test ? *project.test : data;
        const Index row = is_test ? i - data.size() : i;
        const char* const own_part = !is_test && (*project.held_out)[row] ? "held-out" : "training";
        return fmt::format("{},{},{},{}", from.row_numbers[row],
                           csv_text(data.schema.classes[(is_test ? tested : own)[row]]),
                           csv_text(from.schema.classes[from.labels[row]]), is_test ? "test" : own_part);
    };
    write_lines("row,predicted,actual,part", std::ssize(own) + std::ssize(tested), line, sink, control);
}

void write_layout(const Layout& layout, const Sink& sink, const Control& control) {
    const PlacedRows& placed = *layout.placed;
    const std::vector<int> predicted = layout.fit->classifier.predict(placed.points, control);
    Rows order(placed.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int row) { return placed.ids[row]; });
    const auto line = [&](Index i) {
        const int row = order[i];
        return fmt::format("{},{},{},{},{}", placed.ids[row] % test_row_offset,
                           row < placed.training_rows ? "train" : "test",
                           csv_text(placed.schema.classes[placed.labels[row]]),
                           csv_text(placed.schema.classes[predicted[row]]), csv_numbers(layout.rows, row));
    };
    write_lines(layout.axes() == 2 ? "row,part,label,predicted,x,y" : "row,part,label,predicted,x,y,z",
                placed.size(), line, sink, control);
}

Warnings write_file_predictions(const std::string& path, const FormatOptions& format, const Project& project,
                                const Classifier& classifier, const Sink& sink, const Control& control) {
    const Schema& schema = project.data->schema;
    Imported imported;
    std::vector<int> answers;
    blaming_file(path, [&] {
        const Table table = read_table_like(read_file(path, control), format, schema, control);
        imported = import_like(table, schema, project.source.options, LabelNeed::optional, control);
        warn_of_empty_rows(table, imported.warnings);
        answers.assign(table.data_rows, no_label);
    });
    const std::vector<int> predicted = predict_dataset(classifier, imported.data, control);
    for (std::size_t i = 0; i < predicted.size(); ++i)
        answers[imported.data.row_numbers[i] - 1] = predicted[i];
    const auto line = [&](Index row) {
        return fmt::format("{},{}", row + 1,
                           answers[row] == no_label ? "" : csv_text(schema.classes[answers[row]]));
    };
    write_lines("row,predicted", std::ssize(answers), line, sink, control);
    return imported.warnings;
}

std::string model_table_path(const std::string& folder, std::string_view name) {
    return fmt::format("{}/{}.csv", folder, name);
}

void export_model(const Model& model, const Schema& schema, const std::string& folder,
                  const Control& control) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError(fmt::format("Cannot make the folder {}: {}.", printable(folder), error.message()));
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
    write("rows", "row,count", set.size(),
          [&](Index i) { return fmt::format("{},{}", set.row_numbers[i], set.counts[i]); });
    write_matrix("anchors", coordinates, model.anchors);
    write_matrix("weights", numbered_names("w", model.anchors.rows()), *model.weights);
    write_matrix("metrics", joined(entries, ","), model.basis);
    write("space", "feature,fill,centre," + coordinates, space.rows(),
          [&](Index j) { return csv_text(schema.features[j].name()) + "," + csv_numbers(space, j); });
}

}  // namespace plml
