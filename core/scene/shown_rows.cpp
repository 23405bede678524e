#include "core/scene/shown_rows.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace plml {

namespace {

/// Points too many to draw one by one. A cell of two pixels takes the mean colour of its points, so that the
/// order of drawing hides no class, and is the more opaque the more it holds.
class Density {
public:
    explicit Density(const Scene& scene) {
        const int step = static_cast<int>(std::ceil(2 * scene.pixel_ratio));
        const auto cells = [&](double logical) {
            return static_cast<int>(logical * scene.pixel_ratio) / step + 3;
        };
        frame_ = {cells(scene.map->width()), cells(scene.map->height()), step};
        to_cells_ = Eigen::Scaling(scene.pixel_ratio / step) * scene.map->to_pixels();
        sums_.assign(Index{frame_.width} * frame_.height, Eigen::Array4f::Zero());
    }

    void add(const Point3& place, const Rgb& colour, float weight) {
        const Eigen::Array2d at = (to_cells_ * Eigen::Vector2d(place[0], place[1]))
                                      .array()
                                      .max(0)
                                      .min(Eigen::Array2d(frame_.width - 2, frame_.height - 2));
        const Eigen::Array2i corner = at.cast<int>();
        const Eigen::Array2f share = (at - corner.cast<double>()).cast<float>();
        // Shared among four cells, or values on a grid would draw stripes.
        for (const int down : {0, 1}) {
            for (const int right : {0, 1}) {
                const float part =
                    (down == 1 ? share.y() : 1 - share.y()) * (right == 1 ? share.x() : 1 - share.x());
                sums_[Index{corner.y() + down} * frame_.width + corner.x() + right] +=
                    weight * part * Eigen::Array4f(colour.red, colour.green, colour.blue, 1);
            }
        }
    }

    Raster raster() const {
        std::vector<float> counts{2};
        for (const Eigen::Array4f& sum : sums_) {
            if (sum[3] > 0) counts.push_back(sum[3]);
        }
        const auto crowded = counts.begin() + std::ssize(counts) * 98 / 100;
        std::ranges::nth_element(counts, crowded);
        const float full = std::log1p(std::max(*crowded, 2.F));
        Raster raster = frame_;
        for (const Eigen::Array4f& sum : sums_) {
            // A lone point must still show.
            const float opacity =
                std::min(1.F, 0.45F * std::min(1.F, 2 * sum[3]) + 0.55F * std::log1p(sum[3]) / full);
            const Eigen::Array4f mean = (sum / std::max(sum[3], 1e-9F)).min(1);
            raster.pixels.push_back(Rgb{mean[0], mean[1], mean[2]}.packed(opacity));
        }
        return raster;
    }

private:
    Eigen::Affine2d to_cells_;
    Raster frame_;
    /// Red, green, blue and the count.
    std::vector<Eigen::Array4f> sums_;
};

constexpr Index crowd = 20'000;

std::optional<MarkKind> mark_kind(const SceneInput& input, Index row) {
    const LayerSet& layers = input.view.layers;
    const auto is_right = [&](const std::shared_ptr<const Fit>& fit) -> std::optional<bool> {
        const std::optional<int> answer = fit ? fit->answer_for(row) : std::nullopt;
        return answer ? std::optional(answer == input.placed->labels[row]) : std::nullopt;
    };
    const std::optional<bool> right = is_right(input.fit);
    const std::optional<bool> was_right = is_right(input.baseline);
    if (layers.has(Layer::changes) && right && was_right && *right != *was_right)
        return *right ? MarkKind::fixed : MarkKind::broken;
    if (layers.has(Layer::errors) && right == false) return MarkKind::error;
    if (row < input.placed->training_rows)
        return layers.has(Layer::points) ? std::optional(MarkKind::training) : std::nullopt;
    return layers.has(Layer::held_out) ? std::optional(MarkKind::held_out) : std::nullopt;
}

/// Points shrink as they get more crowded, between a dot and the size at which shapes are easy to tell.
double radius_on_map(double pixels_for_each_point) {
    constexpr double scale = 0.8;
    return std::clamp(scale * std::pow(pixels_for_each_point, 0.25), 1.0, 4.2);
}

/// How many pixels there are for each point, around each of these, which lie on the map.
std::vector<double> room_around(const Matrix& pixels, const MapGeometry& map) {
    const double cell = std::max(4.0, std::sqrt(map.width() * map.height()) / 16);
    Eigen::ArrayXXd counts = Eigen::ArrayXXd::Zero(static_cast<Index>(map.width() / cell) + 2,
                                                   static_cast<Index>(map.height() / cell) + 2);
    // Each is shared among four cells, or their edges would show.
    const auto around = [&](Index i) {
        const Eigen::Array2d at = (pixels.row(i).transpose().array() / cell)
                                      .max(0)
                                      .min(Eigen::Array2d(map.width(), map.height()) / cell);
        const Eigen::Array2d share = at - at.floor();
        const Eigen::Array22d shares =
            Eigen::Vector2d(1 - share.x(), share.x()) * Eigen::RowVector2d(1 - share.y(), share.y());
        return std::pair(counts.block<2, 2>(static_cast<Index>(at.x()), static_cast<Index>(at.y())), shares);
    };
    for (Index i = 0; i < pixels.rows(); ++i) {
        auto [cells, shares] = around(i);
        cells += shares;
    }
    std::vector<double> room(pixels.rows());
    for (Index i = 0; i < pixels.rows(); ++i) {
        const auto [cells, shares] = around(i);
        room[i] = cell * cell / (cells * shares).sum();
    }
    return room;
}

double radius_in_volume(std::size_t points) {
    constexpr double radius_of_one = 17;
    constexpr double shrinking_power = 0.27;
    return std::clamp(radius_of_one / std::pow(static_cast<double>(points) + 1, shrinking_power), 1.3, 4.4);
}

/// The groups of places that steps of at most `step` connect, largest first.
std::vector<Rows> connected_groups(const Matrix& places, double step) {
    std::vector<Rows> groups;
    std::vector<bool> seen(places.rows());
    for (int first = 0; first < places.rows(); ++first) {
        if (seen[first]) continue;
        seen[first] = true;
        Rows& group = groups.emplace_back(Rows{first});
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (int other = first + 1; other < places.rows(); ++other) {
                if (seen[other] || (places.row(other) - places.row(group[next])).squaredNorm() > step * step)
                    continue;
                seen[other] = true;
                group.push_back(other);
            }
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &Rows::size);
    return groups;
}

/// A place of its own, since the mean of a crescent is off it.
Point3 middle_of(const Matrix& places) {
    Index nearest = 0;
    (places.rowwise() - Vector(places.colwise().mean())).rowwise().squaredNorm().minCoeff(&nearest);
    return place_in(places, nearest);
}

}  // namespace

