#include "core/inspect/column_importance.h"

#include "core/base/linear_algebra.h"
#include "core/data/random.h"
#include "core/data/split.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/statistics.h"

namespace plml {

Matrix feature_shares(const Classifier& classifier, const Dataset& data, const Control& control) {
    const Model& model = classifier.model();
    const TrainingSet& set = *model.training_set;
    const ModelSpace& space = set.space;
    const Index kept = std::ssize(space.columns);
    Vector deviations = Vector::Zero(kept);
    for (std::size_t i = 0; i < set.rows.size(); ++i) {
        for (Index j = 0; j < kept; ++j) {
            const double scaled =
                space.scaled(data.values(set.rows[i], space.columns[j]), j) - space.scaled(std::nan(""), j);
            deviations[j] += set.counts[i] * scaled * scaled;
        }
    }
    const Matrix directions = space.components.size() > 0 ? Matrix(space.components.transpose())
                                                          : Matrix(Matrix::Identity(kept, kept));
    const Matrix moves = deviations.cwiseSqrt().asDiagonal() * directions;

    Matrix shares = Matrix::Zero(model.anchors.rows(), data.dimensions());
    for (Index l = 0; l < shares.rows(); ++l) {
        control.check();
        const Vector distances =
            product(moves, classifier.metric_at(model.anchors.row(l))).cwiseProduct(moves).rowwise().sum();
        shares(l, space.columns) = distances / distances.sum();
    }
    return shares;
}

std::vector<int> ColumnRanking::needed() const {
    std::vector<int> columns = index_range(losses.size());
    std::erase_if(columns, [this](int column) { return !needs(column); });
    std::ranges::stable_sort(columns, std::greater(), [this](int column) { return losses[column]; });
    return columns;
}

ColumnRanking rank_columns(const Classifier& classifier, const Dataset& training, const Dataset& unseen,
                           const Rows& group, const Control& control) {
    constexpr Index most_rows = 1000;
    constexpr std::size_t most_columns = 100;
    constexpr double risk = 0.01;
    const std::vector<Column> columns = columns_of(training.schema);
    Random random(classifier.model().settings.seed, Stream::sampling);
    Rows rows = random.shuffled(group);
    rows.resize(std::min(std::ssize(group), most_rows));
    ColumnRanking ranking{std::ssize(rows), 0, Vector::Constant(std::ssize(columns), NAN)};
    ranking.margins = ranking.losses;
    if (rows.size() < 2) return ranking;

    const Dataset sample = unseen.subset(rows);
    const ModelSpace& space = classifier.model().training_set->space;
    const auto right_in = [&](const Matrix& values) {
        return score_by_row(Score::accuracy,
                            {classifier.predict(space.to_model(values, control.silent()), control.silent())},
                            sample.labels);
    };
    const Vector right = right_in(sample.values);
    const Matrix weights =
        classifier.weights_at(space.to_model(sample.values), control.silent()).colwise().mean();
    const std::vector<int> tried = largest_entries(
        sums_by_column(columns, product(weights, feature_shares(classifier, training, control))),
        most_columns);
    const Rows donors = majority_rate(sample.labels, sample.labels) < 0.9 ? group : unseen.all_rows();
    // Few rows are swapped several times, which evens out the luck of one swap.
    const Index rounds = std::min<Index>(8, most_rows / sample.size());
    const std::vector<Rows> units = inseparable_units(sample, sample.all_rows());
    for (const int column : tried) {
        control.report("Ranking the columns",
                       static_cast<double>(ranking.columns_tried++) / static_cast<double>(tried.size()));
        const std::vector<int>& features = columns[column].features;
        Matrix values = sample.values;
        Vector lost = right;
        for (Index round = 0; round < rounds; ++round) {
            for (auto row : values.rowwise())
                row(features) = unseen.values(donors[random.below(std::ssize(donors))], features);
            lost -= right_in(values) / rounds;
        }
        // The risk is of one side only, and is shared among the columns.
        const Difference loss = clustered_mean(lost, units, 2 * risk / static_cast<double>(tried.size()));
        ranking.losses[column] = loss.estimate;
        ranking.margins[column] = loss.estimate - loss.low;
    }
    return ranking;
}

}  // namespace plml
