#include "core/search/panels.h"

#include "core/base/parallel.h"

namespace plml {

Panels pack_panels(const Matrix& points, const Balls& balls, const DistanceTerms& terms,
                   const Control& control) {
    const Index count = terms.count();
    Panels panels{std::vector<float>(balls.points.size() * count), std::vector<float>(balls.size() * count),
                  std::vector<float>(balls.size() * terms.squares())};
    parallel_blocks(balls.size(), count > 128 ? 1 : 4, control.silent(), "", [&](Index begin, Index end) {
        for (Index ball = begin; ball < end; ++ball) {
            const BallTerms made = terms.of_ball(points, balls.members(ball));
            Eigen::RowVectorXf::Map(&panels.centres[ball * count], count) = made.centre.cast<float>();
            Eigen::RowVectorXf::Map(&panels.radii[ball * terms.squares()], terms.squares()) =
                made.radii.cast<float>();
            const Index first = balls.first_panel[ball] * panel_points;
            for (Index place = first; place < balls.first_panel[ball + 1] * panel_points; ++place) {
                // An empty place repeats its neighbour, so that it passes the screen no more often than a
                // real point.
                const Index member = std::min(place - first, made.members.rows() - 1);
                float* column =
                    &panels.values[(place / panel_points * count * panel_points) + place % panel_points];
                for (Index term = 0; term < count; ++term)
                    column[term * panel_points] = static_cast<float>(made.members(member, term));
            }
        }
    });
    return panels;
}

}  // namespace plml
