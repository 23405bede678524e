#include "core/evaluate/tuning.h"

#include "core/base/control.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/learn/inner_folds.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {
namespace {

/// The values that the search may give a setting, in order.
struct GridAxis {
    const SettingSpec* spec;
    std::vector<double> values;

    /// The next value from where `settings` is, upwards or downwards.
    std::optional<Settings> step(Settings settings, bool up) const {
        const double now = spec->get(settings);
        const auto next = up ? std::ranges::upper_bound(values, now) : std::ranges::lower_bound(values, now);
        if (next == (up ? values.end() : values.begin())) return std::nullopt;
        spec->set(settings, up ? *next : *(next - 1));
        return settings;
    }
};

std::vector<GridAxis> search_grid(const Settings& start, const TrainingSubset& subset) {
    // Large data skips the values that take longest to train: together they take a hundred times as long as
    // the defaults.
    const auto values = [large_data = subset.is_large()](std::vector<double> usual,
                                                         std::initializer_list<double> slow) {
        if (!large_data) usual.insert(usual.end(), slow);
        std::ranges::sort(usual);
        return usual;
    };
    std::vector<GridAxis> grid{
        {&setting_spec("scale"),
         {static_cast<double>(Scaling::standard), static_cast<double>(Scaling::automatic),
          static_cast<double>(Scaling::uniform)}},
        {&setting_spec("alpha1-factor"), values({0.1, 0.3, 1, 3, 10, 30, 100, 1000}, {0.01, 0.03})},
        {&setting_spec("floor"), {0.02, 0.2, 1}},
        {&setting_spec("k2"), values({1, 3, 6, 12}, {20})},
        {&setting_spec("passes"), values({1, 2}, {3})},
        {&setting_spec("anchors"), values({2, 5, 10, 20, 40}, {80})},
        {&setting_spec("lambda2"), {0.1, 1, 10, 100, 1000}}};
    if (start.score == Score::balanced) grid.insert(grid.begin(), {&setting_spec("class-weight"), {0, 1}});
    if (start.rank > 0 && start.rank < subset.data->dimensions())
        grid.insert(grid.begin() + 1,
                    {&setting_spec("rank"),
                     {1.0 * start.rank, std::min<double>(2 * start.rank, limits::model_dimensions)}});
    // Where there are impostors to tune, the targets matter little beside them.
    if (!method_spec(start.method).has_triplets()) grid.push_back({&setting_spec("k1"), {1, 2, 3, 5, 8}});
    std::erase_if(grid, [&](const GridAxis& axis) { return !setting_applies(*axis.spec, start.method); });
    return grid;
}

std::vector<VoteRule> all_vote_rules(const Settings& start) {
    // An automatic k is among these.
    std::vector<VoteRule> vote_rules;
    if (start.k > 0) vote_rules.push_back(rule_of(start));
    for (const int k : {1, 2, 3, 5, 8, 13, 21}) vote_rules.push_back({k, Vote::soft});
    return vote_rules;
}

/// Climbs one setting at a time, and when that gives no more, tries pairs of steps at random.
class SettingSearch {
public:
    SettingSearch(const TrainingSubset& subset, const Settings& start, int budget, const Control& control)
        : validator_(subset, start.seed, CrossValidator::Use::searching),
          vote_rules_(all_vote_rules(start)),
          grid_(search_grid(start, subset)),
          rows_(static_cast<double>(validator_.scored_rows())),
          early_stopping_folds_(subset.is_large() ? validator_.fold_count() / 2 : 0),
          budget_(budget),
          control_(control),
          centre_(start) {}

    Tuned run() {
        // The user's own settings are the ones to beat, though the grid may not hold them.
        improves(Settings(centre_));
        centre_.alpha1 = 0;
        if (centre_.scale == Scaling::unit || centre_.scale == Scaling::none)
            centre_.scale = Scaling::standard;
        improves(Settings(centre_));
        Random random(centre_.seed, Stream::sampling);
        for (int attempt = 0; attempt < 20 * budget_ && best_.evaluations < budget_; ++attempt) {
            bool climbed = false;
            for (const GridAxis& axis : grid_) climbed = climb(axis, true) || climb(axis, false) || climbed;
            if (!climbed) improves(nudged(nudged(centre_, random), random));
        }
        return best_;
    }

private:
    bool climb(const GridAxis& axis, bool up) {
        bool moved = false;
        for (auto next = axis.step(centre_, up); next && improves(*next); next = axis.step(centre_, up))
            moved = true;
        return moved;
    }

    Settings nudged(const Settings& settings, Random& random) const {
        const GridAxis& axis = grid_[random.below(std::ssize(grid_))];
        return axis.step(settings, random.below(2) == 0).value_or(settings);
    }

