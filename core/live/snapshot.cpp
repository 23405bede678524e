#include "core/live/snapshot.h"

#include "core/data/principal_components.h"
#include "core/evaluate/scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace plml {
namespace {

void find_components(PlacedRows& placed, const Control& control) {
    const Index d = placed.points.cols();
    placed.mean = Vector::Zero(d);
    placed.components = {Vector::Ones(d), Matrix::Identity(d, d)};
    if (placed.training_rows == 0) return;
    placed.mean = placed.points.topRows(placed.training_rows).colwise().mean();
    // A few thousand rows place the axes of a picture well enough.
    const Index stride = std::max<Index>(1, placed.training_rows / 4096);
    const auto read = [&](Index begin, Index end) {
        return Matrix(
            placed.points(Eigen::seqN(begin * stride, end - begin, stride), Eigen::indexing::all).rowwise() -
            placed.mean);
    };
    if (placed.training_rows > 3)
        placed.components = principal_components(placed.training_rows / stride, d, read, control.silent());
}

double whole_variance(const PlacedRows& placed) {
    const double kept = placed.components.values.sum();
    if (placed.space.components.size() == 0 || placed.training_rows <= 3) return kept;
    const Index stride = 1 + placed.training_rows / 4096;
    Rows sample;
    for (Index row = 0; row < placed.training_rows; row += stride) sample.push_back(placed.table_rows[row]);
    const auto variance = [](const Matrix& rows) {
        return (rows.rowwise() - rows.colwise().mean()).squaredNorm();
    };
    const Matrix values = gather_rows(placed.training_table->values, sample);
    return kept * variance(placed.space.to_scaled_columns(values)) /
           std::max(variance(placed.space.to_model(values)), 1e-300);
}

/// A component of much variance may only show a nuisance, such as the year of measurement.
std::vector<int> discriminative_components(const PlacedRows& placed) {
    std::vector<int> components(placed.components.values.size());
    std::iota(components.begin(), components.end(), 0);
    const Index considered = std::min<Index>(std::ssize(components), 8);
    if (considered <= 2 || placed.training_rows == 0) return components;
    Matrix sums = Matrix::Zero(std::ssize(placed.schema.classes), placed.points.cols());
    Vector counts = Vector::Zero(sums.rows());
    for (Index row = 0; row < placed.training_rows; row += 1 + placed.training_rows / 2000) {
        sums.row(placed.labels[row]) += placed.points.row(row) - placed.mean;
        ++counts[placed.labels[row]];
    }
    Vector between = Vector::Zero(considered);
    for (Index label = 0; label < sums.rows(); ++label) {
        for (Index i = 0; i < considered && counts[label] > 0; ++i)
            between[i] += std::pow(sums.row(label).dot(placed.components.vectors.row(i)), 2) /
                          (counts[label] * counts.sum());
    }
    // The share of a component's variance that lies between the classes. Its size counts a little too, so
    // that the order stands where the classes share their mean.
    const Vector variances = placed.components.values.head(considered);
    const double largest = std::max(variances[0], 1e-300);
    const Vector scores =
        between.array() / (variances.array() + 0.01 * largest) + 0.1 * variances.array() / largest;
    std::ranges::stable_sort(std::span(components).first(considered), std::greater(),
                             [&](int i) { return scores[i]; });
    std::ranges::sort(std::span(components).first(2));
    return components;
}

}  // namespace

std::string row_name(int id) {
    if (id < 0) return fmt::format("Painted point {}", -id);
    return id >= test_row_offset ? fmt::format("Test row {}", id - test_row_offset)
                                 : fmt::format("Row {}", id);
}

std::optional<Index> PlacedRows::find(int id) const {
    const auto found = std::ranges::find(ids, id);
    return found == ids.end() ? std::nullopt : std::optional(found - ids.begin());
}

double PlacedRows::majority_rate() const {
    return plml::majority_rate(std::span(labels).first(training_rows), std::span(labels).last(judged_rows()));
}

std::string PlacedRows::id_text(Index row) const {
    return (row < training_rows ? training_table : scored_table)->id_text(ids[row] % test_row_offset);
}

std::string_view PlacedRows::id_cell(Index row, const std::string& column) const {
    const auto columns = (row < training_rows ? training_table : scored_table)->id_columns();
    const auto found = std::ranges::find(columns, column, &IdColumn::name);
    return found == columns.end() ? "" : found->of(ids[row] % test_row_offset);
}

