#pragma once

#include "core/base/interval.h"
#include "core/data/model_space.h"
#include "core/learn/hand_metric.h"
#include "core/learn/method_table.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plml {

enum class QueryWeights { smooth, nearest };
enum class Vote { majority, distance, soft };
enum class ClassWeight { none, balanced };
enum class Score { accuracy, balanced, auc };

/// The steps of training, in order. A setting belongs to the first step that it changes.
enum class Stage { space, anchors, graph, weights, triplets, metrics, vote };

/// `setting_specs` gives the meaning and range of each. These values are the plain method; a table starts
/// from those in core/project/defaults.h.
struct Settings {
    Method method = Method::plml;
    Scaling scale = Scaling::standard;
    double pca = 0;
    int seed = 1;
    int anchors = 20;
    int graph_k = 6;
    double lambda1 = 1;
    double lambda2 = 10;
    int k1 = 3;  ///< 0 for automatic.
    int k2 = 3;
    double alpha1 = 0;
    double alpha1_factor = 1;
    double alpha2 = 1;
    int passes = 1;
    int rank = 0;  ///< 0 for all directions.
    int k = 1;     ///< 0 for automatic.
    Vote vote = Vote::majority;
    ClassWeight class_weight = ClassWeight::none;
    double threshold = 0;
    Score score = Score::accuracy;
    double floor = 0.02;
    QueryWeights query_weights = QueryWeights::smooth;
    double tol = 0;
    int max_iterations = 1000;

    /// If not empty, it stands in for `class_weight`: a weight for each class, as Python can give them.
    std::vector<double> own_class_weights;
    /// It has no flag and no slider.
    HandMetric by_hand;

    bool operator==(const Settings&) const = default;
};

/// Where the window puts a setting's control.
enum class Placement { with_its_stage, with_the_data, advanced, with_the_scores };

/// One setting, declared once for the flags, the sliders, validation and the project file.
struct SettingSpec {
    std::string_view name;
    std::string_view title;
    std::string_view symbol;
    std::string_view help;
    Stage stage;
    double (*get)(const Settings&);
    void (*set)(Settings&, double);
    bool whole = false;
    Interval allowed;
    Interval slider;
    bool logarithmic = false;
    /// If set, the value 0 has this name and a meaning of its own.
    std::string_view zero_word;
    /// If set, the values are 0, 1, … and have these names.
    std::vector<std::string_view> choices;

    /// Whether only values below 1 may have a fraction.
    bool whole_from_one = false;
    /// Whether accuracy is worth plotting against it.
    bool sweepable = false;
    Placement placement = Placement::with_its_stage;

    std::string text(double value) const;
    /// Throws InputError, saying what is allowed.
    double parse(std::string_view text) const;
    std::string allowed_text() const;
    std::string json_key() const;
};

std::span<const SettingSpec> setting_specs();
/// Throws InputError if there is none of that name.
const SettingSpec& setting_spec(std::string_view name);
void set_from_text(Settings& settings, std::string_view name, std::string_view text);
/// As a slider sets it: a multiple of the automatic α1 would have no effect beside a fixed α1, and so clears
/// that.
Settings with_value(Settings settings, const SettingSpec& spec, double value);

}  // namespace plml
