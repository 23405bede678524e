#include "core/tables/export/tables.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>

namespace plml {
namespace {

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
    table.middleCols(2, space.dimensions()) = space.jacobian(space.fill).transpose();
    return table;
}

}  // namespace

void write_dataset(const Dataset& data, const Sink& sink) {
    const auto line = [&](Index row) {
        return csv_numbers(data.values, row) + csv_ids(data.id_columns(), data.row_numbers[row]) + "," +
               csv_text(data.schema.classes[data.labels[row]]);
    };
    write_lines(
        feature_names(data.schema) + csv_id_names(data.id_columns()) + "," + csv_text(data.schema.label),
        data.size(), line, sink, {});
}

void write_numbered_rows(std::span<const Dataset> parts, const Sink& sink) {
    const Dataset& data = parts.front();
    const std::vector<IdColumn> test_ids = ids_named(parts.back(), data.schema.id_columns);
    const bool has_test_rows = parts.size() > 1 && parts.back().size() > 0;
    const auto line = [&](Index i) {
        const bool is_test = i >= data.size();
        const Dataset& from = is_test ? parts.back() : data;
        const Index row = is_test ? i - data.size() : i;
        const int number = from.row_numbers[row];
        return fmt::format("{}{}{},{},{}", number,
                           has_test_rows ? std::array{",data", ",test"}.at(is_test) : "",
                           csv_ids(is_test ? std::span(test_ids) : data.id_columns(), number),
                           csv_numbers(from.values, row), csv_text(from.schema.classes[from.labels[row]]));
    };
    write_lines(std::string(has_test_rows ? "row,file" : "row") + csv_id_names(test_ids) + "," +
                    feature_names(data.schema) + "," + csv_text(data.schema.label),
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
    const Settings used =
        model.settings.k == 0 ? Classifier(model, control).model().settings : model.settings;
    write("settings", "setting,value", std::ssize(setting_specs()), [&](Index i) {
        const SettingSpec& spec = setting_specs()[i];
        return fmt::format("{},{}", spec.name, spec.text(spec.get(used)));
    });
    write("space", "feature,fill,centre," + coordinates + ",bend_middle,bend_width", space.rows(),
          [&](Index j) { return csv_text(schema.features[j].name()) + "," + csv_numbers(space, j); });
}

}  // namespace plml
