#include "core/learn/inner_folds.h"

#include "core/base/parallel.h"
#include "core/data/random.h"
#include "core/learn/training_run.h"

#include <algorithm>

namespace plml {

namespace {

/// Beyond this a training takes long enough to notice, and half of the points learn much the same metrics.
constexpr Index few_points = 3000;
constexpr std::array soft_ks{1, 2, 3, 5, 8, 13, 21, 31};
constexpr std::array hard_ks{1, 3, 5, 7, 11, 15, 21, 31, 45};

/// It has the voters of every automatic k, and of the settings' own.
VoteRule rule_for_choices(const Settings& settings) {
    return {std::max(soft_ks.back(), settings.k), Vote::soft};
}

NeighbourTable neighbours_of(const Rows& points, const TrainingSet& set, const MetricSearch& search,
                             VoteRule rule, const Control& control) {
    const Matrix queries = gather_rows(set.points(), points);
    return find_voters(set, rule, leaving_out(set, points, search.finder(queries, control)));
}

/// The model's method, trained on just these points.
Model trained_on(const Rows& points, const Model& model, const Control& control) {
    TrainingRequest request{.settings = model.settings, .control = control, .known_anchors = model.anchors};
    Settings& settings = request.settings;
    // Neighbours change little in a solver's last steps.
    if (method_spec(settings.method).has_triplets()) settings.tol = std::max(settings.tol, 0.05);
    const auto part = part_of(*model.training_set, points, control);
    const Schema schema{.classes = std::vector<std::string>(part->classes)};
    MethodCaches caches;
    TrainingRun run(request, schema, part, "part", caches);
    if (std::ranges::min(part->labels()) == std::ranges::max(part->labels())) {
        run.result().model.settings.method = Method::euclidean;
    } else {
        method_spec(settings.method).fit(run);
    }
    return std::move(run.result().model);
}

NeighbourTable unseen_neighbours(const Rows& judged, const Rows& training, const Model& model, VoteRule rule,
                                 const Control& control) {
    // With a single unit there is nothing to keep apart.
    const Model other = training.empty() ? model : trained_on(training, model, control);
    return neighbours_of(judged, *model.training_set, MetricSearch(other, control, model.training_set), rule,
                         control);
}

/// Of `points`, up to the same number of each class, spread evenly over them.
Rows sample_of(const Rows& points, const TrainingSet& set, Index about) {
    if (std::ssize(points) <= about) return points;
    std::vector<Rows> by_class(set.classes);
    for (const int point : points) by_class[set.labels()[point]].push_back(point);
    Rows sample;
    for (const Rows& own : by_class) {
        const Index taken = std::min(std::max<Index>(5, about / set.classes), std::ssize(own));
        for (Index i = 0; i < taken; ++i) sample.push_back(own[i * std::ssize(own) / taken]);
    }
    return sample;
}

/// How many rows each of these points stands for, under the class weights of `weighing`.
Vector worth_of(const Rows& points, const TrainingSet& set, const Settings& weighing) {
    const Vector all = set.class_sizes().cwiseProduct(class_weights(weighing, set));
    Vector judged = Vector::Zero(set.classes);
    for (const int point : points) judged[set.labels()[point]] += set.counts[point];
    Vector worth(std::ssize(points));
    for (Index i = 0; const int point : points) {
        const int label = set.labels()[point];
        worth[i++] = set.counts[point] * all[label] / judged[label];
    }
    return worth;
}

/// The best wins, and the smallest on a tie.
template <class Merit>
int best_k(std::span<const int> candidates, Index points, const Merit& merit) {
    const auto fits = [&](int k) { return k == 1 || 3 * Index{k} <= points; };
    std::vector<double> merits(std::ranges::count_if(candidates, fits));
    parallel_each(std::ssize(merits), 1, {}, [&](Index i) { merits[i] = merit(candidates[i]); });
    return candidates[std::ranges::max_element(merits) - merits.begin()];
}

/// The even share that gives the best Brier score, plus its standard error, since few rows cannot back a
/// strong claim. It stays below 1, so that the classes keep their order.
float doubt_for(const Matrix& probabilities, std::span<const int> truth, const Vector& worth) {
    const Vector squares = probabilities.rowwise().squaredNorm().transpose();
    const double claimed = worth.dot(squares) - worth.sum() / static_cast<double>(probabilities.cols());
    Vector excess(worth.size());
    for (Index i = 0; i < worth.size(); ++i) excess[i] = squares[i] - probabilities(i, truth[i]);
    const double overclaimed = worth.dot(excess) + worth.cwiseSqrt().cwiseProduct(excess).norm();
    return static_cast<float>(std::clamp(overclaimed / std::max(claimed, 1e-12), 0.0, 0.9));
}

Choices choose(const Rows& points, const NeighbourTable& nearest, const TrainingSet& set, Settings settings) {
    // Otherwise k would work against the threshold, which should only move the border.
    settings.threshold = 0;
    const std::vector<int> truth = gather(set.labels(), points);
    const Vector worth = worth_of(
        points, set,
        settings.score == Score::balanced ? Settings{.class_weight = ClassWeight::balanced} : settings);
    const Settings soft{.vote = Vote::soft,
                        .class_weight = settings.class_weight,
                        .own_class_weights = settings.own_class_weights};
    const auto merit = [&](int k) {
        const Answers answers = answers_from(nearest, set, soft, {k});
        // The Brier score follows the accuracy, with less noise, and also asks for honest probabilities.
        return settings.score == Score::auc ? score_of(Score::auc, answers, truth, worth)
                                            : -worth.dot(squared_errors(answers.probabilities, truth));
    };
    const int soft_k =
        settings.vote == Vote::soft && settings.k > 0 ? settings.k : best_k(soft_ks, set.size(), merit);
    const SoftVote vote{soft_k, doubt_for(answers_from(nearest, set, soft, {soft_k}).probabilities, truth,
                                          worth_of(points, set, settings))};
    if (settings.vote == Vote::soft || settings.score == Score::auc || !decides_by_vote(settings, set))
        return {soft_k, vote};
    const int hard_k = best_k(hard_ks, set.size(), [&](int k) {
        Answers answers;
        for (Index i = 0; i < nearest.size(); ++i)
            answers.classes.push_back(winning_class(nearest.of(i), set, {k, settings.vote}));
        return score_of(settings.score, answers, truth, worth);
    });
    return {hard_k, vote};
}

}  // namespace

std::vector<Rows> inner_folds(const TrainingSet& set, int count) {
    // Each unit by the class of its first point, and then at random.
    const Random random(0, Stream::folds);
    std::vector<std::pair<int, double>> place_of_unit(std::ranges::max(set.units) + 1, {no_label, 0});
    std::vector<std::pair<std::pair<int, double>, int>> order(set.size());
    for (int point = 0; point < set.size(); ++point) {
        auto& place = place_of_unit[set.units[point]];
        if (place.first == no_label) place = {set.labels()[point], random.for_key(set.row_numbers[point])};
        order[point] = {place, point};
    }
    std::ranges::sort(order);
    std::vector<Rows> folds(count);
    for (std::size_t i = 0, fold = 0; i < order.size(); ++i) {
        if (i > 0 && order[i].first != order[i - 1].first) ++fold;
        folds[fold % count].push_back(order[i].second);
    }
    std::erase(folds, Rows());
    parallel_each(std::ssize(folds), 1, {}, [&](Index fold) {
        std::vector<std::pair<double, int>> keyed;
        for (const int point : folds[fold])
            keyed.emplace_back(random.for_key(~set.row_numbers[point]), point);
        std::ranges::sort(keyed);
        std::ranges::transform(keyed, folds[fold].begin(), &std::pair<double, int>::second);
    });
    return folds;
}

Rows outside_fold(const std::vector<Rows>& folds, Index fold) {
    Rows others;
    for (const Rows& other : folds) {
        if (&other != &folds[fold]) append(others, other);
    }
    return others;
}

std::shared_ptr<const NeighbourTable> out_of_fold(const Model& model, VoteRule rule, const Control& control) {
    const TrainingSet& set = *model.training_set;
    if (model.out_of_fold) return model.out_of_fold;
    const std::vector<Rows> folds = inner_folds(set, set.size() <= few_points ? 5 : 2);
    std::vector<NeighbourTable> found(folds.size());
    parallel_blocks(std::ssize(folds), 1, control, "Checking on inner folds", [&](Index fold, Index /*end*/) {
        found[fold] =
            unseen_neighbours(folds[fold], outside_fold(folds, fold), model, rule, control.silent());
    });
    NeighbourTable all(set.size(), std::ranges::max_element(found, {}, &NeighbourTable::width)->width(),
                       control);
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        for (Index i = 0; const int point : folds[fold])
            std::ranges::copy(found[fold].of(i++), all.places(point).begin());
    }
    return std::make_shared<NeighbourTable>(std::move(all));
}

