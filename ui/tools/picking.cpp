#include "ui/tools/picking.h"

#include "core/base/text.h"
#include "ui/style/look.h"
#include "ui/style/texts.h"

#include <QStringList>

namespace plml {
namespace {

constexpr double reach_in_pixels = 9;

class NearestMark {
public:
    explicit NearestMark(QPointF at) : at_(at) {}

    /// True if this is the best so far. Among marks right under the pointer, the nearest to the eye wins.
    bool offer(const Matrix& pixels, Index row, double head_start) {
        const double distance = std::hypot(pixels(row, 0) - at_.x(), pixels(row, 1) - at_.y());
        const std::pair rank(pixels.cols() > 2 ? std::max(distance - head_start, 2.0) : distance - head_start,
                             pixels.cols() > 2 ? pixels(row, 2) : 0);
        if (!(distance <= reach_in_pixels) || !(rank < best_)) return false;
        best_ = rank;
        return true;
    }

private:
    QPointF at_;
    std::pair<double, double> best_{reach_in_pixels + 1, 0};
};

}  // namespace

Pick pick_at(QPointF at, const SceneInput& input, const Projection& projection,
             const std::function<Matrix(const Matrix&)>& to_pixels) {
    Pick pick;
    NearestMark nearest(at);
    const Matrix points = to_pixels(places_of(projection, *input.placed));
    for (const PointMark& mark : point_marks(input)) {
        if (nearest.offer(points, mark.row, 0)) pick = {.row = mark.row};
    }
    if (!shows_anchors(input)) return pick;
    // Anchors are larger than points, and drawn over them.
    const Matrix anchors = to_pixels(projection.anchor_places(input.fit->model().anchors));
    for (Index l = 0; l < anchors.rows(); ++l) {
        if (nearest.offer(anchors, l, 3)) pick = {.anchor = l};
    }
    return pick;
}

void apply_pick(const Pick& pick, const PlacedRows& placed, Qt::KeyboardModifiers modifiers,
                Document& document) {
    const bool extend = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (pick.anchor) {
        document.change_view(&ViewState::click_anchor, static_cast<int>(*pick.anchor));
    } else if (pick.row) {
        document.change_view(&ViewState::click_row, placed.ids[*pick.row], extend);
    } else {
        document.change_view(&ViewState::click_nothing, extend);
    }
}

QString describe(const PlacedRows& placed, const Fit* fit, const Pick& pick) {
    if (pick.anchor)
        return QString("Anchor %1\nClick to see how far its weight reaches.").arg(*pick.anchor + 1);
    if (!pick.row) return {};
    const Index row = *pick.row;
    QStringList lines{row_title(placed.ids[row]) + ": " +
                      to_qt(printable(placed.schema.classes[placed.labels[row]]))};
    if (row >= placed.training_rows && fit && !fit->predicted.empty()) {
        lines << "Held out, classified as " +
                     to_qt(printable(placed.schema.classes[fit->predicted[row - placed.training_rows]]));
    }
    const Matrix values = placed.space.to_data(placed.points.row(row));
    constexpr Index most_values = 8;
    for (Index j = 0; placed.space.keeps_columns() && j < std::min(values.cols(), most_values); ++j) {
        lines << to_qt(placed.schema.features[j].name()) + " = " + QString::number(values(0, j), 'g', 6);
    }
    return lines.join('\n');
}

}  // namespace plml