std::vector<Index> PlacedRows::find_all(const std::vector<int>& wanted) const {
    const std::unordered_set<int> set(wanted.begin(), wanted.end());
    std::vector<Index> rows;
    for (Index row = 0; row < size() && rows.size() < set.size(); ++row) {
        if (set.contains(ids[row])) rows.push_back(row);
    }
    return rows;
}

PlacedRows place_rows(const Project& project, const ModelSpace& space, const Control& control) {
    const Dataset& data = *project.data;
    const Rows training = project.training_rows();
    const auto scored = scored_rows(project);
    PlacedRows placed{.space = space,
                      .schema = data.schema,
                      .labels = gather(data.labels, training),
                      .ids = gather(data.row_numbers, training),
                      .training_rows = std::ssize(training),
                      .training_table = project.data,
                      .scored_table = project.test ? project.test : project.data,
                      .table_rows = training};
    const Rows scored_positions =
        project.test ? project.test->all_rows() : rows_where(*project.held_out, true);
    placed.table_rows.insert(placed.table_rows.end(), scored_positions.begin(), scored_positions.end());
    placed.schema.classes = project.all_classes();
    const Index d = space.dimensions();
    placed.points.resize(placed.training_rows + scored->size(), d);
    placed.points.topRows(placed.training_rows) = space.to_model(data.values, training, control);
    placed.points.bottomRows(scored->size()) = space.to_model(scored->values, control);
    placed.labels.insert(placed.labels.end(), scored->labels.begin(), scored->labels.end());
    for (const int number : scored->row_numbers)
        placed.ids.push_back(number + (project.test ? test_row_offset : 0));

    find_components(placed, control);
    placed.discriminative_components = discriminative_components(placed);
    placed.whole_variance = whole_variance(placed);
    return placed;
}

std::vector<int> points_of_rows(const PlacedRows& placed, const TrainingSet& set) {
    std::vector<int> points(placed.size(), -1);
    for (int row = 0, point = 0; row < placed.training_rows && point < set.size(); ++row) {
        if (placed.table_rows[row] == set.rows[point]) points[row] = point++;
    }
    return points;
}

std::shared_ptr<const Fit> make_fit(std::shared_ptr<const TrainingResult> training, const PlacedRows& placed,
                                    bool scored, const Control& control) {
    Classifier classifier(training->model, control);
    Fit fit{std::move(training), std::move(classifier)};
    if (scored && placed.scored_rows() > 0) {
        fit.predicted = fit.classifier.predict(placed.points.bottomRows(placed.scored_rows()), control);
        fit.accuracy = accuracy_of(std::span(placed.labels).subspan(placed.training_rows), fit.predicted);
    } else if (scored && fit.training->stage == Stage::vote) {
        const Answers answers = fit.classifier.answer_out_of_fold(control);
        for (const int point : fit.model().training_set->point_of_row) {
            fit.out_of_fold.push_back(answers.classes[point]);
            fit.out_of_fold_chances.push_back(answers.probabilities(point, answers.classes[point]));
        }
        fit.accuracy = accuracy_of(placed.labels, fit.out_of_fold);
    }
    return std::make_shared<Fit>(std::move(fit));
}

Vector confidences(const Fit& fit, const PlacedRows& placed, const Control& control) {
    Vector chances = Vector::Constant(placed.size(), std::nan(""));
    std::ranges::copy(fit.out_of_fold_chances, chances.begin());
    if (placed.scored_rows() == 0) return chances;
    const Answers answers =
        fit.classifier.answer(Matrix(placed.points.bottomRows(placed.scored_rows())), control);
    for (Index i = 0; i < placed.scored_rows(); ++i)
        chances[placed.training_rows + i] = answers.probabilities(i, answers.classes[i]);
    return chances;
}

Snapshot trained_snapshot(const Project& project, const Control& control) {
    const auto training = std::make_shared<TrainingResult>(train_project(project, control));
    Snapshot snapshot{project, std::make_shared<PlacedRows>(
                                   place_rows(project, training->model.training_set->space, control))};
    snapshot.fit(project.settings.method) = make_fit(training, *snapshot.placed, true, control);
    snapshot.finished = true;
    return snapshot;
}

Explanation explain_row(const Fit& fit, const PlacedRows& placed, Index row) {
    const std::vector<int>& points = fit.model().training_set->point_of_row;
    return explain(fit.classifier, placed.points.row(row),
                   row < placed.training_rows ? std::optional(points[row]) : std::nullopt);
}

std::optional<PointTriplets> triplets_of_row(const Fit& fit, const PlacedRows& placed, Index row) {
    if (row >= placed.training_rows) return std::nullopt;
    return triplets_at(*fit.training, placed.points.row(row), placed.labels[row]);
}

}  // namespace plml
