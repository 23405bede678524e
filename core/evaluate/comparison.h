#pragma once

#include "core/base/ranking.h"
#include "core/evaluate/cross_validator.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/statistics.h"

#include <algorithm>

namespace plml {

struct ComparisonOptions {
    /// Whether to train once and score on test rows, and not on folds of the training rows.
    bool on_test_rows = false;
    int folds = 10;
    int repeats = 1;
    /// Whether each method is tuned within each training part.
    bool tune = false;
    std::optional<int> budget;
    /// PLML and the settings' own method are always among them.
    MethodSet methods = usual_methods();
};

/// How one method or yardstick did.
struct Outcome {
    std::string_view name;
    std::string_view title;
    Confusion confusion;
    /// For all folds: tuning, training and predicting.
    double seconds = 0;
    /// For each of the comparison's `rows`, from a model that never saw it.
    Answers answers;
    /// The mean over the classes of the area under the ROC curve, of those answers.
    double auc = 0;
    /// By the comparison's `score`.
    double score = 0;
    /// PLML's score less this one. Empty for PLML itself.
    std::optional<Difference> plml_gain;
};

struct MethodResult : Outcome {
    Method method;
    std::vector<Settings> settings;  ///< For each fold.
};

struct MethodComparison {
    ComparisonOptions options;  ///< With the number of folds that there really were.
    std::vector<std::string> classes;
    std::vector<MethodResult> methods;
    std::vector<Outcome> yardsticks;
    /// What the gains, the ranks and the verdict are about.
    Score score = Score::accuracy;
    /// The rows that were scored, by their numbers, with their labels. With repeats, this is of the first
    /// one.
    std::vector<int> rows;
    std::vector<int> labels;
    /// Why the comparison favours PLML, if it does.
    std::string unfairness;
    /// Of always answering with the training part's commonest class.
    double majority_rate = 0;
    Warnings warnings;

    /// The methods, and then the yardsticks.
    std::vector<const Outcome*> outcomes() const;
    /// Whether these are just the usual methods, each of which answers a question of its own.
    bool has_usual_methods() const;
    /// The chance that one interval misses. Among other methods than the usual, they share the 5%, as
    /// Bonferroni has it.
    double risk() const {
        return has_usual_methods()
                   ? usual_risk
                   : usual_risk / static_cast<double>(std::max<std::size_t>(methods.size(), 2) - 1);
    }
    /// "Gain of PLML (95% interval)".
    std::string gain_heading() const;
    /// From 1, by score. Equals share one.
    int rank_of(const Outcome& result) const;
    /// "better", "worse", "no detectable gain", or that it is not fair.
    std::string_view verdict_words(const Difference& gain) const;
    /// Both need a method that was compared.
    const MethodResult& of(Method method) const {
        return *std::ranges::find(methods, method, &MethodResult::method);
    }
    Difference against(Method method) const { return of(method).plml_gain.value_or(Difference()); }
};

/// The compared methods on the same splits. Everything that is fitted sees only a split's training part.
/// `test` is used only if the options ask for it.
MethodComparison compare_methods(const TrainingSubset& subset, const Dataset& test, const Settings& settings,
                                 ComparisonOptions options, const Control& control = {});

/// Positions in the comparison's `rows`, of those that PLML gets wrong, by rising probability of their own
/// label.
std::vector<int> suspect_labels(const MethodComparison& comparison, std::size_t most);

/// "10 folds", "3 times 5 folds" or "462 test rows", and whether the methods were tuned.
std::string comparison_basis(const MethodComparison& comparison);
/// "+7.1 points (+3.0 to +11.2)".
std::string difference_text(const Difference& difference);

/// The answer in a sentence or two.
std::string overall_verdict(const MethodComparison& comparison);

/// How one class's probability separates it from the others, as its threshold falls. A row for each point,
/// with x and y.
struct ClassCurves {
    Matrix roc;               ///< The share of the other classes' rows taken, and the recall.
    Matrix precision_recall;  ///< The recall, and the precision.
    double auc = 0;
    /// The mean precision at the class's own rows.
    double average_precision = 0;
};

/// Empty unless the class and some other occur. A long curve is thinned for drawing.
ClassCurves class_curves(const Matrix& probabilities, std::span<const int> labels, int label);

/// Of those that occur.
int rarest_class(const Confusion& confusion);

}  // namespace plml
