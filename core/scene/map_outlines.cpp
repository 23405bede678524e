#include "core/scene/map_outlines.h"

#include "core/data/dataset.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace plml {

namespace {

class RingTracer {
public:
    RingTracer(const GridValues& values, float level)
        : values_(values), level_(level), crossed_(values.size()) {}

    std::vector<Matrix> rings() {
        std::vector<Matrix> found;
        for (int y = 0; y < values_.rows(); ++y) {
            bool was_inside = false;
            for (int x = 0; x < values_.cols(); ++x) {
                const bool is_inside = values_(y, x) > level_;
                if (is_inside && !was_inside && !crossed_[y * values_.cols() + x])
                    found.push_back(trace({x, y}));
                was_inside = is_inside;
            }
        }
        return found;
    }

private:
    using Sample = Eigen::Array2i;

    bool in_grid(const Sample& at) const {
        return (at >= 0).all() && at.x() < values_.cols() && at.y() < values_.rows();
    }
    bool inside(const Sample& at) const { return in_grid(at) && values_(at.y(), at.x()) > level_; }

    /// Walks from edge to edge, each of which leads `out` from a sample that is inside.
    Matrix trace(const Sample& start) {
        const Sample west(-1, 0);
        std::vector<double> coordinates;
        Sample at = start;
        Sample out = west;
        for (bool closed = false; !closed;) {
            closed = !coordinates.empty() && (at == start).all() && (out == west).all();
            if ((out == west).all()) crossed_[at.y() * values_.cols() + at.x()] = true;
            const float here = values_(at.y(), at.x());
            const Sample beyond = at + out;
            const double share =
                in_grid(beyond) ? (here - level_) / (here - values_(beyond.y(), beyond.x())) : 0.5;
            coordinates.insert(coordinates.end(), {at.x() + share * out.x(), at.y() + share * out.y()});
            const Sample along(-out.y(), out.x());
            if (!inside(at + along)) {
                out = along;
            } else if (!inside(beyond + along)) {
                at += along;
            } else {
                at = beyond + along;
                out = -along;
            }
        }
        return Matrix::Map(coordinates.data(), std::ssize(coordinates) / 2, 2);
    }

    const GridValues& values_;
    float level_;
    /// Whether a ring has passed the edge to the west of each sample.
    std::vector<bool> crossed_;
};

double distance_to_segment(const Eigen::Vector2d& point, const Eigen::Vector2d& from,
                           const Eigen::Vector2d& to) {
    const Eigen::Vector2d along = to - from;
    const double share =
        std::clamp((point - from).dot(along) / std::max(along.squaredNorm(), 1e-300), 0.0, 1.0);
    return (point - from - share * along).norm();
}

constexpr double tolerance_in_samples = 0.2;

Matrix places_of_line(const Scene& scene, const Matrix& line, int step) {
    const MapGeometry& map = *scene.map;
    Matrix pixels = (simplified(line, tolerance_in_samples / step).array() * step + 0.5) / scene.pixel_ratio;
    // An SVG file ignores clipping.
    pixels.col(0) = pixels.col(0).cwiseMax(0).cwiseMin(map.width());
    pixels.col(1) = pixels.col(1).cwiseMax(0).cwiseMin(map.height());
    return map.places_at(pixels);
}

}  // namespace

GridValues blurred(GridValues values) {
    const Index rows = values.rows() - 2;
    const Index columns = values.cols() - 2;
    if (rows < 1 || columns < 1) return values;
    values.middleRows(1, rows) =
        ((values.topRows(rows) + values.middleRows(1, rows) + values.bottomRows(rows)) / 3).eval();
    values.middleCols(1, columns) =
        ((values.leftCols(columns) + values.middleCols(1, columns) + values.rightCols(columns)) / 3).eval();
    return values;
}

std::vector<Matrix> contour_rings(const GridValues& values, float level) {
    return RingTracer(values, level).rings();
}

std::vector<Matrix> runs_where(const Matrix& line, const std::function<bool(Index)>& keep) {
    std::vector<Matrix> runs;
    for (Index begin = 0, end = 0; begin < line.rows(); begin = ++end) {
        while (end < line.rows() && keep(end)) ++end;
        if (end - begin > 1) runs.emplace_back(line.middleRows(begin, end - begin));
    }
    return runs;
}

Matrix simplified(const Matrix& line, double tolerance) {
    const auto point = [&](int i) { return Eigen::Vector2d(line(i, 0), line(i, 1)); };
    Rows kept{0};
    for (Rows ends{static_cast<int>(line.rows()) - 1}; !ends.empty();) {
        int farthest = -1;
        double greatest = tolerance;
        for (int i = kept.back() + 1; i < ends.back(); ++i) {
            const double distance = distance_to_segment(point(i), point(kept.back()), point(ends.back()));
            if (distance <= greatest) continue;
            greatest = distance;
            farthest = i;
        }
        if (farthest >= 0) {
            ends.push_back(farthest);
        } else {
            kept.push_back(ends.back());
            ends.pop_back();
        }
    }
    return gather_rows(line, kept);
}

void draw_contours(const Scene& scene, const GridValues& values, int step, double level, const Stroke& stroke,
                   Drawing& drawing) {
    const double right =
        std::min(static_cast<double>(values.cols() - 1), scene.map->width() * scene.pixel_ratio / step + 1);
    const double bottom =
        std::min(static_cast<double>(values.rows() - 1), scene.map->height() * scene.pixel_ratio / step + 1);
    for (const Matrix& ring : contour_rings(values, static_cast<float>(level))) {
        const auto is_within = [&](Index i) {
            return ring(i, 0) >= 0 && ring(i, 1) >= 0 && ring(i, 0) <= right && ring(i, 1) <= bottom;
        };
        for (const Matrix& run : runs_where(ring, is_within))
            drawing.lines.push_back({places_of_line(scene, run, step), stroke, Level::links});
    }
}

std::vector<Matrix> area_rings(const Scene& scene, const GridValues& inside, int step) {
    std::vector<Matrix> rings = contour_rings(blurred(inside), 0.5F);
    for (Matrix& ring : rings) ring = places_of_line(scene, ring, step);
    return rings;
}

}  // namespace plml
