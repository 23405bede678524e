#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/search/neighbour_search.h"
#include "core/search/scan_kernels.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace plml {
namespace {

/// Points cut into small clusters of one class each, so that a search can pass over a whole cluster that lies
/// far away.
struct Balls {
    struct Class {
        int label;
        Index first_ball;
        Index last_ball;
    };

    /// Sixteen to a panel, with -1 in the places that are left at the end of a class.
    std::vector<int> points;
    std::vector<Index> first_panel{0};  ///< For each ball, and one past the last.
    std::vector<Class> classes;

    Index size() const { return std::ssize(first_panel) - 1; }
    std::span<const int> members(Index ball) const {
        auto places = std::span(points).subspan(first_panel[ball] * panel_points,
                                                (first_panel[ball + 1] - first_panel[ball]) * panel_points);
        while (places.back() < 0) places = places.first(places.size() - 1);
        return places;
    }
};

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
void split_into_balls(const Matrix& points, std::span<int> members, Index most_panels,
                      std::vector<Index>& sizes, const Control& control) {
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
    split_into_balls(points, members.first(middle), most_panels, sizes, control);
    split_into_balls(points, members.subspan(middle), most_panels, sizes, control);
}

Balls cut_into_balls(const LabelledPoints& source, const Control& control) {
    std::map<int, std::vector<int>> by_label;
    for (int point = 0; point < std::ssize(source.labels); ++point)
        by_label[source.labels[point]].push_back(point);
    std::vector<std::pair<int, std::vector<int>>> classes(by_label.begin(), by_label.end());

    // Every query measures every ball, so among many points larger ones pay.
    const Index most_panels = std::max<Index>(2, std::lround(std::sqrt(source.points.rows()) / 50));
    std::vector<std::vector<Index>> sizes(classes.size());
    parallel_each(std::ssize(classes), 1, {}, [&](Index which) {
        split_into_balls(source.points, classes[which].second, most_panels, sizes[which], control);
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

/// The terms of points and of their balls, in single precision, as the screen kernels read them.
struct Panels {
    std::vector<float> values;   ///< [panel][term][place]
    std::vector<float> centres;  ///< [ball][term]
    std::vector<float> radii;    ///< [ball][square term]
    /// Each point's terms in double precision, padded. It has no columns for the Euclidean metric.
    Matrix exact;
};

Panels pack_panels(const Matrix& points, const Balls& balls, const DistanceTerms& terms,
                   const Control& control) {
    const Index count = terms.count();
    Panels panels{std::vector<float>(balls.points.size() * count), std::vector<float>(balls.size() * count),
                  std::vector<float>(balls.size() * terms.squares()),
                  Matrix::Zero(points.rows(), terms.squares() > 1 ? simd::padded(count) : 0)};
    parallel_each(balls.size(), count > 128 ? 1 : 4, control, [&](Index ball) {
        const BallTerms made = terms.of_ball(points, balls.members(ball));
        Eigen::RowVectorXf::Map(&panels.centres[ball * count], count) = made.centre.cast<float>();
        Eigen::RowVectorXf::Map(&panels.radii[ball * terms.squares()], terms.squares()) =
            made.radii.cast<float>();
        if (panels.exact.size() > 0) panels.exact(balls.members(ball), Eigen::seqN(0, count)) = made.members;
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
    });
    return panels;
}

constexpr float infinite = std::numeric_limits<float>::infinity();

struct ScannedPoints {
    std::shared_ptr<const LabelledPoints> source;
    std::shared_ptr<const Balls> balls;
    DistanceTerms terms;
    Panels panels;
};

/// A block of queries. Each ball is screened for just those that it may hold a neighbour of, six at a time,
/// and only the points that pass are measured in double precision.
class BlockScan {
public:
    BlockScan(const ScannedPoints& scanned, const SearchRequest& request, Index begin, Index end,
              SearchResult& result)
        : scanned_(scanned),
          balls_(*scanned.balls),
          request_(request),
          result_(result),
          begin_(begin),
          terms_(scanned.terms.count()),
          width_(block_count(end - begin, panel_points) * panel_points),
          factors_((end - begin) * terms_),
          bounds_(balls_.size() * width_),
          lists_(end - begin),
          bound_limits_(width_, -infinite),
          score_limits_(end - begin) {
        for (Index i = begin; i < end; ++i) {
            const double* weights = request.weights ? row_data(*request.weights, i) : nullptr;
            queries_.push_back(scanned.terms.of_query(row_data(request.queries, i), weights));
            Eigen::RowVectorXf::Map(&factors_[(i - begin) * terms_], terms_) =
                queries_.back().factors.cast<float>();
        }
        for (const Balls::Class& each : balls_.classes) {
            if (request.only_class.value_or(each.label) == each.label) classes_.push_back(each);
        }
    }

    /// The nearest ball comes first, so that each reach is short when the many far ones are judged.
    void run(const Control& control) {
        for (Index first = 0; first < size(); first += panel_points) scan_nearest_balls(first);
        std::vector<int> chosen(width_);

        for (const Balls::Class& each : classes_) {
            for (Index q = 0; q < size(); ++q) aim(q, each.label);
            for (Index ball = each.first_ball; ball < each.last_ball; ++ball) {
                if (ball % 32 == 0) control.check();
                const Index count =
                    list_within_limits(&bounds_[ball * width_], bound_limits_.data(), width_, chosen.data());
                for (Index first = 0; first < count; first += group_size)
                    scan(ball, std::span(chosen).subspan(first, std::min(group_size, count - first)));
            }
        }
    }

private:
    Index size() const { return std::ssize(queries_); }

    bool is_own(Index q, int label) const {
        return request_.same_class > 0 && scanned_.source->labels[begin_ + q] == label;
    }

    /// Makes the query collect neighbours of this class.
    void aim(Index q, int label) {
        const NearestList list = (is_own(q, label) ? result_.same_class : result_.nearest).list(begin_ + q);
        if (std::exchange(lists_[q], list) != list) tighten(q);
    }

    void tighten(Index q) {
        score_limits_[q] = queries_[q].score_limit(lists_[q].reach());
        bound_limits_[q] = queries_[q].bound_limit(lists_[q].reach());
    }

    std::vector<float> panel_of_queries(Index first, Index count) const {
        std::vector<float> panel((terms_ + 1) * panel_points);
        for (Index q = 0; q < count; ++q) {
            const QueryTerms& query = queries_[first + q];
            // A query that is too far for single precision gets no bounds above 0.
            if (!(std::abs(query.constant) < 1e24)) continue;
            for (Index term = 0; term < terms_; ++term)
                panel[term * panel_points + q] = factors_[(first + q) * terms_ + term];

            panel[terms_ * panel_points + q] =
                static_cast<float>(query.constant - 2e-7 * std::abs(query.constant));
        }
        return panel;
    }

    /// For a panel of queries: bounds the distance to every ball, and starts each list from the nearest one.
    void scan_nearest_balls(Index first) {
        struct Start {
            float distance = infinite;
            Index ball = -1;
            int label = 0;
        };
        const Index count = std::min(panel_points, size() - first);
        const std::vector<float> panel = panel_of_queries(first, count);
        const Index squares = scanned_.terms.squares();
        std::array<std::array<Start, 2>, panel_points> starts;
        for (const auto& [label, from, to] : classes_) {
            const BallRows rows{&scanned_.panels.centres[from * terms_],
                                &scanned_.panels.radii[from * squares], to - from, terms_, squares};
            const NearestCentres nearest =
                bound_balls(panel.data(), rows, &bounds_[from * width_ + first], width_);
            for (Index q = 0; q < count; ++q) {
                Start& start = starts[q][is_own(first + q, label) ? 1 : 0];
                if (nearest.distances[q] < start.distance)
                    start = {nearest.distances[q], from + static_cast<Index>(nearest.balls[q]), label};
            }
        }
        for (Index q = first; q < first + count; ++q) {
            for (const Start& start : starts[q - first]) {
                if (start.ball < 0) continue;
                aim(q, start.label);
                scan(start.ball, std::array{static_cast<int>(q)});
                bounds_[start.ball * width_ + q] = std::numeric_limits<float>::quiet_NaN();
            }
        }
    }

    void scan(Index ball, std::span<const int> group) {
        GroupRows rows;
        std::array<float, group_size> limits;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i] = &factors_[group[std::min(i, group.size() - 1)] * terms_];
            limits[i] = i < group.size() ? score_limits_[group[i]] : -infinite;
        }
        PanelHits hits;
        const Index last = balls_.first_panel[ball + 1];
        for (Index panel = balls_.first_panel[ball];; ++panel) {
            panel =
                screen_panels(rows, limits.data(), scanned_.panels.values.data(), terms_, panel, last, hits);
            if (panel == last) return;
            for (std::size_t i = 0; i < group.size(); ++i) {
                if (hits.bits[i] == 0) continue;
                measure(group[i], hits.bits[i], hits.scores[i], &balls_.points[panel * panel_points]);
                limits[i] = score_limits_[group[i]];
            }
        }
    }

    /// The lowest scores first, which often leaves the others out of reach.
    void measure(Index q, unsigned hits, const std::array<float, panel_points>& scores,
                 const int* candidates) {
        const Matrix& points = scanned_.source->points;
        const Index self = request_.queries_are_points ? begin_ + q : -1;
        while (hits != 0) {
            int lowest = std::countr_zero(hits);
            for (unsigned left = hits & (hits - 1); left != 0; left &= left - 1) {
                const int place = std::countr_zero(left);
                lowest = scores[place] < scores[lowest] ? place : lowest;
            }
            if (scores[lowest] > score_limits_[q]) break;
            hits &= ~(1U << lowest);
            const int point = candidates[lowest];
            if (point < 0 || point == self) continue;
            lists_[q].offer({queries_[q].distance(row_data(points, point), points.cols(),
                                                  row_data(scanned_.panels.exact, point)),
                             point});
            score_limits_[q] = queries_[q].score_limit(lists_[q].reach());
        }
        bound_limits_[q] = queries_[q].bound_limit(lists_[q].reach());
    }

    const ScannedPoints& scanned_;
    const Balls& balls_;
    const SearchRequest& request_;
    SearchResult& result_;
    Index begin_;
    Index terms_;
    Index width_;  ///< The number of queries, rounded up to whole panels.
    std::vector<Balls::Class> classes_;
    std::vector<QueryTerms> queries_;
    std::vector<float> factors_;  ///< [query][term]
    std::vector<float> bounds_;   ///< [ball][query]. NaN once the ball is scanned for the query.
    std::vector<NearestList> lists_;
    std::vector<float> bound_limits_;
    std::vector<float> score_limits_;
};

class ScanSearch final : public NeighbourSearch {
public:
    ScanSearch(const std::shared_ptr<const LabelledPoints>& source, std::shared_ptr<const Balls> balls,
               const Matrix& basis, const Control& control)
        : scanned_{source, std::move(balls), DistanceTerms(source->points, basis)} {
        scanned_.panels = pack_panels(source->points, *scanned_.balls, scanned_.terms, control);
    }

    std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& control) const override {
        return std::make_unique<ScanSearch>(scanned_.source, scanned_.balls, basis, control);
    }

    /// Smaller in many dimensions, where each query holds a large matrix.
    Index block_size() const override {
        const Index dimensions = scanned_.source->points.cols();
        if (dimensions > 128) return 48;
        return dimensions > 32 ? 96 : 288;
    }

private:
    void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                      const Control& control) const override {
        BlockScan(scanned_, request, begin, end, result).run(control);
    }

    ScannedPoints scanned_;
};

}  // namespace

std::unique_ptr<NeighbourSearch> make_scan_search(const std::shared_ptr<const LabelledPoints>& points,
                                                  const Control& control) {
    return std::make_unique<ScanSearch>(points, std::make_shared<Balls>(cut_into_balls(*points, control)),
                                        Matrix(), control);
}

}  // namespace plml