std::vector<PointMark> point_marks(const SceneInput& input) {
    const PlacedRows& placed = *input.placed;
    const Index size = placed.size();
    // Steps of the golden ratio visit the rows in an order that is even at every scale.
    Index stride = static_cast<Index>(0.618 * static_cast<double>(size)) + 1;
    while (std::gcd(stride, size) > 1 && size > 0) ++stride;
    std::vector<PointMark> marks;
    for (Index visited = 0, row = 0; visited < size; ++visited, row = (row + stride) % size) {
        const std::optional<MarkKind> kind = mark_kind(input, row);
        if (kind && !input.view.hides_class(placed.labels[row]) &&
            !std::ranges::binary_search(input.view.hidden_rows, placed.ids[row]))
            marks.push_back({row, *kind});
    }
    return marks;
}

std::vector<PointMark> pictured_rows(const SceneInput& input, const MapGeometry& map) {
    if (!shows_pictures(input, map)) return {};
    constexpr double room = thumbnail_pixels + 6;
    const Matrix pixels = map.pixels_of_places(places_of(map.projection(), *input.placed));
    const Matrix anchors =
        shows_anchors(input)
            ? map.pixels_of_places(map.projection().anchor_places(input.fit->model().anchors))
            : Matrix(0, 2);
    std::vector<Eigen::RowVector2d> taken(anchors.rowwise().begin(), anchors.rowwise().end());
    std::vector<PointMark> marks = point_marks(input);
    std::ranges::stable_partition(marks, &PointMark::is_flagged);
    std::vector<PointMark> chosen;
    for (const PointMark& mark : marks) {
        const Eigen::RowVector2d at = pixels.row(mark.row);
        const bool inside = at[0] >= 0 && at[0] <= map.width() && at[1] >= 0 && at[1] <= map.height();
        const auto is_near = [&](const auto& other) {
            return std::abs(other[0] - at[0]) < room && std::abs(other[1] - at[1]) < room;
        };
        if (!inside || std::ranges::any_of(taken, is_near)) continue;
        taken.push_back(at);
        chosen.push_back(mark);
    }
    return chosen;
}

