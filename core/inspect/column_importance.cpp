#include "core/inspect/column_importance.h"

#include "core/base/linear_algebra.h"
#include "core/base/ranking.h"
#include "core/data/random.h"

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

Vector permutation_importance(const Classifier& classifier, const Dataset& unseen,
                              const std::vector<Column>& columns, const Control& control) {
    constexpr Index most_rows = 1000;
    Random random(classifier.model().settings.seed, Stream::sampling);
    Rows rows = random.shuffled(unseen.all_rows());
    rows.resize(std::min(unseen.size(), most_rows));
    const Dataset sample = unseen.subset(rows);
    const auto area_of = [&](const Matrix& values) {
        const Matrix queries = classifier.model().training_set->space.to_model(values, control.silent());
        return mean_area_under_roc(classifier.answer(queries, control.silent()).probabilities, sample.labels);
    };
    // Few rows are shuffled several times, which evens out the luck of one shuffle.
    const Index rounds = std::min<Index>(5, most_rows / std::max<Index>(sample.size(), 1));
    Vector losses = Vector::Constant(std::ssize(columns), area_of(sample.values));
    for (Index j = 0; j < losses.size(); ++j) {
        control.report("Ranking the columns", static_cast<double>(j) / static_cast<double>(losses.size()));
        for (Index round = 0; round < rounds; ++round) {
            Matrix values = sample.values;
            values(Eigen::indexing::all, columns[j].features) =
                sample.values(random.shuffled(sample.all_rows()), columns[j].features);
            losses[j] -= area_of(values) / static_cast<double>(rounds);
        }
    }
    return losses;
}

}  // namespace plml
