#include "core/scene/row_colours.h"

#include "core/base/linear_algebra.h"
#include "core/base/text.h"
#include "core/data/columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

/// Rounded up to one digit.
double usual_peak(const Matrix& weights, int anchor) {
    Vector peaks = some_rows(weights, 2000).rowwise().maxCoeff().transpose();
    std::ranges::sort(peaks);
    const double peak =
        std::max(0.01, anchor >= 0 ? weights.col(anchor).maxCoeff() : peaks[peaks.size() * 9 / 10]);
    const double digit = std::pow(10, std::floor(std::log10(peak)));
    return std::min(1.0, std::ceil(peak / digit) * digit);
}

LegendEntry dot_entry(std::string text, const Rgb& colour) {
    return {.text = std::move(text), .swatches = {Symbol{.colour = colour, .radius = legend_point_radius}}};
}

Rgb no_value(const Palette& palette) {
    return blend(palette.paper(), palette.muted(), 0.35F);
}

RowColours by_correctness(const SceneInput& input, const Rows& rows) {
    const Palette& palette = input.palette;
    RowColours result{.legend = {dot_entry("right", palette.right()), dot_entry("wrong", palette.wrong()),
                                 dot_entry("not scored", no_value(palette))}};
    for (const int row : rows) {
        const Rgb judged = input.is_misclassified(row) ? palette.wrong() : palette.right();
        result.colours.push_back(input.fit->answer_for(row) ? judged : no_value(palette));
    }
    return result;
}

RowColours by_weight(const SceneInput& input, const Rows& rows, const Control& control) {
    const Model& model = input.fit->model();
    // A training point has its weights already, and the others take a search.
    const std::vector<int> points = points_of_rows(*input.placed, *model.training_set);
    Rows others = rows;
    std::erase_if(others, [&](int row) { return points[row] >= 0; });
    const Matrix found = input.fit->classifier.weights_at(gather_rows(input.placed->points, others), control);
    const WeightColours colours(input);
    RowColours result{.legend = {colours.legend()}};
    for (Index other = 0; const int row : rows)
        result.colours.push_back(colours.of(points[row] >= 0 ? Vector(model.weights->row(points[row]))
                                                             : Vector(found.row(other++))));
    return result;
}

RowColours by_category(const SceneInput& input, const Rows& rows, const Column& column) {
    constexpr int most_listed = 12;
    const Palette& palette = input.palette;
    // After the classes' colours, which the regions still have.
    const auto colour_of = [&](int level) {
        return palette.of_class(static_cast<int>(input.placed->schema.classes.size()) + level);
    };
    RowColours result;
    for (const int row : rows) {
        const std::optional<int> level = column.level_in(input.placed->values(row));
        result.colours.push_back(level ? colour_of(*level) : no_value(palette));
    }
    const int levels = static_cast<int>(column.features.size());
    for (int level = 0; level < std::min(levels, most_listed); ++level)
        result.legend.push_back(dot_entry(
            printable(input.placed->schema.features[column.features[level]].name()), colour_of(level)));
    if (levels > most_listed)
        result.legend.push_back({fmt::format("and {} more values", levels - most_listed)});
    return result;
}

RowColours by_number(const SceneInput& input, const Rows& rows, const Column& column) {
    const PlacedRows& placed = *input.placed;
    const auto value_of = [&](Index row) { return placed.values(row)[column.features.front()]; };
    // Of all rows, so that panning changes no colour.
    std::vector<double> values;
    for (Index row = 0; row < placed.size(); ++row) {
        if (!std::isnan(value_of(row))) values.push_back(value_of(row));
    }
    if (values.empty()) return {std::vector(rows.size(), no_value(input.palette))};
    // A few outliers would leave all others in one colour.
    const Index last = std::ssize(values) - 1;
    const Interval whole{value_of_rank(values, 0), value_of_rank(values, last)};
    Interval range{value_of_rank(values, last / 50), value_of_rank(values, last - last / 50)};
    if (range.length() == 0) range = whole;
    ScaleSwatch scale{.low = fmt::format("{}{:.5g}", range.low > whole.low ? "≤ " : "", range.low),
                      .high = fmt::format("{}{:.5g}", range.high < whole.high ? "≥ " : "", range.high)};
    // Its steps are few enough that the painters can keep one sprite for each.
    scale.add_ramp([&](double share) { return input.palette.of_value(share); });
    const std::vector<Rgb>& ramp = scale.ramps.front();
    RowColours result;
    for (const int row : rows) {
        const double share =
            range.high > range.low ? std::clamp((value_of(row) - range.low) / range.length(), 0.0, 1.0) : 0;
        const bool missing = std::isnan(value_of(row)) || std::isnan(share);
        result.colours.push_back(missing ? no_value(input.palette)
                                         : ramp[std::lround(share * static_cast<double>(ramp.size() - 1))]);
    }
    result.legend.push_back({printable(column.name), {scale}});
    return result;
}