    bool improves(const Settings& settings) {
        if (best_.evaluations >= budget_ || std::ranges::count(tried_, settings) > 0) return false;
        control_.report("Tuning", static_cast<double>(best_.evaluations++) / budget_);
        tried_.push_back(settings);
        Trial& trial = best_.trials.emplace_back(Trial{settings, std::nan("")});
        const Vector in_early_folds =
            validator_.merit_in_folds(0, early_stopping_folds_, settings, vote_rules_, control_);
        if (in_early_folds.maxCoeff() < best_in_early_folds_) return false;
        const Vector right =
            in_early_folds + validator_.merit_in_folds(early_stopping_folds_, validator_.fold_count(),
                                                       settings, vote_rules_, control_);
        const Index top = std::ranges::max_element(right) - right.begin();
        trial.settings.k = vote_rules_[top].k;
        trial.settings.vote = vote_rules_[top].vote;
        trial.score = right[top] / rows_;
        if (tried_.size() > 1 && trial.score <= best_.inner_accuracy) return false;
        centre_ = settings;
        best_.settings = trial.settings;
        best_.inner_accuracy = trial.score;
        best_in_early_folds_ = in_early_folds[top];
        return true;
    }

    CrossValidator validator_;
    std::vector<VoteRule> vote_rules_;
    std::vector<GridAxis> grid_;
    double rows_;
    /// A trial that is behind the best one after so many folds goes no further.
    Index early_stopping_folds_;
    double best_in_early_folds_ = 0;
    int budget_;
    const Control& control_;
    Settings centre_;  ///< The best so far, but for its vote.
    std::vector<Settings> tried_;
    Tuned best_;
};

/// Accuracy gains by giving up on a rare class.
void warn_of_lost_recall(const Schema& schema, TuningResult& result) {
    std::vector<std::string> losses;
    for (Index label = 0; label < std::ssize(schema.classes); ++label) {
        const double lost_rows = result.before.counts()(label, label) - result.after.counts()(label, label);
        if (lost_rows >= 2 && result.before.recall(label) - result.after.recall(label) >= 0.03)
            losses.push_back(fmt::format("{} from {:.0f}% to {:.0f}%", in_quotes(schema.classes[label]),
                                         100 * result.before.recall(label),
                                         100 * result.after.recall(label)));
    }
    if (losses.empty()) return;
    Message& warning =
        result.warnings.emplace_back(fmt::format("Tuning lowered the recall of {}.", listed(losses, 4)));
    if (result.tuned.settings.score == Score::accuracy)
        warning = {warning.text + " To make every class count the same, aim at the balanced score.",
                   {"score"}};
}

}  // namespace

int usual_budget(const TrainingSubset& subset) {
    if (subset.is_huge()) return 12;
    return subset.is_large() ? 18 : 30;
}

Tuned tune(const TrainingSubset& subset, const Settings& start, int budget, const Control& control) {
    return SettingSearch(subset, start, budget, control).run();
}

TuningResult tune_and_score(TrainingSubset subset, std::shared_ptr<const Dataset> unseen,
                            const Settings& start, std::optional<int> budget, const Control& control) {
    require_two_classes(*subset.data, subset.rows);

    Warnings warnings;
    if (unseen->size() == 0) {
        const std::vector<Fold> quarters =
            make_folds(*subset.data, subset.rows, 4, Random(start.seed, Stream::split));
        const Fold& quarter = quarters.front();
        warnings = fold_warnings(quarters);
        subset.rows = quarter.training;
        unseen = std::make_shared<Dataset>(subset.data->subset(quarter.held_out));
    }
    const Tuned tuned = tune(subset, start, budget.value_or(usual_budget(subset)), control);
    Pipeline pipeline(subset.data, subset.rows);
    TuningResult result{.tuned = tuned, .warnings = warnings};
    const auto score = [&](const Settings& settings) {
        const Model model = with_choices(
            pipeline
                .train({.settings = settings, .pinned_anchors = subset.pinned_anchors, .control = control})
                .model,
            control);
        const Stopwatch watch;
        const std::vector<int> predicted = predict_dataset(Classifier(model, control), *unseen, control);
        result.predict_seconds = watch.seconds();
        Confusion confusion(
            std::max(std::ssize(subset.data->schema.classes), std::ssize(unseen->schema.classes)));
        confusion.add(unseen->labels, predicted);
        return confusion;
    };
    result.before = score(start);
    result.after = score(tuned.settings);
    result.majority_rate = majority_rate(gather(subset.data->labels, subset.rows), unseen->labels);
    warn_of_lost_recall(subset.data->schema, result);
    return result;
}

}  // namespace plml
