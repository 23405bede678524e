#include "core/learn/settings.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/learn/method.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace plml {
namespace {

template <auto Member>
SettingSpec bound_to(SettingSpec spec) {
    using Value = std::remove_reference_t<decltype(Settings().*Member)>;
    // An enumeration is set by way of an integer.
    using Number = std::conditional_t<std::is_same_v<Value, double>, double, int>;
    spec.get = [](const Settings& settings) { return static_cast<double>(settings.*Member); };
    spec.set = [](Settings& settings, double value) {
        settings.*Member = static_cast<Value>(static_cast<Number>(value));
    };
    spec.whole = std::is_integral_v<Number>;
    return spec;
}

std::vector<SettingSpec> make_specs() {
    std::vector<std::string_view> method_names(all_methods.size());
    std::ranges::transform(all_methods, method_names.begin(), method_name);
    return {
        bound_to<&Settings::method>({.name = "method",
                                     .title = "Method",
                                     .help = "Plain distance, one learned metric, one for each cluster, a "
                                             "smooth mix of them, or a classic learner.",
                                     .stage = Stage::weights,
                                     .choices = method_names,
                                     .placement = Placement::with_the_scores}),
        bound_to<&Settings::scale>(
            {.name = "scale",
             .title = "Scaling",
             .help = "Standard gives every column the same spread. Auto also bends long tails, and weighs "
                     "the columns where that clearly helps. Uniform keeps the geometry. Cosine divides each "
                     "row by its length, as embeddings need. Unit, on the command line, does so after "
                     "standard scaling.",
             .stage = Stage::space,
             .choices = {"standard", "auto", "uniform", "unit", "none", "cosine"},
             .placement = Placement::advanced}),
        bound_to<&Settings::pca>(
            {.name = "pca",
             .title = "PCA",
             .help = "Train on this many principal components, or, below 1, on this share of the variance.",
             .stage = Stage::space,
             .allowed = {1e-6, limits::model_dimensions},
             .zero_word = "off",
             .whole_from_one = true,
             .placement = Placement::advanced}),
        bound_to<&Settings::seed>({.name = "seed",
                                   .title = "Seed",
                                   .help = "Decides everything random: the held-out rows, an example's "
                                           "points and the start of k-means.",
                                   .stage = Stage::anchors,
                                   .allowed = {0, std::numeric_limits<int>::max()},
                                   .slider = {0, 50},
                                   .placement = Placement::with_the_data}),
        bound_to<&Settings::anchors>(
            {.name = "anchors",
             .title = "Anchors",
             .symbol = "m",
             .help = "Each anchor owns one basis metric, so more anchors let the metric change faster.",
             .stage = Stage::anchors,
             .allowed = {1, 2000},
             .slider = {1, 200},
             .logarithmic = true,
             .sweepable = true}),
        bound_to<&Settings::graph_k>(
            {.name = "graph-k",
             .title = "Graph neighbours",
             .help = "Each point's weights are kept like those of this many nearest points.",
             .stage = Stage::graph,
             .allowed = {1, 500},
             .slider = {1, 50},
             .sweepable = true,
             .placement = Placement::advanced}),
        bound_to<&Settings::lambda1>(
            {.name = "lambda1",
             .title = "Locality",
             .symbol = "λ₁",
             .help = "Higher values keep a point's weight on the anchors closest to it.",
             .stage = Stage::weights,
             .allowed = {0, 1e12},
             .slider = {1e-3, 1e3},
             .logarithmic = true,
             .sweepable = true}),
        bound_to<&Settings::lambda2>(
            {.name = "lambda2",
             .title = "Smoothness",
             .symbol = "λ₂",
             .help =
                 "Higher values give neighbouring points more similar weights, and so more similar metrics.",
             .stage = Stage::weights,
             .allowed = {0, 1e12},
             .slider = {1e-2, 1e4},
             .logarithmic = true,
             .sweepable = true}),
        bound_to<&Settings::k1>({.name = "k1",
                                 .title = "Targets",
                                 .symbol = "k₁",
                                 .help = "How many nearest points of its own class each point should draw "
                                         "close. Auto takes more of them where a wide vote does best.",
                                 .stage = Stage::triplets,
                                 .allowed = {1, 100},
                                 .slider = {1, 10},
                                 .zero_word = "auto",
                                 .sweepable = true}),
        bound_to<&Settings::k2>(
            {.name = "k2",
             .title = "Impostors",
             .symbol = "k₂",
             .help = "How many nearest points of other classes each point should push away.",
             .stage = Stage::triplets,
             .allowed = {1, 200},
             .slider = {1, 20},
             .sweepable = true}),
        bound_to<&Settings::alpha1_factor>(
            {.name = "alpha1-factor",
             .title = "Regularisation",
             .symbol = "α₁",
             .help = "Higher values keep the metrics small and simple. A multiple of the automatic α₁.",
             .stage = Stage::metrics,
             .allowed = {1e-9, 1e9},
             .slider = {1e-2, 1e3},
             .logarithmic = true,
             .sweepable = true}),
        bound_to<&Settings::alpha1>(
            {.name = "alpha1",
             .title = "Fixed α₁",
             .help = "The regularisation as a plain number, in place of a multiple of the automatic value.",
             .stage = Stage::metrics,
             .allowed = {1e-140, 1e140},
             .zero_word = "auto",
             .placement = Placement::advanced}),
        bound_to<&Settings::alpha2>({.name = "alpha2",
                                     .title = "Pull",
                                     .symbol = "α₂",
                                     .help = "How strongly each point's targets are drawn towards it.",
                                     .stage = Stage::metrics,
                                     .allowed = {0, 1e6},
                                     .slider = {0, 10},
                                     .sweepable = true}),
        bound_to<&Settings::passes>({.name = "passes",
                                     .title = "Passes",
                                     .help = "Above 1, targets and impostors are chosen again under the "
                                             "learned metrics, and solved again.",
                                     .stage = Stage::metrics,
                                     .allowed = {1, 20},
                                     .slider = {1, 5},
                                     .sweepable = true,
                                     .placement = Placement::advanced}),
        bound_to<&Settings::rank>({.name = "rank",
                                   .title = "Rank",
                                   .help = "With more features than this, the metrics are learned in just so "
                                           "many directions, which is far quicker. The others get the floor.",
                                   .stage = Stage::metrics,
                                   .allowed = {1, limits::model_dimensions},
                                   .zero_word = "all",
                                   .placement = Placement::advanced}),
        bound_to<&Settings::k>(
            {.name = "k",
             .title = "Voters",
             .symbol = "k",
             .help = "How many nearest training points vote on a query's class. Auto takes the number that "
                     "does best on rows that the metric was not fitted to.",
             .stage = Stage::vote,
             .allowed = {1, 1000},
             .slider = {1, 25},
             .zero_word = "auto",
             .sweepable = true}),
        bound_to<&Settings::vote>(
            {.name = "vote",
             .title = "Vote",
             .help = "Each of k voters counts once, or by the inverse of its squared distance. In a soft "
                     "vote, a row counts less and less with its distance, and k sets how fast.",
             .stage = Stage::vote,
             .choices = {"majority", "distance", "soft"},
             .placement = Placement::advanced}),
        bound_to<&Settings::class_weight>(
            {.name = "class-weight",
             .title = "Class weights",
             .help = "Balanced makes every class count the same however rare it is, which finds more of a "
                     "rare class and raises more false alarms.",
             .stage = Stage::vote,
             .choices = {"none", "balanced"}}),
        bound_to<&Settings::threshold>({.name = "threshold",
                                        .title = "Threshold",
                                        .help = "For two classes: the probability from which a row is given "
                                                "the rarer one. Off leaves the answer to the vote.",
                                        .stage = Stage::vote,
                                        .allowed = {1e-9, 1},
                                        .slider = {0, 1},
                                        .zero_word = "off"}),
        bound_to<&Settings::score>(
            {.name = "score",
             .title = "Aim at",
             .help = "What comparing, tuning and the automatic k go by: accuracy, the mean recall of "
                     "the classes, or the area under the ROC curve.",
             .stage = Stage::vote,
             .choices = {"accuracy", "balanced", "auc"},
             .placement = Placement::advanced}),
        bound_to<&Settings::floor>(
            {.name = "floor",
             .title = "Floor",
             .help =
                 "A share of plain distance added to every metric, so that no direction is entirely free.",
             .stage = Stage::vote,
             .allowed = {0, 1e6},
             .slider = {0, 1},
             .sweepable = true,
             .placement = Placement::advanced}),
        bound_to<&Settings::query_weights>({.name = "query-weights",
                                            .title = "Query weights",
                                            .help = "A query blends the weights of its six nearest training "
                                                    "points, or copies the nearest one's.",
                                            .stage = Stage::vote,
                                            .choices = {"smooth", "nearest"},
                                            .placement = Placement::advanced}),
        bound_to<&Settings::tol>({.name = "tol",
                                  .title = "Tolerance",
                                  .help = "The relative gap at which the solvers stop. Auto is 0.001 for the "
                                          "weights, 0.01 for the metrics, and 0.00001 for NCA.",
                                  .stage = Stage::weights,
                                  .allowed = {1e-15, 1},
                                  .slider = {1e-6, 1e-1},
                                  .logarithmic = true,
                                  .zero_word = "auto",
                                  .placement = Placement::advanced}),
        bound_to<&Settings::max_iterations>(
            {.name = "max-iterations",
             .title = "Iteration limit",
             .help = "Each solver stops here at the latest, with a usable model and a warning.",
             .stage = Stage::weights,
             .allowed = {1, 1e7},
             .slider = {1, 1e4},
             .logarithmic = true,
             .placement = Placement::advanced}),
    };
}

}  // namespace