ShownRows::ShownRows(const Scene& scene, const Control& control) : scene_(scene) {
    if (scene.is_3d()) {
        choose_for_volume();
    } else {
        choose_for_map();
    }
    Rows chosen(rows_.size());
    std::ranges::transform(rows_, chosen.begin(), &Row::row);
    colours_ = colour_rows(scene, chosen, control);
    merge_crowd();
    radius_ *= std::exp2(2 * scene.input.view.point_size - 1);
    const double few_flagged = scene.map ? scene.map->width() * scene.map->height() / 1500 : 300;
    const Index flagged = std::ranges::count_if(rows_, &Row::is_flagged);
    flagged_radius_ = scene.projection->has_gaps() && static_cast<double>(flagged) <= few_flagged
                          ? std::max(radius_, legend_point_radius)
                          : radius_;
}

void ShownRows::merge_crowd() {
    const auto count_on = [](Index sum, const Row& row) { return sum + row.count; };
    if (!scene_.map || std::accumulate(rows_.begin(), rows_.end(), Index{0}, count_on) <= crowd) return;
    // The rows come in a mixed order, so the first flagged ones are a fair sample.
    auto room_for_flagged = static_cast<Index>(scene_.map->width() * scene_.map->height() / 1200);
    Density density(scene_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        const bool flagged = row.is_flagged();
        const bool may_merge = !row.pictured && !row.far;
        row.in_crowd = may_merge && (!flagged || room_for_flagged <= 0);
        if (may_merge && flagged) --room_for_flagged;
        samples_flagged_ = samples_flagged_ || (flagged && row.in_crowd);
        if (row.in_crowd)
            density.add(row.at, colours_.colours[i], row.opacity * static_cast<float>(row.count));
    }
    density_ = density.raster();
}

void ShownRows::choose_for_map() {
    const PlacedRows& placed = *scene_.input.placed;
    const MapGeometry& map = *scene_.map;
    const Matrix places = places_of(*scene_.projection, placed);
    const Matrix pixels = map.pixels_of_places(places);
    const Vector opacities = scene_.projection->row_opacities(placed.points, placed.labels, placed.ids);
    // In a crowd, the rows of one class in a cell of 2 × 2 pixels go on as one.
    constexpr Index slots = 2;
    const auto cells_across = static_cast<Index>(map.width() / 2) + 1;
    std::vector<int> latest_in_slot(
        placed.size() > crowd ? slots * cells_across * static_cast<Index>(map.height() / 2 + 1) : 0, -1);
    std::set<Index> pictured;
    for (const PointMark& mark : pictured_rows(scene_.input, map)) pictured.insert(mark.row);
    for (const PointMark& mark : point_marks(scene_.input)) {
        const Index row = mark.row;
        const double x = pixels(row, 0);
        const double y = pixels(row, 1);
        const bool inside = x >= 0 && x <= map.width() && y >= 0 && y <= map.height();
        if (!inside) {
            add_far_row({mark, place_in(places, row), 1});
            continue;
        }

        if (!latest_in_slot.empty() && !mark.is_flagged() && !pictured.contains(row)) {
            const Index cell = static_cast<Index>(y / 2) * cells_across + static_cast<Index>(x / 2);
            int& latest = latest_in_slot[slots * cell + placed.labels[row] % slots];
            if (latest >= 0 && placed.labels[rows_[latest].row] == placed.labels[row]) {
                ++rows_[latest].count;
                continue;
            }
            latest = static_cast<int>(rows_.size());
        }
        rows_.push_back(
            {mark, place_in(places, row), static_cast<float>(opacities[row]), pictured.contains(row)});
    }
    // Faint points go under the others.
    std::ranges::stable_partition(rows_, [](const Row& row) { return row.opacity <= 0.6F; });
    // Where paleness tells the distance from a slice, it must tell nothing else.
    suit_crowding(pixels, (opacities.array() >= 1).all());
}

