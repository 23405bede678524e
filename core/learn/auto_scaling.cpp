#include "core/learn/auto_scaling.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/random.h"
#include "core/learn/inner_folds.h"

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

/// For each point, the bin of its value: one for each value if there are few, and else about ∛n of equal
/// size.
std::vector<int> bins_of(const Vector& values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    std::vector<double> cuts;
    std::ranges::unique_copy(sorted, std::back_inserter(cuts));
    const std::size_t count = std::clamp<std::size_t>(std::lround(std::cbrt(sorted.size())), 2, 12);
    if (cuts.size() > count) {
        cuts.resize(count - 1);
        for (std::size_t i = 1; i < count; ++i) cuts[i - 1] = sorted[i * sorted.size() / count];
    }
    std::vector<int> bins;
    for (const double value : values)
        bins.push_back(static_cast<int>(std::ranges::lower_bound(cuts, value) - cuts.begin()));
    return bins;
}

/// The share of the labels' Gini impurity that the bins take away, beyond what chance would.
double relevance(const std::vector<int>& bins, const std::vector<int>& labels) {
    Matrix shares = Matrix::Zero(std::ranges::max(bins) + 1, std::ranges::max(labels) + 1);
    const double one = 1 / static_cast<double>(bins.size());
    for (std::size_t i = 0; i < bins.size(); ++i) shares(bins[i], labels[i]) += one;
    const double impurity = std::max(1 - shares.colwise().sum().squaredNorm(), 1e-9);
    double gain = impurity - 1 + one * impurity;
    for (const auto& bin : shares.rowwise())
        gain += bin.sum() > 0 ? bin.squaredNorm() / bin.sum() - one * impurity : 0;
    return std::max(gain, 0.0) / impurity;
}

Vector weights_from(const TrainingSet& set, const Rows& points, const Schema& schema) {
    const Matrix values = gather_rows(set.points(), points);
    const std::vector<int> labels = gather(set.labels(), points);
    const auto feature = [&](Index j) -> const Feature& { return schema.features[set.space.columns[j]]; };
    Vector squares(values.cols());
    for (Index first = 0, count = 1; first < values.cols(); first += count) {
        std::vector<int> bins(points.size());
        count = 1;
        if (feature(first).level) {
            while (first + count < values.cols() && feature(first + count).column == feature(first).column)
                ++count;
            for (Index i = 0; i < values.rows(); ++i) values.row(i).segment(first, count).maxCoeff(&bins[i]);
        } else {
            bins = bins_of(values.col(first).transpose());
        }
        squares.segment(first, count).setConstant(relevance(bins, labels));
    }
    // No column is lost, since it may still matter together with others.
    return (squares.array() + 0.05 * squares.mean() + 1e-12).sqrt();
}

/// Each judged point's part of the Brier score, from the other points' soft vote under plain distance.
Vector errors_under(const Vector& weights, const TrainingSet& set, const Rows& others, const Rows& judged,
                    const Control& control) {
    constexpr VoteRule rule{4, Vote::soft};
    TrainingSet part;
    part.classes = set.classes;
    part.labelled = std::make_shared<LabelledPoints>(LabelledPoints{
        gather_rows(set.points(), others) * weights.asDiagonal(), gather(set.labels(), others)});
    part.counts = gather(set.counts, others);
    const auto search = make_search(part.labelled, control);
    const Matrix queries = gather_rows(set.points(), judged) * weights.asDiagonal();
    const NeighbourTable nearest =
        find_voters(part, rule, [&](int count) { return search->nearest(queries, count, control); });
    return squared_errors(answers_from(nearest, part, {.vote = rule.vote}, {rule.k}).probabilities,
                          gather(set.labels(), judged));
}

/// For each of the first `judged` points, the share of its nearest others that are of another class.
Vector shares_of_strangers(const Matrix& points, const std::vector<int>& labels, Index judged) {
    constexpr std::size_t neighbours = 5;
    const Matrix products = product(points.topRows(judged), points.transpose());
    const Vector squares = points.rowwise().squaredNorm();
    Vector shares = Vector::Zero(judged);
    for (Index i = 0; i < judged; ++i) {
        Vector nearness = 2 * products.row(i) - squares;
        nearness[i] = -HUGE_VAL;
        for (const int other : largest_entries(nearness, neighbours))
            shares[i] += (labels[other] != labels[i] ? 1.0 : 0.0) / neighbours;
    }
    return shares;
}

}  // namespace

Vector column_weights(const TrainingSet& set, const Schema& schema, const Control& control) {
    constexpr std::size_t most_in_a_fold = 250;
    constexpr std::size_t most_points = 20'000;
    std::vector<Rows> folds = inner_folds(set, 4);
    if (folds.size() < 4 || set.dimensions() < 2) return {};
    Rows all;
    for (Rows& fold : folds) {
        fold.resize(std::min(fold.size(), most_points / folds.size()));
        all.insert(all.end(), fold.begin(), fold.end());
        fold.resize(std::min(fold.size(), most_in_a_fold));
    }
    std::vector<Vector> plain(folds.size());
    std::vector<Vector> gains(folds.size());
    parallel_blocks(std::ssize(folds), 1, control, "Weighing the columns", [&](Index fold, Index /*end*/) {
        const Rows others = outside_fold(folds, fold);
        plain[fold] =
            errors_under(Vector::Ones(set.dimensions()), set, others, folds[fold], control.silent());
        gains[fold] = plain[fold] - errors_under(weights_from(set, others, schema), set, others, folds[fold],
                                                 control.silent());
    });
    double error = 0;
    double gain = 0;
    double variance = 0;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        error += plain[fold].sum();
        gain += gains[fold].sum();
        variance += (gains[fold].array() - gains[fold].mean()).square().sum();
    }
    // A small gain is one that the learned metrics would make anyway.
    const bool is_clear = gain > 0.2 * error && gain > 2 * std::sqrt(variance);
    return is_clear ? weights_from(set, all, schema) : Vector();
}

bool cosine_is_better(const Dataset& data, const Rows& rows, const Control& control) {
    constexpr Index fewest_features = 32;
    constexpr std::size_t most_rows = 1200;
    if (data.dimensions() < fewest_features || rows.size() < 20) return false;
    if (std::ranges::any_of(data.schema.features,
                            [](const Feature& feature) { return feature.level.has_value(); }))
        return false;
    const auto first = data.values.row(rows.front()).array();
    // Counts and pixels are no embeddings.
    if (2 * (first == first.floor() && first != 0).count() >= (first != 0).count()) return false;
    Rows sample = Random(0, Stream::sampling).shuffled(rows);
    sample.resize(std::min(sample.size(), most_rows));
    Matrix values = gather_rows(data.values, sample);
    if (values.hasNaN() || values.cwiseAbs().maxCoeff() > largest_coordinate) return false;
    const std::vector<int> labels = gather(data.labels, sample);
    std::array<Matrix, 2> points{values.rowwise() - values.colwise().mean(), values};
    for (auto column : points[0].colwise()) column.normalize();
    for (auto row : points[1].rowwise()) row.normalize();
    std::array<Vector, 2> errors;
    parallel_each(2, 1, control, [&](Index way) {
        errors.at(way) = shares_of_strangers(points.at(way), labels, std::min<Index>(values.rows(), 400));
    });
    const Vector gains = errors[0] - errors[1];
    return gains.sum() > std::max(0.02 * errors[0].sum(), 2 * (gains.array() - gains.mean()).matrix().norm());
}

}  // namespace plml
