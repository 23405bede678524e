#include "core/evaluate/comparison.h"

#include "core/base/control.h"
#include "core/base/linear_algebra.h"
#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/data/split.h"
#include "core/evaluate/tuning.h"
#include "core/evaluate/yardsticks.h"
#include "core/learn/inner_folds.h"

#include <fmt/format.h>

namespace plml {
namespace {

/// By the name of the method or the yardstick.
using Predictions = std::map<std::string_view, Answers>;

/// The difference in accuracy on all rows, or in the recall of one class.
Difference gain_in_accuracy(const Dataset& test, const std::vector<Rows>& units, const Answers& first,
                            const Answers& second, double risk, std::optional<int> only_class = {}) {
    std::vector<PairedCounts> by_unit;
    for (const Rows& unit : units) {
        PairedCounts counts;
        for (const int row : unit) {
            if (only_class && test.labels[row] != *only_class) continue;
            const bool second_right = second.classes[row] == test.labels[row];
            if (first.classes[row] == test.labels[row]) {
                ++(second_right ? counts.both_right : counts.only_first);
            } else {
                ++(second_right ? counts.only_second : counts.both_wrong);
            }
        }
        if (counts.rows() > 0) by_unit.push_back(counts);
    }
    return clustered_difference(by_unit, risk);
}

Difference gain_on_test_rows(Score score, const Dataset& test, const Answers& first, const Answers& second,
                             double risk) {
    const std::vector<Rows> units = inseparable_units(test, test.all_rows());
    if (score == Score::accuracy) return gain_in_accuracy(test, units, first, second, risk);
    if (score == Score::balanced) {
        std::vector<Difference> by_class;
        for (const int label : std::set(test.labels.begin(), test.labels.end()))
            by_class.push_back(gain_in_accuracy(test, units, first, second, risk, label));
        return mean_difference(by_class);
    }
    const Vector gains = score_by_row(score, first, test.labels) - score_by_row(score, second, test.labels);
    return clustered_mean(gains, units, risk);
}

class ComparisonRun {
public:
    ComparisonRun(const TrainingSubset& subset, const Dataset& test, const Settings& settings,
                  ComparisonOptions options, const Control& control)
        : subset_(subset),
          test_(test),
          settings_(settings),
          control_(control),
          result_{std::move(options), subset.data->schema.classes} {
        if (result_.options.on_test_rows && test.schema.classes.size() > result_.classes.size())
            result_.classes = test.schema.classes;
        result_.options.methods.insert(Method::plml);
        result_.score = settings.score;
        const Confusion none(std::ssize(result_.classes));
        for (const Method method : compared_methods(result_.options.methods, settings.method))
            result_.methods.push_back({{method_name(method), method_title(method), none}, method});
        for (const Yardstick& yardstick : yardsticks) {
            if (std::ssize(result_.classes) <= yardstick.most_classes)
                result_.yardsticks.push_back({yardstick.name, yardstick.title, none});
        }
        for (Outcome& outcome : result_.methods) outcomes_.push_back(&outcome);
        for (Outcome& outcome : result_.yardsticks) outcomes_.push_back(&outcome);
    }

    MethodComparison on_test_rows() {
        if (test_.size() == 0) throw InputError("There are no held-out or test rows to compare on.");
        Predictions answers;
        run_split(subset_.rows, test_, 0, 1, answers);
        for (Outcome* other : outcomes_) {
            other->score =
                score_by_row(result_.score, other->answers = answers[other->name], test_.labels).mean();
            if (other->name != own_)
                other->plml_gain =
                    gain_on_test_rows(result_.score, test_, answers[own_], other->answers, result_.risk());
        }
        result_.rows = test_.row_numbers;
        result_.labels = test_.labels;
        return finish();
    }

