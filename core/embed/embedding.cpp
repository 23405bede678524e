#include "core/embed/embedding.h"

#include "core/base/linear_algebra.h"
#include "core/learn/kernels/neighbour_kernels.h"

#include <Eigen/SVD>

#include <algorithm>

namespace plml {

namespace {

static_assert(placing_neighbours == blended_points + 1);

/// By Weiszfeld's method, with Vardi and Zhang's step for when it stands on one of the corners.
Eigen::RowVector3d geometric_median(std::span<const Eigen::RowVector3d> corners, const BlendShares& shares) {
    Eigen::RowVector3d median = corners.front();
    for (int iteration = 0; iteration < 100; ++iteration) {
        Eigen::RowVector3d pull = Eigen::RowVector3d::Zero();
        double stiffness = 0;
        double share_here = 0;
        for (std::size_t j = 0; j < corners.size(); ++j) {
            const double distance = (corners[j] - median).norm();
            if (distance < 1e-12) {
                share_here += shares.at(j);
            } else {
                pull += shares.at(j) / distance * (corners[j] - median);
                stiffness += shares.at(j) / distance;
            }
        }
        if (pull.norm() <= share_here + 1e-4) break;
        median += (1 - share_here / pull.norm()) / stiffness * pull;
    }
    return median;
}

/// Three times the points' spacing, unless that would flood a map of few points, or join all islands in 3D.
double reach_among(const NeighbourSearch& search, const Matrix& places, const Control& control) {
    const Matrix sample =
        places(Eigen::seq(0, Eigen::indexing::last, 1 + places.rows() / 2000), Eigen::indexing::all);
    // One more, since each finds itself.
    const NeighbourTable nearest = search.nearest(sample, placing_neighbours + 1, control);
    std::vector<double> squares(sample.rows());
    for (Index i = 0; i < sample.rows(); ++i) squares[i] = nearest.of(i).back().squared_distance;
    const double spacing = std::max(1e-6, std::sqrt(upper_median(squares)));
    const double size = (places.colwise().maxCoeff() - places.colwise().minCoeff()).norm();
    return std::clamp(0.02 * size, 0.8 * spacing, 3 * spacing);
}

}  // namespace

Matrix place_among(const NeighbourTable& nearest, const Matrix& places) {
    Matrix placed(nearest.size(), places.cols());
    std::vector<Eigen::RowVector3d> corners;
    for (Index i = 0; i < placed.rows(); ++i) {
        corners.clear();
        for (const Neighbour& neighbour : nearest.of(i))
            corners.emplace_back(0, 0, 0).head(places.cols()) = places.row(neighbour.point);
        placed.row(i) = geometric_median(corners, blend_shares(nearest.of(i))).head(places.cols());
    }
    return placed;
}

Embedding::Embedding(std::shared_ptr<const TrainingSet> set, Matrix places, const Control& control)
    : set_(std::move(set)),
      places_(std::make_shared<LabelledPoints>(LabelledPoints{std::move(places), set_->labels()})),
      search_(make_search(places_, control.silent())),
      reach_(reach_among(*search_, this->places(), control)) {}

Matrix Embedding::to_queries(const Matrix& places) const {
    return blend_weights(search_->nearest(places, placing_neighbours), set_->points());
}

Vector Embedding::presence(const Matrix& places) const {
    const NeighbourTable nearest = search_->nearest(places, 1);
    Vector presence(places.rows());
    for (Index i = 0; i < places.rows(); ++i)
        presence[i] = std::clamp(2 - std::sqrt(nearest.of(i).front().squared_distance) / reach_, 0.0, 1.0);
    return presence;
}

Matrix best_turn(const Matrix& places, const Matrix& wanted) {
    const Eigen::JacobiSVD<Matrix, Eigen::NoQRPreconditioner> parts(
        product(places.transpose(), wanted), Eigen::ComputeFullU | Eigen::ComputeFullV);
    return product(parts.matrixU(), parts.matrixV().transpose());
}

}  // namespace plml
