#include "core/inspect/close_up.h"

#include "core/base/linear_algebra.h"

namespace plml {

CloseUp close_up_of(const Explanation& explanation, const TrainingSet& set) {
    CloseUp close_up{explanation.learned.nearest.front().point, explanation.euclidean.nearest.front().point,
                     Matrix::Zero(2, set.dimensions())};
    if (close_up.other == close_up.learned && explanation.rival) {
        const bool first_wins = explanation.winner.point == close_up.learned;
        close_up.other = first_wins ? explanation.rival->point : explanation.winner.point;
    }
    Index found = 0;
    const auto offer = [&](const Vector& direction) {
        if (found == 2) return;
        const Vector rest = direction - direction.dot(close_up.basis.row(0)) * close_up.basis.row(0);
        if (rest.norm() > 1e-7 * direction.norm()) close_up.basis.row(found++) = rest.normalized();
    };
    offer(set.points().row(close_up.learned) - explanation.position);
    offer(set.points().row(close_up.other) - explanation.position);
    if (found == 2) return close_up;
    // Three points on a line leave a choice, and the most lenient direction shows the most of the ellipse.
    const Matrix directions = symmetric_eigen(explanation.metric).vectors;
    for (Index i = directions.rows() - 1; i >= 0; --i) offer(directions.row(i));
    return close_up;
}

}  // namespace plml
