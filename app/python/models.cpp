// What a trained project says of rows.

#include "app/python/bindings.h"
#include "core/base/linear_algebra.h"
#include "core/data/columns.h"
#include "core/storage/project_file.h"
#include "core/tables/import/import.h"

namespace plml {

namespace {

using Trained = const TrainedProject&;

Matrix column_of(const std::vector<int>& values) {
    return Eigen::VectorXi::Map(values.data(), std::ssize(values)).cast<double>();
}

std::pair<Matrix, std::vector<std::string>> read_rows(Trained model, const Columns& columns,
                                                      const Watch& watch) {
    const ReadOptions& first = model.saved.project.source.options;
    Table table = columns.table;
    table.format.not_missing = first.format.not_missing;
    Imported imported = watched(watch, [&](const Control& control) {
        return import_like(table, model.schema(), first, LabelNeed::optional, control);
    });
    return {std::move(imported.data.values), message_texts(imported.warnings)};
}

/// Makes a method of a function of the model, rows in model space and a Control.
template <class Query>
auto at_points(Query query) {
    return [query](Trained model, const Matrix& values, const Watch& watch) {
        return watched(watch, [&](const Control& control) {
            return query(model, model.space().to_model(values, control), control);
        });
    };
}

/// From model space to one in which the only metric is Euclidean, with the axis of the most variance first.
Matrix linear_map(Trained model) {
    const EigenPairs metric = symmetric_eigen(basis_metric(model.classifier.basis(), 0));
    const Matrix root = metric.vectors.transpose() * metric.values.cwiseMax(0).cwiseSqrt().asDiagonal();
    const Matrix& points = model.classifier.model().training_set->points();
    Matrix scatter = Matrix::Zero(root.rows(), root.rows());
    add_scatter(product(points.rowwise() - points.colwise().mean(), root), scatter);
    Matrix map = product(root, symmetric_eigen(scatter).vectors.transpose());
    // An eigenvector's sign is left to chance.
    for (auto axis : map.colwise()) axis *= axis.maxCoeff() < -axis.minCoeff() ? -1 : 1;
    return map;
}

/// A row for each of a query's listed neighbours: the query, its class and the probability of that, the
/// neighbour, its class, its distance, whether it votes, and each column's part.
Matrix explanations(Trained model, const Matrix& values, const Control& control) {
    const TrainingSet& set = *model.classifier.model().training_set;
    const std::vector<Column> columns = columns_of(model.schema());
    const Index width = 7 + std::ssize(columns);
    std::vector<double> cells;
    for (Index i = 0; i < values.rows(); ++i) {
        control.check();
        control.report("Explaining", static_cast<double>(i) / static_cast<double>(values.rows()));
        const Explanation why = explain(model.classifier, set.space.to_model(values.row(i)));
        for (std::size_t rank = 0; const Neighbour& other : why.learned.nearest) {
            const int row = set.rows[other.point];
            Vector line(width);
            line << static_cast<double>(i), why.answer, why.probabilities[why.answer], row,
                set.labels()[other.point], std::sqrt(other.squared_distance),
                rank++ < why.learned.vote.voters.size(),
                sums_by_column(columns, contributions(set.space, why.metric, values.row(i),
                                                      model.saved.project.data->values.row(row)));
            cells.insert(cells.end(), line.begin(), line.end());
        }
    }
    return Matrix::Map(cells.data(), std::ssize(cells) / width, width);
}

std::unique_ptr<TrainedProject> train_model(const ProjectFile& saved, const Watch& watch) {
    return watched(watch,
                   [&](const Control& control) { return std::make_unique<TrainedProject>(saved, control); });
}

}  // namespace

void define_models(py::module_& module) {
    py::class_<TrainedProject>(module, "Model")
        .def(py::init(&train_model))
        .def(py::init([](const py::bytes& bytes) {
            return std::make_unique<TrainedProject>(decode_project(std::string_view(bytes)));
        }))
        // Unlike py::pickle, this serves every protocol.
        .def("__reduce__",
             [](Trained model) {
                 return py::make_tuple(py::type::of<TrainedProject>(),
                                       py::make_tuple(py::bytes(project_bytes(model.saved))));
             })
        .def("project", [](Trained model) { return model.saved; })
        .def("warnings", [](Trained model) { return message_texts(model.warnings()); })
        .def("anchors", &TrainedProject::anchors)
        .def("basis_metrics", &TrainedProject::basis_metrics)
        .def("linear_map", &linear_map)
        .def("read", &read_rows)
        .def("own_rows", [](Trained model) { return model.saved.project.data->values; })
        .def("points", at_points([](Trained, Matrix points, const Control&) { return points; }))
        .def("predict", at_points([](Trained model, const Matrix& points, const Control& control) {
                 return column_of(model.classifier.predict(points, control));
             }))
        .def("probabilities", at_points([](Trained model, const Matrix& points, const Control& control) {
                 return model.classifier.answer(points, control).probabilities;
             }))
        .def("weights_at", at_points([](Trained model, const Matrix& points, const Control& control) {
                 return model.classifier.weights_at(points, control);
             }))
        .def("metrics_at",
             [](Trained model, const Matrix& values, const Watch& watch) {
                 return watched(watch,
                                [&](const Control& control) { return model.metrics_at(values, control); });
             })
        .def("explain",
             [](Trained model, const Matrix& values, const Watch& watch) {
                 return watched(watch,
                                [&](const Control& control) { return explanations(model, values, control); });
             })
        .def("neighbours",
             [](Trained model, const Matrix& values, int count, const Watch& watch) {
                 const auto found = watched(
                     watch, [&](const Control& control) { return model.neighbours(values, count, control); });
                 return std::pair(found.distances, column_of(found.rows));
             })
        .def("embed",
             [](Trained model, const Matrix& values, int axes, const Watch& watch) {
                 return watched(watch, [&](const Control& control) {
                     return model.layout(axes, control).to_places(model.space().to_model(values, control));
                 });
             })
        .def("picture", &picture_of);
}

}  // namespace plml