    MethodComparison on_folds() {
        const Dataset& data = *subset_.data;
        ComparisonOptions& options = result_.options;
        const int asked = options.folds;
        std::map<std::string_view, std::vector<double>> differences;
        Random random(settings_.seed, Stream::folds);

        for (int repeat = 0, done = 0; repeat < options.repeats; ++repeat) {
            const std::vector<Fold> folds = make_folds(data, subset_.rows, asked, random.fork());
            options.folds = static_cast<int>(folds.size());
            if (repeat == 0) append(result_.warnings, fold_warnings(folds));
            Predictions answers;
            Rows scored;
            for (const Fold& fold : folds) {
                run_split(fold.training, data.subset(fold.held_out), done++, options.folds * options.repeats,
                          answers);
                scored.insert(scored.end(), fold.held_out.begin(), fold.held_out.end());
            }
            const std::vector<int> labels = gather(data.labels, scored);
            const Vector of_plml = score_by_row(result_.score, answers[own_], labels);
            for (Outcome* other : outcomes_) {
                const Vector merits = score_by_row(result_.score, answers[other->name], labels);
                other->score += merits.mean() / options.repeats;
                if (repeat == 0) other->answers = answers[other->name];
                // A fold counts by its size, so that the mean is the difference of the scores shown.
                const Vector gains = (of_plml - merits) * options.folds / merits.size();
                for (Index first = 0; const Fold& fold : folds) {
                    differences[other->name].push_back(gains.segment(first, std::ssize(fold.held_out)).sum());
                    first += std::ssize(fold.held_out);
                }
            }
            if (repeat > 0) continue;
            result_.rows = gather(data.row_numbers, scored);
            result_.labels = labels;
        }
        const auto units = static_cast<double>(inseparable_units(data, subset_.rows).size());
        for (Outcome* other : outcomes_) {
            if (other->name == own_) continue;
            other->plml_gain = corrected_resampled_difference(
                differences[other->name], 1.0 / (options.folds - 1), options.folds / units, result_.risk());
        }

        warn_about_folds(asked);
        return finish();
    }

private:
    /// Appends each method's answers.
    void run_split(const Rows& training, const Dataset& test, int number, int splits, Predictions& answers) {
        const Dataset& data = *subset_.data;
        const int majority = majority_class(gather(data.labels, training));
        result_.majority_rate += static_cast<double>(std::ranges::count(test.labels, majority));
        const bool learnable = can_learn_from(data, training);
        const bool first_repeat = result_.options.on_test_rows || number < result_.options.folds;

        double done = 0;
        const Control part{control_.should_stop, [&](std::string_view /*activity*/, double fraction) {
                               const double within =
                                   (done + fraction) / static_cast<double>(outcomes_.size());
                               control_.report("Comparing", (number + within) / splits);
                           }};
        const auto score = [&](Outcome& outcome, const std::function<Answers()>& learn) {
            part.report("", 0);
            const Stopwatch watch;
            Answers found{std::vector<int>(test.size(), majority), Matrix::Zero(test.size(), majority + 1)};
            found.probabilities.col(majority).setOnes();
            if (learnable) found = learn();
            keep(found, answers[outcome.name]);
            outcome.seconds += watch.seconds();
            outcome.confusion.add(test.labels, found.classes);
            ++done;
        };
        for (MethodResult& result : result_.methods) {
            Settings& settings = result.settings.emplace_back(settings_);
            settings.method = result.method;
            score(result, [&] {
                return answer({subset_.data, training, subset_.pinned_anchors}, test, part, settings,
                              first_repeat || result_.score == Score::auc);
            });
        }
        const PlainSplit split(data, training, test.values, control_.silent());
        for (Outcome& outcome : result_.yardsticks)
            score(outcome, [&] {
                return answer(*std::ranges::find(yardsticks, outcome.name, &Yardstick::name), split);
            });
    }

    /// Where every class is to count the same, a yardstick gets the same help with the rare ones.
    Answers answer(const Yardstick& yardstick, const PlainSplit& split) const {
        Answers answers{.probabilities = yardstick.probabilities(
                            split, Random(settings_.seed, Stream::sampling), control_.silent())};
        Vector sizes = Vector::Zero(split.classes);
        if (settings_.score == Score::balanced || settings_.class_weight == ClassWeight::balanced) {
            for (const int label : split.labels) ++sizes[label];
        }
        for (const auto& chances : answers.probabilities.rowwise())
            chances.cwiseQuotient(sizes.cwiseMax(1)).maxCoeff(&answers.classes.emplace_back());
        return answers;
    }

    void keep(const Answers& part, Answers& all) const {
        all.classes.insert(all.classes.end(), part.classes.begin(), part.classes.end());
        all.probabilities.conservativeResizeLike(
            Matrix::Zero(std::ssize(all.classes), std::ssize(result_.classes)));
        all.probabilities.bottomLeftCorner(part.probabilities.rows(), part.probabilities.cols()) =
            part.probabilities;
    }

