#include "core/search/balls.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <map>

namespace plml {
namespace {

/// The plane between two means of some of the points: the side of x is the sign of x · normal − offset.
struct Cut {
    Vector normal;
    double offset = 0;
};

Cut two_means(const Matrix& points, std::span<const int> members) {
    constexpr Index most_sampled = 128;
    const Index stride = block_count(std::ssize(members), most_sampled);
    Matrix sample(block_count(std::ssize(members), stride), points.cols());
    for (Index i = 0; i < sample.rows(); ++i) sample.row(i) = points.row(members[i * stride]);
    const Vector mean = sample.colwise().mean();
    sample.rowwise() -= mean;
    Index farthest = 0;
    sample.rowwise().squaredNorm().maxCoeff(&farthest);
    Cut cut{sample.row(farthest)};
    for (int round = 0; round < 4; ++round) {
        Vector sum = Vector::Zero(points.cols());
        double count = 0;
        for (const auto& point : sample.rowwise()) {
            if (point.dot(cut.normal) <= cut.offset) continue;
            sum += point;
            ++count;
        }
        const double others = static_cast<double>(sample.rows()) - count;
        if (count == 0 || others == 0) break;
        // The sample is centred, so the other side sums to the opposite.
        cut = {sum, sum.squaredNorm() * (1 / count - 1 / others) / 2};
    }
    cut.offset += mean.dot(cut.normal);
    return cut;
}

/// Reorders the members, and adds the number of panels in each of their balls.
void split(const Matrix& points, std::span<int> members, Index most_panels, std::vector<Index>& sizes,
           const Control& control) {
    const Index panels = block_count(std::ssize(members), panel_points);
    if (panels <= most_panels) {
        sizes.push_back(panels);
        return;
    }
    control.check();
    const Cut cut = two_means(points, members);
    std::vector<std::pair<double, int>> sides;
    for (const int point : members) sides.emplace_back(points.row(point).dot(cut.normal) - cut.offset, point);
    const Index below = std::ranges::count_if(sides, [](const auto& side) { return side.first < 0; });
    const Index least = std::max(most_panels / 2, panels / 8);
    const Index middle =
        panel_points * std::clamp((below + panel_points / 2) / panel_points, least, panels - least);
    std::ranges::nth_element(sides, sides.begin() + middle);
    std::ranges::transform(sides, members.begin(), &std::pair<double, int>::second);
    split(points, members.first(middle), most_panels, sizes, control);
    split(points, members.subspan(middle), most_panels, sizes, control);
}

}  // namespace

Balls cut_into_balls(const LabelledPoints& source, const Control& control) {
    std::map<int, std::vector<int>> by_label;
    for (int point = 0; point < std::ssize(source.labels); ++point)
        by_label[source.labels[point]].push_back(point);
    std::vector<std::pair<int, std::vector<int>>> classes(by_label.begin(), by_label.end());

    // Every query measures every ball, so among many points larger ones pay.
    const Index most_panels = std::max<Index>(2, std::lround(std::sqrt(source.points.rows()) / 50));
    std::vector<std::vector<Index>> sizes(classes.size());
    parallel_blocks(std::ssize(classes), 1, [&](Index which, Index /*end*/) {
        split(source.points, classes[which].second, most_panels, sizes[which], control);
    });

    Balls balls;
    for (std::size_t which = 0; which < classes.size(); ++which) {
        const auto& [label, members] = classes[which];
        balls.classes.push_back({label, balls.size(), balls.size() + std::ssize(sizes[which])});
        for (const Index panels : sizes[which])
            balls.first_panel.push_back(balls.first_panel.back() + panels);
        balls.points.insert(balls.points.end(), members.begin(), members.end());
        balls.points.resize(balls.first_panel.back() * panel_points, -1);
    }
    return balls;
}

}  // namespace plml