void ShownRows::suit_crowding(const Matrix& pixels, bool may_fade) {
    constexpr double most_covered = 0.22;
    constexpr double faintest = 0.35;
    Rows shown(rows_.size());
    std::ranges::transform(rows_, shown.begin(), &Row::row);
    std::vector<double> room = room_around(gather_rows(pixels, shown), *scene_.map);
    std::vector<double> ranked = room;
    radius_ = radius_on_map(room.empty() ? HUGE_VAL : upper_median(ranked));
    for (std::size_t i = 0; may_fade && i < room.size(); ++i) {
        const double covered = std::numbers::pi * radius_ * radius_ / room[i];
        rows_[i].thinning = std::clamp(most_covered / covered, faintest, 1.0);
    }
}

void ShownRows::choose_for_volume() {
    // The marks come in a mixed order, so the first ones are a fair sample. More would only hide each other.
    constexpr std::size_t most_points = 60'000;
    const SceneInput& input = scene_.input;
    std::vector<PointMark> marks = point_marks(input);
    marks.resize(std::min(marks.size(), most_points));
    Rows chosen(marks.size());
    std::ranges::transform(marks, chosen.begin(), &PointMark::row);
    const Matrix points = gather_rows(input.placed->points, chosen);
    const std::vector<int> labels = gather(input.placed->labels, chosen);
    const std::vector<int> ids = gather(input.placed->ids, chosen);
    const Matrix places = scene_.projection->row_places(points, labels, ids);
    const Vector opacities = scene_.projection->row_opacities(points, labels, ids);
    for (Index i = 0; i < points.rows(); ++i) {
        const Row row{marks[i], place_in(places, i), static_cast<float>(opacities[i])};
        scene_.projection->leaves_out(row.at) ? add_far_row(row) : rows_.push_back(row);
    }
    radius_ = radius_in_volume(rows_.size());
}

void ShownRows::add_far_row(Row row) {
    if (!scene_.projection->leaves_out(row.at)) return;
    const std::vector<Interval> box = scene_.visible();
    for (std::size_t a = 0; a < box.size(); ++a) {
        constexpr double inset_pixels = 14;
        const double inset = scene_.map ? inset_pixels * box[a].length() /
                                              (a == 0 ? scene_.map->width() : scene_.map->height())
                                        : 0;
        row.at.at(a) = std::max(box[a].low + inset, std::min(row.at.at(a), box[a].high - inset));
    }
    row.opacity = 1;
    row.far = true;
    rows_.push_back(row);
}

void ShownRows::mark_far_rows(MarkKind kind, Drawing& drawing) const {
    const Palette& palette = scene_.input.palette;
    const Symbol ring{Shape::circle, palette.ink(), 9, Finish::open, 1.3, Dash::dotted};
    std::vector<std::string> names;
    for (const Row& mark : rows_) {
        if (!mark.far) continue;
        names.push_back(row_name(scene_.input.placed->ids[mark.row]));
        if (mark.kind == kind) drawing.markers.push_back({mark.at, ring, Level::flagged_points});
    }
    if (names.empty()) return;
    const std::string who = names.size() == 1 ? names.front() : counted(std::ssize(names), "row");
    drawing.legend.push_back(note_entry(who + ", far beyond the edge", {ring}));
}

Symbol ShownRows::legend_symbol(int label, Finish finish) const {
    const Palette& palette = scene_.input.palette;
    return {shape_of_class(label), colours_.legend.empty() ? palette.of_class(label) : palette.muted(),
            legend_point_radius, finish};
}

void ShownRows::draw(MarkKind kind, Finish finish, Level level, const std::vector<Symbol>& badges,
                     Drawing& drawing) const {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& mark = rows_[i];
        if (mark.kind != kind || mark.pictured || mark.in_crowd) continue;
        const Shape shape = shape_of_class(scene_.input.placed->labels[mark.row]);
        const double thinning =
            badges.empty() ? adjusted_opacity(mark.thinning, scene_.input.view.point_opacity) : 1;
        drawing.markers.push_back({mark.at,
                                   {shape, colours_.colours[i], badges.empty() ? radius_ : flagged_radius_,
                                    mark.row < scene_.input.placed->training_rows ? Finish::shaded : finish},
                                   level,
                                   mark.opacity * static_cast<float>(thinning)});
        for (const Symbol& badge : badges) drawing.markers.push_back({mark.at, badge, level, mark.opacity});
    }
    if (!density_.pixels.empty()) {
        drawing.density = density_;
        drawing.legend.push_back(note_entry("Drawn as density, in mixed colours where classes mix."));
        if (samples_flagged_) drawing.legend.push_back(note_entry("Only some errors are marked."));
    }
    mark_far_rows(kind, drawing);
    draw_pictures(kind, badges, drawing);
    add_class_entries(
        scene_.input, [this](int label) { return legend_symbol(label, Finish::shaded); }, drawing);
    if (const Index hidden = std::ssize(scene_.input.view.hidden_rows); hidden > 0)
        drawing.legend.push_back(note_entry(counted(hidden, "row") + " hidden"));
    drawing.legend.insert(drawing.legend.end(), colours_.legend.begin(), colours_.legend.end());
}

