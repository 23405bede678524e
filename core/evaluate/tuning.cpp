#include "core/evaluate/tuning.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/evaluate/scores.h"

#include <fmt/core.h>

#include <algorithm>

namespace plml {
namespace {

/// The values that the search may give a setting, in order.
struct Ladder {
    const SettingSpec* spec;
    std::vector<double> rungs;

    /// The next rung from where `settings` is, upwards or downwards.
    std::optional<Settings> step(Settings settings, bool up) const {
        const double now = spec->get(settings);
        const auto next = up ? std::ranges::upper_bound(rungs, now) : std::ranges::lower_bound(rungs, now);
        if (next == (up ? rungs.end() : rungs.begin())) return std::nullopt;
        spec->set(settings, up ? *next : *(next - 1));
        return settings;
    }
};

std::vector<Ladder> ladders_for(Method method, bool thrifty) {
    // The costs of the dearest rungs multiply, to a hundred times that of the defaults.
    const auto rungs = [thrifty](std::vector<double> usual, std::initializer_list<double> dear) {
        if (!thrifty) usual.insert(usual.end(), dear);
        std::ranges::sort(usual);
        return usual;
    };
    std::vector<Ladder> ladders{
        {&setting_spec("scale"),
         {static_cast<double>(Scaling::standard), static_cast<double>(Scaling::uniform)}},
        {&setting_spec("alpha1-factor"), rungs({0.1, 0.3, 1, 3, 10, 30, 100, 1000}, {0.01, 0.03})},
        {&setting_spec("k2"), rungs({1, 3, 6, 12}, {20})},
        {&setting_spec("passes"), rungs({1, 2}, {3})},
        {&setting_spec("anchors"), rungs({2, 5, 10, 20, 40}, {80})},
        {&setting_spec("lambda2"), {0.1, 1, 10, 100, 1000}}};
    std::erase_if(ladders, [method](const Ladder& ladder) { return !setting_applies(*ladder.spec, method); });
    return ladders;
}

std::vector<Ballot> all_ballots(const Settings& start) {
    std::vector<Ballot> ballots{{start.k, start.vote}, {1}};
    for (const int k : {3, 5, 7, 11, 17, 25})
        ballots.insert(ballots.end(), {{k, Vote::distance}, {k, Vote::majority}});
    return ballots;
}

/// Climbs one setting at a time, and when that gives no more, tries pairs of steps at random.
class SettingSearch {
public:
    SettingSearch(const Material& material, const Settings& start, int budget, const Control& control)
        : validator_(material, start.seed),
          ballots_(all_ballots(start)),
          ladders_(ladders_for(start.method, material.is_large())),
          rows_(static_cast<double>(material.rows.size())),
          heat_folds_(material.is_large() ? validator_.fold_count() / 2 : 0),
          budget_(budget),
          control_(control),
          centre_(start) {}

    Tuned run() {
        // The user's own settings are the ones to beat, though the ladders may not reach them.
        improves(Settings(centre_));
        centre_.alpha1 = 0;
        if (centre_.scale == Scaling::unit || centre_.scale == Scaling::none)
            centre_.scale = Scaling::standard;
        improves(Settings(centre_));
        Random random(centre_.seed, Stream::sampling);
        for (int attempt = 0; attempt < 20 * budget_ && best_.evaluations < budget_; ++attempt) {
            bool climbed = false;
            for (const Ladder& ladder : ladders_)
                climbed = climb(ladder, true) || climb(ladder, false) || climbed;
            if (!climbed) improves(nudged(nudged(centre_, random), random));
        }
        return best_;
    }

private:
    bool climb(const Ladder& ladder, bool up) {
        bool moved = false;
        for (auto next = ladder.step(centre_, up); next && improves(*next); next = ladder.step(centre_, up))
            moved = true;
        return moved;
    }

    Settings nudged(const Settings& settings, Random& random) const {
        const Ladder& ladder = ladders_[random.below(std::ssize(ladders_))];
        return ladder.step(settings, random.below(2) == 0).value_or(settings);
    }

    bool improves(const Settings& settings) {
        if (best_.evaluations >= budget_ || std::ranges::count(tried_, settings) > 0) return false;
        control_.report("Tuning", static_cast<double>(best_.evaluations++) / budget_);
        tried_.push_back(settings);
        const Vector in_heat = validator_.right_in_folds(0, heat_folds_, settings, ballots_, control_);
        if (in_heat.maxCoeff() < best_in_heat_) return false;
        const Vector right = in_heat + validator_.right_in_folds(heat_folds_, validator_.fold_count(),
                                                                 settings, ballots_, control_);
        const Index top = std::ranges::max_element(right) - right.begin();
        if (tried_.size() > 1 && right[top] / rows_ <= best_.inner_accuracy) return false;
        best_.settings = centre_ = settings;
        best_.settings.k = ballots_[top].k;
        best_.settings.vote = ballots_[top].vote;
        best_.inner_accuracy = right[top] / rows_;
        best_in_heat_ = in_heat[top];
        return true;
    }

    CrossValidator validator_;
    std::vector<Ballot> ballots_;
    std::vector<Ladder> ladders_;
    double rows_;
    /// A trial that is behind the best one after so many folds goes no further.
    Index heat_folds_;
    double best_in_heat_ = 0;
    int budget_;
    const Control& control_;
    Settings centre_;  ///< The best so far, but for its vote.
    std::vector<Settings> tried_;
    Tuned best_;
};

}  // namespace

int usual_budget(const Material& material) {
    if (material.is_huge()) return 12;
    return material.is_large() ? 18 : 30;
}

Tuned tune(const Material& material, const Settings& start, int budget, const Control& control) {
    return SettingSearch(material, start, budget, control).run();
}

Material training_material(const Project& project) {
    return {project.data, project.training_rows(), project.pinned_anchors};
}

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control) {
    Material material = training_material(project);
    require_two_classes(*material.data, material.rows);
    std::shared_ptr<const Dataset> unseen = scored_rows(project);
    if (unseen->size() == 0) {
        const Fold quarter =
            make_folds(*project.data, material.rows, 4, Random(project.settings.seed, Stream::split)).front();
        material.rows = quarter.training;
        unseen = std::make_shared<Dataset>(project.data->subset(quarter.held_out));
    }
    const Tuned tuned = tune(material, project.settings, budget.value_or(usual_budget(material)), control);
    Pipeline pipeline(material.data, material.rows);
    TuningResult result{tuned, unseen->size()};
    const auto score = [&](const Settings& settings) {
        const Model model =
            pipeline
                .train({.settings = settings, .pinned_anchors = material.pinned_anchors, .control = control})
                .model;
        const Stopwatch watch;
        const std::vector<int> predicted = predict_dataset(Classifier(model, control), *unseen, control);
        result.predict_seconds = watch.seconds();
        return accuracy_of(unseen->labels, predicted);
    };
    result.accuracy_before = score(project.settings);
    result.accuracy_after = score(tuned.settings);
    return result;
}

std::vector<double> sweep_values(const SettingSpec& spec, int count) {
    std::vector<double> values;
    const auto [low, high] = spec.slider;
    for (int i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / (count - 1);
        const double exact =
            spec.logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
        const double value =
            spec.whole ? std::round(exact) : parse_number(fmt::format("{:.1e}", exact)).value_or(exact);
        if (values.empty() || values.back() != value) values.push_back(value);
    }
    return values;
}

}  // namespace plml