RowColours by_column(const SceneInput& input, const Rows& rows, const Column& column) {
    RowColours result =
        column.is_category ? by_category(input, rows, column) : by_number(input, rows, column);
    if (result.legend.empty() || std::ranges::count(result.colours, no_value(input.palette)) > 0)
        result.legend.push_back(dot_entry("missing", no_value(input.palette)));
    return result;
}

}  // namespace

std::vector<Rgb> anchor_colours(const Model& model, const Palette& palette) {
    const std::vector<Rgb> tints = palette.anchor_tints();
    Matrix likeness(std::ssize(tints), std::ssize(tints));
    for (Index a = 0; a < likeness.rows(); ++a) {
        for (Index b = 0; b < likeness.cols(); ++b)
            likeness(a, b) = std::exp(-colour_distance(tints[a], tints[b]) / 0.04);
    }
    // Two anchors border on each other where they are a point's two nearest. Nearness decides among the rest.
    const Index count = model.anchors.rows();
    const auto nearness_to = [&](const Vector& place) -> Vector {
        return (model.anchors.rowwise() - place).rowwise().squaredNorm().cwiseMax(1e-100).cwiseInverse();
    };
    Matrix borders(count, count);
    for (Index l = 0; l < count; ++l) {
        borders.row(l) = nearness_to(model.anchors.row(l)).cwiseAbs2();
        borders(l, l) = 0;
        borders.row(l) /= std::max(borders.row(l).maxCoeff(), 1e-300);
    }
    const Matrix points = some_rows(model.training_set->points(), 1000);
    for (const auto& point : points.rowwise()) {
        const std::vector<int> two = largest_entries(nearness_to(point), 2);
        borders(two.front(), two.back()) = borders(two.back(), two.front()) = 10;
    }
    borders.diagonal().setZero();
    std::vector<int> chosen(count);
    Matrix clashes = Matrix::Zero(count, likeness.cols());
    for (int pass = 0; pass < 3; ++pass) {
        for (Index l = 0; l < count; ++l) {
            if (pass > 0) clashes -= borders.col(l) * likeness.row(chosen[l]);
            clashes.row(l).minCoeff(&chosen[l]);
            clashes += borders.col(l) * likeness.row(chosen[l]);
        }
    }
    return gather(tints, chosen);
}

WeightColours::WeightColours(const SceneInput& input)
    : paper_(input.palette.paper()), anchor_(input.view.anchor) {
    // A scale that followed the weights would hide how they change.
    const Fit& scaled_by = input.ghost_for(Layer::weights) ? *input.ghost : *input.fit;
    if (scaled_by.training->stage > Stage::weights && anchor_ < scaled_by.model().anchors.rows())
        full_ = usual_peak(*scaled_by.model().weights, anchor_);
    constexpr int steps = 128;
    if (anchor_ < 0) colours_ = anchor_colours(input.fit->model(), input.palette);
    for (int i = 0; anchor_ >= 0 && i < steps; ++i)
        colours_.push_back(input.palette.of_weight(0.85 * i / (steps - 1.0)));
}