std::string SettingSpec::text(double value) const {
    if (!choices.empty()) return std::string(choices.at(static_cast<std::size_t>(value)));
    return value == 0 && !zero_word.empty() ? std::string(zero_word) : number_text(value);
}

std::string SettingSpec::allowed_text() const {
    if (!choices.empty()) return "one of " + joined({choices.begin(), choices.end()}, ", ");
    if (whole_from_one)
        return fmt::format("off, a share between 0 and 1, or a whole number up to {}", allowed.high);
    return fmt::format("{}a {}number from {} to {}", zero_word.empty() ? "" : std::string(zero_word) + " or ",
                       whole ? "whole " : "", allowed.low, allowed.high);
}

double SettingSpec::parse(std::string_view text) const {
    const std::string word = ascii_lower(trimmed(text));
    if (!zero_word.empty() && word == zero_word) return 0;
    if (const auto choice = std::ranges::find(choices, word); choice != choices.end()) {
        return static_cast<double>(choice - choices.begin());
    }
    if (const auto value = parse_number(word); value && choices.empty()) {
        const bool counts = whole || (whole_from_one && *value >= 1);
        if (*value >= allowed.low && *value <= allowed.high && (!counts || *value == std::floor(*value)))
            return *value;
    }
    throw InputError(fmt::format("{} must be {}, not {}.", name, allowed_text(), in_quotes(text)));
}

std::string SettingSpec::json_key() const {
    std::string key(name);
    std::ranges::replace(key, '-', '_');
    return key;
}

std::span<const SettingSpec> setting_specs() {
    static const std::vector<SettingSpec> specs = make_specs();
    return specs;
}

const SettingSpec& setting_spec(std::string_view name) {
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.name == name || spec.json_key() == name) return spec;
    }
    throw InputError(fmt::format("There is no setting {}.", in_quotes(name)));
}

void set_from_text(Settings& settings, std::string_view name, std::string_view text) {
    const SettingSpec& spec = setting_spec(name);
    spec.set(settings, spec.parse(text));
}

Settings with_value(Settings settings, const SettingSpec& spec, double value) {
    spec.set(settings, value);
    if (spec.name == "alpha1-factor") settings.alpha1 = 0;
    if (spec.name == "class-weight") settings.own_class_weights.clear();
    return settings;
}

}  // namespace plml
