#include "core/scene/map_outlines.h"

#include <algorithm>

namespace plml {

namespace {

constexpr double tolerance_in_samples = 0.2;

Matrix places_of_line(const Scene& scene, const Matrix& line, int step) {
    const MapGeometry& map = *scene.map;
    Matrix pixels = (simplified(line, tolerance_in_samples / step).array() * step + 0.5) / scene.pixel_ratio;
    // An SVG file ignores clipping.
    pixels.col(0) = pixels.col(0).cwiseMax(0).cwiseMin(map.width());
    pixels.col(1) = pixels.col(1).cwiseMax(0).cwiseMin(map.height());
    return map.places_at(pixels);
}

/// Light enough that a region of two samples' width survives.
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

}  // namespace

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

GridValues indicator(const RegionGrid& regions, int label) {
    GridValues values(regions.rows(), regions.columns());
    std::ranges::transform(regions.labels(), values.data(),
                           [label](int here) { return here == label ? 1.F : 0.F; });
    return values;
}

std::vector<int> labels_in(const RegionGrid& regions) {
    std::vector<bool> present(gap_label + 1);
    for (const int label : regions.labels()) present[label] = true;
    present[gap_label] = false;
    return rows_where(present, true);
}

void draw_border_lines(const Scene& scene, const RegionGrid& regions, const Stroke& stroke,
                       Drawing& drawing) {
    std::vector<int> labels = labels_in(regions);
    // Every border of the last class is also one of another.
    if (!scene.projection->has_gaps() && !labels.empty()) labels.pop_back();
    for (const int label : labels)
        draw_contours(scene, blurred(indicator(regions, label)), regions.step(), 0.5, stroke, drawing);
}

}  // namespace plml