Rgb WeightColours::of(int anchor, double weight) const {
    const double share = std::clamp(weight / full_, 0.0, 1.0);
    if (anchor_ < 0) return blend(paper_, colours_[anchor], static_cast<float>(share));
    return colours_[std::lround(share * static_cast<double>(colours_.size() - 1))];
}

Rgb WeightColours::of(const Vector& weights) const {
    // Few enough steps that the painters can keep one sprite for each.
    const double step = full_ / 32;
    int anchor = anchor_;
    if (anchor < 0) weights.maxCoeff(&anchor);
    return of(anchor, std::round(weights[anchor] / step) * step);
}

LegendEntry WeightColours::legend() const {
    ScaleSwatch scale{.high = fmt::format("{:.2g}{}", full_, full_ < 1 ? "+" : "")};
    for (int anchor = 0; anchor < (anchor_ < 0 ? std::min<Index>(std::ssize(colours_), 3) : 1); ++anchor)
        scale.add_ramp([&](double share) { return of(anchor, share * full_); });
    return {anchor_ < 0 ? "weight of the strongest anchor" : fmt::format("weight of anchor {}", anchor_ + 1),
            {scale}};
}

RowColours colour_rows(const Scene& scene, const Rows& rows, const Control& control) {
    const SceneInput& input = scene.input;
    const Colouring& colouring = input.view.colouring;
    const bool shows_field = scene.is_3d() && input.view.layers.has(Layer::weights);
    if (input.fit && (shows_field || colouring.by == Colouring::By::weight))
        return by_weight(input, rows, control);
    if (input.fit && colouring.by == Colouring::By::correctness) return by_correctness(input, rows);
    if (colouring.by == Colouring::By::column) {
        const std::vector<Column> columns = columns_of(input.placed->schema);
        const auto column = std::ranges::find(columns, colouring.column, &Column::name);
        if (column != columns.end()) return by_column(input, rows, *column);
    }
    std::vector<Rgb> of_class(input.placed->schema.classes.size());
    for (int label = 0; label < std::ssize(of_class); ++label)
        of_class[label] = input.palette.of_class(label);
    return {gather(of_class, gather(input.placed->labels, rows))};
}

RowPictures::RowPictures(const Dataset& table, ImageShape shape) : shape_(shape) {
    if (table.size() == 0) return;
    const Matrix sample = sample_of_pixels(table);
    background_ = sample.minCoeff();
    foreground_ = std::max(sample.maxCoeff(), background_ + 1e-9);
    // Strokes leave much of a picture at one end of the scale. A photograph does not, and its low values are
    // dark.
    const double blank =
        (sample.array() <= background_ + 0.05 * (foreground_ - background_)).cast<double>().mean();
    if (blank < 0.25) std::swap(background_, foreground_);
}

Raster RowPictures::of(const Vector& values, const Rgb& ink, const Rgb& paper) const {
    constexpr Rgb missing = Rgb::of(0xff7ad9);
    Raster raster{shape_.width, shape_.height};
    for (const double value : values) {
        const double inked = std::clamp((value - background_) / (foreground_ - background_), 0.0, 1.0);
        raster.pixels.push_back(
            (std::isnan(inked) ? missing : blend(paper, ink, static_cast<float>(inked))).packed());
    }
    return raster;
}

Raster RowPictures::heat(const Vector& amounts, double largest, const Palette& palette) const {
    Raster raster{shape_.width, shape_.height};
    for (const double amount : amounts)
        raster.pixels.push_back(palette.of_weight(amount > 0 ? std::sqrt(amount / largest) : 0).packed());
    return raster;
}

bool shows_pictures(const SceneInput& input, const MapGeometry& map) {
    constexpr double least_zoom = 2;
    return input.view.image && !input.is_moving() && !input.view.three_d && map.zoom() >= least_zoom;
}

Thumbnail thumbnail_of(const RowPictures& pictures, const Vector& values, const Point3& at,
                       const Stroke& frame, const Rgb& colour, const Palette& palette) {
    return {at, pictures.of(values, blend(colour, palette.ink(), 0.7F), blend(palette.paper(), colour, 0.1F)),
            frame};
}

}  // namespace plml