    /// Each method has a pipeline of its own, so that none is timed with stages that another paid for.
    Answers answer(const TrainingSubset& subset, const Dataset& test, const Control& control,
                   Settings& settings, bool with_probabilities) {
        const ComparisonOptions& options = result_.options;
        if (options.tune)
            settings =
                tune(subset, settings, options.budget.value_or(usual_budget(subset)), control).settings;
        const TrainingResult training = Pipeline(subset.data, subset.rows)
                                            .train({.settings = settings,
                                                    .pinned_anchors = subset.pinned_anchors,
                                                    .control = control.silent()});
        if (settings.method == Method::plml && training_warnings_.empty())
            training_warnings_ = training.warnings;
        const Classifier classifier(with_choices(training.model, control.silent()), control.silent());
        settings.k = classifier.model().settings.k;
        const Matrix queries = training.model.training_set->space.to_model(test.values, control.silent());
        return with_probabilities ? classifier.answer(queries, control.silent())
                                  : Answers{classifier.predict(queries, control.silent())};
    }

    void warn_about_folds(int asked) {
        const int folds = result_.options.folds;
        if (folds < asked)
            result_.warnings.emplace_back(fmt::format(
                "Using {} folds instead of {}: there are no more separate groups of rows.", folds, asked));
        std::vector<std::string> small;
        const std::vector<int> sizes = subset_.data->class_sizes();
        for (std::size_t label = 0; label < sizes.size(); ++label) {
            if (sizes[label] > 0 && sizes[label] < folds) small.push_back(result_.classes[label]);
        }
        if (!small.empty())
            result_.warnings.emplace_back(
                fmt::format("With fewer rows than the {} folds, and so absent from some: class {}.", folds,
                            listed_in_quotes(small)));
    }

    MethodComparison finish() {
        result_.majority_rate /= static_cast<double>(result_.methods[0].confusion.rows());
        for (Outcome* outcome : outcomes_)
            outcome->auc = result_.score == Score::auc
                               ? outcome->score
                               : mean_area_under_roc(outcome->answers.probabilities, result_.labels);
        append(result_.warnings,
               below_majority_warning(result_.of(Method::plml).confusion.accuracy(), result_.majority_rate));
        for (const Message& warning : training_warnings_)
            result_.warnings.push_back(warning.after("In training PLML: "));
        return std::move(result_);
    }