/// A badge would cover the picture, so the frame takes its colour.
void ShownRows::draw_pictures(MarkKind kind, const std::vector<Symbol>& badges, Drawing& drawing) const {
    const SceneInput& input = scene_.input;
    if (!input.view.image || std::ranges::none_of(rows_, &Row::pictured)) return;
    drawing.legend.push_back(note_entry("Pictures are of some rows, errors first."));
    const RowPictures pictures(*input.placed->training_table, *input.view.image);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& mark = rows_[i];
        if (mark.kind != kind || !mark.pictured) continue;
        const Rgb& colour = colours_.colours[i];
        const Stroke frame =
            badges.empty()
                ? Stroke{.colour = colour, .dash = kind == MarkKind::held_out ? Dash::dashed : Dash::solid}
                : Stroke{badges.front().colour, 3};
        drawing.thumbnails.push_back(
            thumbnail_of(pictures, input.placed->values(mark.row), mark.at, frame, colour, input.palette));
    }
}

LegendEntry ShownRows::entry(std::string text, const std::vector<Symbol>& badges) const {
    LegendEntry entry{
        std::move(text),
        {legend_symbol(0, scene_.input.placed->scored_rows() > 0 ? Finish::hollow : Finish::shaded)}};
    entry.swatches.insert(entry.swatches.end(), badges.begin(), badges.end());
    if (!badges.empty() && std::ranges::any_of(rows_, &Row::pictured))
        entry.swatches.emplace_back(Symbol{Shape::square, badges.front().colour, 8, Finish::open, 2});
    return entry;
}

void add_class_entries(const SceneInput& input, const std::function<Swatch(int)>& swatch, Drawing& drawing) {
    constexpr int most_classes = 30;
    const std::vector<std::string>& names = input.placed->schema.classes;
    const int count = static_cast<int>(names.size());
    for (int label = 0; label < std::min(count, most_classes); ++label) {
        drawing.legend.push_back(
            {printable(names[label]), {swatch(label)}, label, input.view.hides_class(label)});
    }
    if (count > most_classes)
        drawing.legend.push_back(
            {.text = fmt::format("and {} more classes", count - most_classes), .rank = -1});
}

std::vector<Label> island_names(const Scene& scene) {
    constexpr int sampled_rows = 200;
    constexpr double least_share = 0.2;
    const SceneInput& input = scene.input;
    const PlacedRows& placed = *input.placed;
    const Matrix places = places_of(*scene.projection, placed);
    const double step = 0.04 * (places.colwise().maxCoeff() - places.colwise().minCoeff()).norm();
    std::vector<Rows> by_class(placed.schema.classes.size());
    for (int row = 0; row < placed.training_rows; ++row) by_class[placed.labels[row]].push_back(row);

    // By their share of their class.
    std::multimap<double, Label, std::greater<>> islands;
    for (int label = 0; label < std::ssize(by_class); ++label) {
        const Rows& rows = by_class[label];
        if (rows.empty() || input.view.hides_class(label)) continue;
        const Matrix sample = some_rows(gather_rows(places, rows), sampled_rows);
        const std::vector<Rows> groups = connected_groups(sample, step);
        const std::string& name = placed.schema.classes[label];
        for (const Rows& group : groups) {
            const double share = static_cast<double>(group.size()) / static_cast<double>(sample.rows());
            if (share < least_share && &group != groups.data()) break;
            islands.emplace(share, Label{middle_of(gather_rows(sample, group)), printable(name),
                                         input.palette.ink(), name.size() <= 2 ? 1.45 : 1.1});
        }
    }

    std::vector<Label> labels(islands.size());
    std::ranges::transform(islands, labels.begin(), [](const auto& island) { return island.second; });
    return labels;
}

}  // namespace plml
