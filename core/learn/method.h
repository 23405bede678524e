#pragma once

#include "core/learn/model.h"

namespace plml {

class TrainingRun;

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
    /// Whether it is trained beside the chosen method, for the list of scores and for `plml compare`.
    bool always_compared = false;

    /// Learns the model, which starts out Euclidean. A method with one metric only has to set that.
    void (*fit)(TrainingRun& run);
    /// For a method with several basis metrics: how much of each one each query measures with.
    Matrix (*weights_at)(const Model& model, const Matrix& queries, const Control& control) = nullptr;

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

/// Those that are always compared, and `chosen`, in the table's order.
std::vector<Method> compared_methods(Method chosen = Method::plml);

}  // namespace plml
