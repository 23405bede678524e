#include "core/inspect/feature_shares.h"

#include "core/base/linear_algebra.h"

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

}  // namespace plml
