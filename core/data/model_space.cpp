#include "core/data/model_space.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/inlier_range.h"
#include "core/data/principal_components.h"
#include "core/data/random.h"

#include <fmt/format.h>

#include <map>

namespace plml {
namespace {

constexpr Index most_plain_levels = 50;
constexpr Index code_length = 6;
constexpr double largest_value = std::numeric_limits<double>::max();

Vector filled(const ModelSpace& space, const Vector& values) {
    return values.array().isNaN().select(space.fill, values);
}

Matrix scaled_rows(const ModelSpace& space, const Matrix& values, std::span<const int> rows) {
    Matrix scaled(std::ssize(rows), std::ssize(space.columns));
    Vector direction;
    for (Index i = 0; i < scaled.rows(); ++i) {
        if (space.cosine) direction = filled(space, values.row(rows[i])).stableNormalized();
        const double* cells = space.cosine ? direction.data() : row_data(values, rows[i]);
        for (Index j = 0; j < scaled.cols(); ++j) scaled(i, j) = space.scaled(cells[space.columns[j]], j);
    }
    return scaled;
}

void choose_columns(ModelSpace& space, const Schema& schema, const std::vector<FeatureSummary>& summaries,
                    Warnings& warnings) {
    space.fill.resize(std::ssize(summaries));
    for (int column = 0; column < std::ssize(summaries); ++column) {
        const FeatureSummary& summary = summaries[column];
        space.fill[column] = std::isnan(summary.mean) ? 0 : summary.mean;
        if (summary.low < summary.high) space.columns.push_back(column);
    }
    std::vector<std::string> constant;
    for (const Column& column : columns_of(schema)) {
        if (std::ranges::none_of(column.features,
                                 [&](int j) { return summaries[j].low < summaries[j].high; }))
            constant.push_back(column.name);
    }
    if (space.columns.empty()) {
        throw InputError(fmt::format(
            "Every feature ({}) is constant in the training rows, so there is nothing to learn from.",
            listed_in_quotes(constant)));
    }
    if (!constant.empty()) {
        warnings.emplace_back(fmt::format("Left out of the model, being constant in the training rows: {}.",
                                          listed_in_quotes(constant)));
    }
}

/// Limits the wild values, and makes the summaries those of the limited ones.
void limit_outliers(ModelSpace& space, const Dataset& data, const Rows& rows,
                    std::vector<FeatureSummary>& summaries, Warnings& warnings, const Control& control) {
    const std::vector<Interval> inliers = inlier_ranges(data.values, rows, summaries, control);
    Vector least = Vector::Constant(std::ssize(space.columns), -largest_value);
    Vector greatest = -least;
    std::vector<std::string> names;
    for (Index j = 0; j < least.size(); ++j) {
        const int column = space.columns[j];
        FeatureSummary& summary = summaries[column];
        const Interval& bulk = inliers[column];
        if (bulk.holds(summary.low) && bulk.holds(summary.high)) continue;
        if (summary.low < bulk.low) least[j] = bulk.low - bulk.length() / 2;
        if (summary.high > bulk.high) greatest[j] = bulk.high + bulk.length() / 2;
        Matrix limited = data.values.col(column);
        for (double& value : limited.reshaped()) value = std::clamp(value, least[j], greatest[j]);
        summary = summarise_features(limited, rows, control).front();
        space.fill[column] = summary.mean;
        names.push_back(data.schema.features[column].name());
    }
    if (names.empty()) return;
    space.least = least;
    space.greatest = greatest;
    warnings.emplace_back(
        fmt::format("In the model, the farthest values of {} count as just beyond the others, which they "
                    "would squeeze into a point.",
                    listed_in_quotes(names, 3)));
}

struct Moments {
    Vector deviations;
    Vector kurtoses;
};

/// Found relative to each column's range, so that no power overflows or vanishes.
Moments column_moments(ModelSpace space, const Matrix& values, const Rows& rows, const Vector& half_ranges,
                       const Control& control) {
    constexpr Index block = 1024;
    space.spread = half_ranges;
    Matrix squares(block_count(std::ssize(rows), block), half_ranges.size());
    Matrix fourth_powers(squares.rows(), squares.cols());
    parallel_blocks(std::ssize(rows), block, control, "Scaling", [&](Index begin, Index end) {
        const Matrix scaled = scaled_rows(space, values, std::span(rows).subspan(begin, end - begin));
        squares.row(begin / block) = scaled.colwise().squaredNorm();
        fourth_powers.row(begin / block) = scaled.cwiseAbs2().colwise().squaredNorm();
    });
    const Vector variances = squares.colwise().sum() / static_cast<double>(rows.size());
    return {variances.cwiseSqrt().cwiseProduct(half_ranges),
            fourth_powers.colwise().sum().cwiseQuotient(variances.cwiseAbs2()) /
                static_cast<double>(rows.size())};
}

/// Also puts the centres, the fills and `half_ranges` on the bent scales.
void bend_long_tails(ModelSpace& space, const Dataset& data, const Rows& rows, const Vector& kurtoses,
                     Vector& half_ranges, const Control& control) {
    // A normal distribution has 3, and an exponential one 9.
    constexpr double long_tailed = 8;
    std::vector<Bend> bends(space.columns.size());
    parallel_blocks(kurtoses.size(), 1, control, "Scaling", [&](Index j, Index /*end*/) {
        const int column = space.columns[j];
        if (kurtoses[j] <= long_tailed || data.schema.features[column].level) return;
        std::vector<double> values;
        for (const int row : rows) {
            const double value = data.values(row, column);
            if (!std::isnan(value))
                values.push_back(space.least.size() > 0 ? std::clamp(value, space.least[j], space.greatest[j])
                                                        : value);
        }
        const Bend bend = bends[j] = Bend::fitted_to(values);
        if (bend.is_straight()) return;
        space.centre[j] = 0;
        for (double& value : values)
            space.centre[j] += (value = bend.apply(value)) / static_cast<double>(values.size());
        space.fill[column] = bend.undo(space.centre[j]);
        half_ranges[j] = (std::ranges::max(values) - std::ranges::min(values)) / 2;
    });
    if (!std::ranges::all_of(bends, &Bend::is_straight)) space.bends = bends;
}

void require_workable_range(const std::string& name, const FeatureSummary& summary, Scaling scaling) {
    const double range = summary.high - summary.low;
    if (!std::isfinite(range) || range < 1e-290) {
        throw InputError(
            fmt::format("The range of {} is beyond double precision. Change its units.", in_quotes(name)));
    }
    if (scaling == Scaling::none &&
        (std::max(-summary.low, summary.high) > largest_coordinate || range < 1 / largest_coordinate)) {
        throw InputError(
            {fmt::format(
                 "The values of {} are too large or too small to use unscaled. Choose another scaling.",
                 in_quotes(name)),
             {"scale"}});
    }
}

/// Gives each category the variance of an average numeric column in all. With each of its values scaled
/// alone, a rare one would outweigh everything else.
void scale_categories(const Schema& schema, const Vector& deviations, ModelSpace& space) {
    std::map<std::string, double> variances;
    double numeric_variance = 0;
    double numeric_columns = 0;
    for (Index j = 0; j < deviations.size(); ++j) {
        const Feature& feature = schema.features[space.columns[j]];
        if (feature.level) {
            variances[feature.column] += deviations[j] * deviations[j];
        } else {
            numeric_variance += std::pow(deviations[j] / space.spread[j], 2);
            ++numeric_columns;
        }
    }
    const double wanted = numeric_columns > 0 ? std::max(numeric_variance / numeric_columns, 1e-60) : 1;
    for (Index j = 0; j < deviations.size(); ++j) {
        const Feature& feature = schema.features[space.columns[j]];
        if (feature.level) space.spread[j] = std::sqrt(variances[feature.column] / wanted);
    }
}

void require_few_dimensions(Index dimensions) {
    if (dimensions <= limits::model_dimensions) return;
    throw InputError(
        {fmt::format("The model would have {} dimensions, and the limit is {}. Reduce them by PCA.",
                     grouped(dimensions), limits::model_dimensions),
         {"pca"}});
}

/// The components that leave all features as they are, but give each value of a large category a random code.
/// Such codes lie about equally far apart, as the values did. Empty if there is no such category.
Matrix category_codes(const Schema& schema, const ModelSpace& space) {
    Random random(0, Stream::sampling);
    std::vector<Matrix> blocks;
    Index dimensions = 0;
    for (const Column& column : columns_of(schema)) {
        const auto kept = std::ranges::count_if(
            column.features, [&](int feature) { return std::ranges::binary_search(space.columns, feature); });
        Matrix& block =
            blocks.emplace_back(Matrix::Identity(kept > most_plain_levels ? code_length : kept, kept));
        dimensions += block.rows();
        if (block.rows() == kept) continue;
        for (double& entry : block.reshaped()) entry = random.normal();
        block.colwise().normalize();
        // Orthogonal rows give the way back to the data's units.
        block = product(whitening(product(block, block.transpose()) * code_length / kept, 1e-6), block);
    }
    if (dimensions == std::ssize(space.columns)) return {};
    require_few_dimensions(dimensions);
    Matrix codes = Matrix::Zero(dimensions, std::ssize(space.columns));
    for (Index row = 0, column = 0; const Matrix& block : blocks) {
        codes.block(row, column, block.rows(), block.cols()) = block;
        row += block.rows();
        column += block.cols();
    }
    return codes;
}

}  // namespace

Index coded_dimensions(const Schema& schema) {
    Index dimensions = 0;
    for (const Column& column : columns_of(schema))
        dimensions +=
            std::ssize(column.features) > most_plain_levels ? code_length : std::ssize(column.features);
    return dimensions;
}

Bend Bend::fitted_to(std::vector<double> values) {
    const auto [low, high] = std::ranges::minmax(values);
    if (std::ranges::all_of(values, [&](double value) { return value == low || value == high; })) return {};
    const double middle = upper_median(values);
    for (double& value : values) value = std::abs(value - middle);
    // Counts that are mostly 0 take their scale from those that are not.
    if (upper_median(values) == 0) std::erase(values, 0.0);
    const Bend bend{middle, 1.5 * upper_median(values)};
    return std::isfinite(bend.apply(high) - bend.apply(low)) ? bend : Bend();
}

ModelSpace ModelSpace::identity(Index features) {
    return {.fill = Vector::Zero(features),
            .columns = index_range(features),
            .centre = Vector::Zero(features),
            .spread = Vector::Ones(features)};
}

Matrix ModelSpace::to_model(const Matrix& values, const Rows& rows, const Control& control) const {
    Matrix points(std::ssize(rows), dimensions());
    const Matrix rotation = components.transpose();
    parallel_blocks(points.rows(), 512, control, "Scaling", [&](Index begin, Index end) {
        Matrix block = scaled_rows(*this, values, std::span(rows).subspan(begin, end - begin));
        if (rotation.size() > 0) block = product(block, rotation);
        block *= factor;
        if (unit_rows) {
            for (auto row : block.rowwise()) row.normalize();
        }
        points.middleRows(begin, end - begin) = block;
    });
    return points;
}

Matrix ModelSpace::to_scaled_columns(const Matrix& values) const {
    Matrix scaled = scaled_rows(*this, values, index_range(values.rows())) * factor;
    if (!unit_rows) return scaled;
    const Vector lengths =
        (components.size() > 0 ? product(scaled, components.transpose()) : scaled).rowwise().norm();
    return lengths.cwiseMax(1e-300).cwiseInverse().asDiagonal() * scaled;
}

Matrix ModelSpace::jacobian(const Vector& values) const {
    Matrix steps = Matrix::Zero(dimensions(), fill.size());
    for (Index j = 0; j < std::ssize(columns); ++j) {
        auto step = steps.col(columns[j]);
        if (components.size() > 0) {
            step = components.col(j);
        } else {
            step[j] = 1;
        }
        const double value = values[columns[j]];
        step *= factor / spread[j] * bend(j).slope_at(std::isnan(value) ? fill[columns[j]] : value);
    }
    if (!cosine) return steps;
    // A step along the row itself changes only its length.
    const Vector row = filled(*this, values);
    const Vector direction = row.stableNormalized();
    return (steps - steps * direction.transpose() * direction) / std::max(row.stableNorm(), 1e-300);
}

std::vector<std::string> ModelSpace::bent_columns(const Schema& schema) const {
    std::vector<std::string> names;
    for (std::size_t j = 0; j < bends.size(); ++j) {
        if (!bends[j].is_straight()) names.push_back(schema.features[columns[j]].column);
    }
    return names;
}

std::string ModelSpace::adjustments_text(const Schema& schema, std::size_t most) const {
    std::vector<std::string> sentences;
    if (chose_cosine)
        return "Divided each row by its length, as the cosine distance does, since that did clearly better.";
    if (!bends.empty())
        sentences.push_back("Squeezed the long tails of " + listed_in_quotes(bent_columns(schema), most) +
                            ".");
    if (weighed) sentences.emplace_back("Weighed the columns by what they tell of the class.");
    return joined(sentences, " ");
}

Matrix ModelSpace::limited(Matrix points) const {
    for (Index j = 0; j < least.size() && keeps_columns(); ++j)
        points.col(j) =
            points.col(j).cwiseMax(factor * scaled(least[j], j)).cwiseMin(factor * scaled(greatest[j], j));
    return points;
}

ModelSpace ModelSpace::without_limits() const {
    ModelSpace whole = *this;
    whole.least = whole.greatest = Vector();
    return whole;
}

Matrix ModelSpace::to_data(const Matrix& points) const {
    const Matrix back = components.rowwise().squaredNorm().cwiseInverse().asDiagonal() * components;
    const Matrix scaled = (components.size() > 0 ? product(points, back) : points) / factor;
    Matrix values = fill.replicate(points.rows(), 1);
    for (Index j = 0; j < scaled.cols(); ++j) {
        values.col(columns[j]) = scaled.col(j).unaryExpr([&](double value) {
            return std::clamp(bend(j).undo(value * spread[j] + centre[j]), -largest_value, largest_value);
        });
    }
    return values;
}

ModelSpace fit_model_space(const Dataset& data, const Rows& rows, Scaling scaling, double pca,
                           Warnings& warnings, const Control& control) {
    std::vector<FeatureSummary> summaries = summarise_features(data.values, rows, control);
    if (scaling == Scaling::cosine) {
        ModelSpace whole = ModelSpace::identity(data.dimensions());
        for (Index j = 0; j < data.dimensions(); ++j)
            whole.fill[j] = std::isnan(summaries[j].mean) ? 0 : summaries[j].mean;
        whole.cosine = true;
        const Dataset directions{data.schema, whole.to_model(data.values, rows, control)};
        ModelSpace space =
            fit_model_space(directions, directions.all_rows(), Scaling::none, pca, warnings, control);
        space.fill = whole.fill;
        space.cosine = true;
        return space;
    }
    ModelSpace space;
    choose_columns(space, data.schema, summaries, warnings);
    if (scaling != Scaling::none) limit_outliers(space, data, rows, summaries, warnings, control);
    const Index kept = std::ssize(space.columns);
    if (pca == 0 && scaling != Scaling::none) space.components = category_codes(data.schema, space);
    if (pca == 0 || pca >= 1)
        require_few_dimensions(pca == 0 ? space.dimensions() : std::min(kept, static_cast<Index>(pca)));

    Vector half_ranges(kept);
    space.centre.resize(kept);
    for (Index j = 0; j < kept; ++j) {
        const FeatureSummary& summary = summaries[space.columns[j]];
        require_workable_range(data.schema.features[space.columns[j]].name(), summary, scaling);
        half_ranges[j] = (summary.high - summary.low) / 2;
        space.centre[j] = summary.mean;
    }
    Moments moments = column_moments(space, data.values, rows, half_ranges, control);
    if (scaling == Scaling::automatic)
        bend_long_tails(space, data, rows, moments.kurtoses, half_ranges, control);
    if (!space.bends.empty()) moments = column_moments(space, data.values, rows, half_ranges, control);
    const Vector& deviations = moments.deviations;
    const double common_spread = scaling == Scaling::none ? 1 : deviations.maxCoeff();
    const bool each_column = scaling != Scaling::uniform && scaling != Scaling::none;
    space.spread = each_column ? deviations : Vector::Constant(kept, common_spread);
    if (scaling != Scaling::none) scale_categories(data.schema, deviations, space);
    double variance = deviations.cwiseQuotient(space.spread).squaredNorm();

    if (pca > 0) {
        const auto read_rows = [&](Index begin, Index end) {
            return scaled_rows(space, data.values, std::span(rows).subspan(begin, end - begin));
        };
        const EigenPairs all = principal_components(std::ssize(rows), kept, read_rows, control);
        const Index count = components_to_keep(all.values, pca);
        require_few_dimensions(count);
        if (static_cast<double>(count) < std::min(pca, static_cast<double>(rows.size()) - 1)) {
            warnings.emplace_back(
                fmt::format("PCA keeps {}: the data has no more.", counted(count, "component")));
        }
        space.components = all.vectors.topRows(count);
        variance = all.values.head(count).sum();
    } else if (scaling == Scaling::none) {
        space.centre.setZero();
    }
    space.factor = scaling == Scaling::none ? 1 : 1 / std::sqrt(variance);
    space.unit_rows = scaling == Scaling::unit;
    return space;
}

}  // namespace plml
