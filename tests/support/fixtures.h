#pragma once

#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/live/snapshot.h"
#include "core/tables/import/open_project.h"

#include <QTemporaryDir>
#include <QTest>
#include <numeric>

namespace plml::test {

inline std::string data_path(const std::string& name) {
    return PLML_SOURCE_DIR "/tests/data/" + name;
}

inline std::string sample_path(const std::string& name) {
    return PLML_SOURCE_DIR "/resources/samples/" + name;
}

inline Random random_for(std::uint64_t seed) {
    return {seed, Stream::sampling};
}

inline Matrix normal_matrix(Index rows, Index columns, Random& random) {
    Matrix matrix(rows, columns);
    for (double& value : matrix.reshaped()) value = random.normal();
    return matrix;
}

inline Matrix simplex_rows(Index rows, Index columns, Random& random) {
    Matrix weights = normal_matrix(rows, columns, random).cwiseMax(0);
    for (auto row : weights.rowwise()) {
        row[random.below(columns)] += 0.1;
        row /= row.sum();
    }
    return weights;
}

inline Dataset dataset_of(const Matrix& values, const std::vector<int>& labels) {
    Dataset data{.schema = {.label = "label"}, .values = values, .labels = labels};
    for (Index j = 0; j < values.cols(); ++j) data.schema.features.push_back({"f" + std::to_string(j + 1)});
    for (int label = 0; label <= std::ranges::max(labels); ++label)
        data.schema.classes.push_back("c" + std::to_string(label));
    for (int row = 1; row <= values.rows(); ++row) data.row_numbers.push_back(row);
    return data;
}

/// Overlapping round clouds, one for each class.
inline Dataset blobs(Index rows, Index dimensions, int classes, std::uint64_t seed) {
    Random random = random_for(seed);
    const Matrix centres = 1.2 * normal_matrix(classes, dimensions, random);
    Matrix values = normal_matrix(rows, dimensions, random);
    std::vector<int> labels(rows);
    for (Index i = 0; i < rows; ++i) values.row(i) += centres.row(labels[i] = static_cast<int>(i % classes));
    return dataset_of(values, labels);
}

inline Project example(std::string_view name, int seed = 1) {
    return example_project(usual_example(name), {.scale = Scaling::uniform, .seed = seed});
}

/// With the usual split, and the plain method's settings.
inline Project sample(const std::string& name) {
    return with_settings(open_with_split({.path = sample_path(name)}).project, {});
}

inline Rows order_by(const Vector& keys) {
    Rows order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return keys[i]; });
    return order;
}

inline double squared_length(const Matrix& metric, const Vector& difference) {
    return (difference * metric).dot(difference);
}

/// What the other training points say of each.
inline std::vector<int> left_out_classes(const Classifier& classifier) {
    return classifier.answer_left_out(classifier.model().training_set->all_points()).classes;
}

inline bool close_to(double value, double expected, double tolerance) {
    const bool close = std::abs(value - expected) <= tolerance * std::max(1.0, std::abs(expected));
    if (!close) qWarning("%.12g is not within %g of %.12g", value, tolerance, expected);
    return close;
}

template <class Text>
bool mentions(const std::vector<Text>& texts, std::string_view part) {
    return std::ranges::any_of(
        texts, [&](const Message& message) { return message.text.find(part) != std::string::npos; });
}

/// The message and the options of the InputError that `action` throws, or an empty text.
inline QString refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return QString::fromStdString(joined({error.what(), joined(error.options, " ")}, " ")).trimmed();
    }
    return {};
}

}  // namespace plml::test
