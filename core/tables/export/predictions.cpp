#include "core/tables/export/predictions.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace plml {

namespace {

std::string probability_names(const std::vector<std::string>& classes) {
    std::string names;
    for (const std::string& name : classes) names += "," + csv_text("p_" + name);
    return names;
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
        warnings.push_back(fmt::format("An empty row gets no number and no answer: {}.", line_list(lines)));
}

}  // namespace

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
    blaming_file(path, [&] {
        const Table table = read_table_like(read_file(path, control), format, schema, control);
        imported = import_like(table, schema, project.source.options, LabelNeed::optional, control);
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
