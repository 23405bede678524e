#pragma once

#include "core/learn/model.h"

namespace plml {

class TrainingRun;

/// A part of a formula. A Latin letter on its own is a variable, and _{…} is a subscript.
struct FormulaTerm {
    std::string_view text;
    std::string_view meaning;
    /// Those that act on it.
    std::vector<std::string_view> settings;
};

/// All that the program knows about one way of learning a metric.
struct MethodSpec {
    /// In flags, JSON and project files.
    std::string_view name;
    std::string_view title;
    /// One sentence, for a tooltip and the guide.
    std::string_view help;
    /// The settings that it reads, by name, besides those that all methods have: the scaling, PCA, the seed
    /// and the vote.
    std::vector<std::string_view> settings;
    /// The terms of what its solver minimises, and the metric that results. Empty for PLML's own.
    std::vector<FormulaTerm> objective;
    FormulaTerm metric;

    /// Learns the model, which starts out Euclidean. A method with one metric only has to set that.
    void (*fit)(TrainingRun& run);
    /// For a method with several basis metrics: how much of each one each query measures with.
    Matrix (*weights_at)(const Model& model, const Matrix& queries, const Control& control) = nullptr;

    /// For a method without basis metrics: each query's own positive definite metric, as a row.
    Matrix (*metrics_at)(const Model& model, const Matrix& queries, const Control& control) = nullptr;

    bool reads(std::string_view setting) const;
    bool has_anchors() const { return reads("anchors"); }
    bool has_triplets() const { return reads("k2"); }
};

#define PLML_ROW(name) MethodSpec name##_method();
PLML_METHODS(PLML_ROW)
#undef PLML_ROW

const MethodSpec& method_spec(Method method);

inline std::string_view method_name(Method method) {
    return method_spec(method).name;
}

inline std::string_view method_title(Method method) {
    return method_spec(method).title;
}

/// Whether the setting changes anything under `method`.
inline bool setting_applies(const SettingSpec& spec, Method method) {
    return method_spec(method).reads(spec.name);
}

/// These and `own`, in the table's order.
std::vector<Method> compared_methods(MethodSet methods, Method own);

/// From lists of names between commas, or "all". Throws InputError.
MethodSet methods_named(const std::vector<std::string>& lists);

}  // namespace plml