Model with_choices(Model model, const Control& control) {
    constexpr Index sampled = 1000;
    const TrainingSet& set = *model.training_set;
    if (!makes_choices(model.settings)) return model;
    const VoteRule widest_rule = rule_for_choices(model.settings);
    if (set.size() <= few_points) {
        model.out_of_fold = out_of_fold(model, widest_rule, control);
        model.choices = choose(set.all_points(), *model.out_of_fold, set, model.settings);
        return model;
    }
    std::vector<Rows> halves = inner_folds(set, 2);
    halves.resize(2);
    halves[1].resize(std::min<std::size_t>(halves[1].size(), sampled));
    // Where one class has nearly all rows, few of them are hard cases, and it takes more to meet those.
    const Vector sizes = set.class_sizes();
    const double mixed = std::clamp(2 * (1 - (sizes / sizes.sum()).squaredNorm()), 0.05, 1.0);
    const Rows judged = sample_of(halves[0], set, std::lround(static_cast<double>(sampled) / mixed));
    // Each anchor costs an eigen-solve in every step, and the sample has rows for only a few.
    Model smaller = model;
    smaller.settings.anchors = std::min(model.settings.anchors, 5);
    smaller.anchors = Matrix();
    model.choices = choose(judged,
                           unseen_neighbours(judged, halves[1], halves[1].empty() ? model : smaller,
                                             widest_rule, control.silent()),
                           set, model.settings);
    return model;
}

Choices guess_choices(const MetricSearch& search, const Control& control) {
    const Model& model = search.model();
    const TrainingSet& set = *model.training_set;
    // An accuracy needs more cases than a Brier score does.
    const bool by_accuracy = model.settings.k == 0 && model.settings.vote != Vote::soft;
    const Rows points = sample_of(set.all_points(), set, by_accuracy ? 5000 : 1000);
    return choose(points,
                  neighbours_of(points, set, search, rule_for_choices(model.settings), control.silent()), set,
                  model.settings);
}

}  // namespace plml