    const TrainingSubset& subset_;
    const Dataset& test_;
    const Settings& settings_;
    const Control& control_;
    MethodComparison result_;
    std::vector<Outcome*> outcomes_;
    std::string_view own_ = method_name(Method::plml);
    Warnings training_warnings_;
};

std::string verdict_among_usual(const MethodComparison& comparison) {
    const Verdict plain = comparison.against(Method::euclidean).verdict();
    const Verdict global = comparison.against(Method::global).verdict();
    if (plain == Verdict::worse)
        return "Local metrics do harm here: PLML is worse than plain Euclidean distance.";
    if (global == Verdict::worse)
        return "Local metrics do not help here: one global metric does better than PLML.";
    if (plain == Verdict::undecided)
        return "No detectable gain: PLML and plain Euclidean distance differ by no more than chance could "
               "explain.";
    return global == Verdict::better
               ? "Local metrics help here: PLML is better than both Euclidean distance and one global metric."
               : "Learning a metric helps here: PLML is better than Euclidean distance, but shows no "
                 "detectable gain over one global metric.";
}

/// A sentence for each verdict that PLML has against any of them.
template <class Kind>
std::string relations_to(const std::vector<Kind>& others, std::string (*named)(std::string_view title)) {
    constexpr std::array relations{"It is better than", "It is worse than",
                                   "Chance could explain its difference from"};
    std::map<Verdict, std::vector<std::string>> names;
    for (const Outcome& other : others) {
        if (other.plml_gain) names[other.plml_gain->verdict()].push_back(named(other.title));
    }
    std::string text;
    for (const auto& [verdict, some] : names)
        text += fmt::format(" {} {}.", relations.at(static_cast<std::size_t>(verdict)),
                            listed(some, some.size()));
    return text;
}

std::string verdict_among_many(const MethodComparison& comparison) {
    const std::string text =
        fmt::format("PLML ranks {} of {}.", comparison.rank_of(comparison.of(Method::plml)),
                    comparison.methods.size()) +
        relations_to(comparison.methods, [](std::string_view title) { return std::string(title); });
    const std::size_t others = comparison.methods.size() - 1;
    return others > 1 ? text + fmt::format(" This allows for making {} comparisons.", others) : text;
}

}  // namespace

MethodComparison compare_methods(const TrainingSubset& subset, const Dataset& test, const Settings& settings,
                                 ComparisonOptions options, const Control& control) {
    require_two_classes(*subset.data, subset.rows);
    const bool on_test_rows = options.on_test_rows;
    ComparisonRun run(subset, test, settings, std::move(options), control);
    return on_test_rows ? run.on_test_rows() : run.on_folds();
}

std::vector<int> suspect_labels(const MethodComparison& comparison, std::size_t most) {
    const Answers& answers = comparison.of(Method::plml).answers;
    Vector doubts(std::ssize(comparison.rows));
    for (Index i = 0; i < doubts.size(); ++i)
        doubts[i] =
            answers.classes[i] == comparison.labels[i] ? -1 : -answers.probabilities(i, comparison.labels[i]);
    std::vector<int> suspects = largest_entries(doubts, most);
    std::erase_if(suspects, [&](int i) { return answers.classes[i] == comparison.labels[i]; });
    return suspects;
}

std::string comparison_basis(const MethodComparison& comparison) {
    const ComparisonOptions& options = comparison.options;
    const std::string folds = (options.repeats > 1 ? fmt::format("{} times ", options.repeats) : "") +
                              counted(options.folds, "fold") + " of " +
                              counted(std::ssize(comparison.rows), "row");
    return (options.on_test_rows ? counted(comparison.methods[0].confusion.rows(), "test row") : folds) +
           (options.tune ? ", each method tuned on its training rows" : "");
}

std::string difference_text(const Difference& difference) {
    return fmt::format("{:+.1f} points ({:+.1f} to {:+.1f})", flushed(100 * difference.estimate, 1),
                       flushed(100 * difference.low, 1), flushed(100 * difference.high, 1));
}

std::string_view MethodComparison::verdict_words(const Difference& gain) const {
    if (!unfairness.empty()) return "not a fair comparison";
    const Verdict verdict = gain.verdict();
    return verdict == Verdict::undecided ? "no detectable gain" : verdict_name(verdict);
}

std::vector<const Outcome*> MethodComparison::outcomes() const {
    std::vector<const Outcome*> all;
    all.reserve(methods.size() + yardsticks.size());
    for (const Outcome& outcome : methods) all.push_back(&outcome);
    for (const Outcome& outcome : yardsticks) all.push_back(&outcome);
    return all;
}

bool MethodComparison::has_usual_methods() const {
    return std::ranges::equal(methods, usual_methods(), {}, &MethodResult::method);
}

std::string MethodComparison::gain_heading() const {
    constexpr std::array headings{"Gain of PLML", "Balanced gain of PLML", "AUC gain of PLML"};
    return fmt::format("{} ({:.3g}% interval)", headings.at(static_cast<std::size_t>(score)),
                       100 * (1 - risk()));
}

int MethodComparison::rank_of(const Outcome& result) const {
    return 1 + static_cast<int>(std::ranges::count_if(
                   methods, [&](const MethodResult& other) { return other.score > result.score + 1e-12; }));
}

std::string overall_verdict(const MethodComparison& comparison) {
    if (!comparison.unfairness.empty()) return comparison.unfairness;
    return (comparison.has_usual_methods() ? verdict_among_usual(comparison)
                                           : verdict_among_many(comparison)) +
           relations_to(comparison.yardsticks,
                        [](std::string_view title) { return "the " + ascii_lower(title); }) +
           (comparison.score == Score::accuracy
                ? ""
                : fmt::format(" This is by {}.", score_title(comparison.score)));
}

ClassCurves class_curves(const Matrix& probabilities, std::span<const int> labels, int label) {
    constexpr double finest_step = 0.002;
    const std::vector<RocPoint> cuts = cuts_of(probabilities.col(label).transpose(), labels, label);
    ClassCurves curves{.auc = area_under_roc(cuts)};
    if (std::isnan(curves.auc)) return curves;
    Matrix points(std::ssize(cuts), 3);
    Rows kept{0};
    for (int i = 0; i < points.rows(); ++i) {
        // Nothing is let through at first, and the curve starts level.
        const RocPoint& some = cuts[std::max(i, 1)];
        points.row(i) << cuts[i].false_positives / cuts.back().false_positives,
            cuts[i].true_positives / cuts.back().true_positives,
            some.true_positives / (some.true_positives + some.false_positives);
        if (i == 0) continue;
        curves.average_precision += (points(i, 1) - points(i - 1, 1)) * points(i, 2);
        if (i + 1 == points.rows() || (points.row(i) - points.row(kept.back())).norm() > finest_step)
            kept.push_back(i);
    }
    curves.roc = gather_rows(points, kept).leftCols(2);
    curves.precision_recall = gather_rows(points, kept).rightCols(2);
    return curves;
}

int rarest_class(const Confusion& confusion) {
    const Vector sizes = confusion.counts().rowwise().sum();
    int rarest = 0;
    (sizes.array() > 0).select(sizes, HUGE_VAL).minCoeff(&rarest);
    return rarest;
}

}  // namespace plml
