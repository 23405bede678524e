#include "core/project/edits.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace plml {

namespace {

/// The system may kill a program that takes too much, and not refuse it, so this asks first.
const Dataset& to_be_copied(const Project& project) {
    require_memory(static_cast<double>(project.data->values.size() * sizeof(double)), "Changing the rows");
    return *project.data;
}

Project with_data(Project project, Dataset data) {
    project.data = std::make_shared<Dataset>(std::move(data));
    project.source.edited = true;
    return project;
}

std::optional<int> find_class(const Schema& schema, std::string_view name) {
    const std::vector<std::string>& classes = schema.classes;
    auto found = std::ranges::find(classes, name);
    if (found == classes.end()) found = std::ranges::find(classes, ascii_lower(trimmed(name)), ascii_lower);
    return found == classes.end() ? std::nullopt : std::optional(static_cast<int>(found - classes.begin()));
}

}  // namespace

Project empty_canvas() {
    Project project =
        project_of({.schema = {{{"x"}, {"y"}}, "label", {"a", "b", "c"}}, .values = Matrix(0, 2)}, "Canvas");
    project.source.edited = true;
    project.settings = example_defaults();
    project.holdout = 0.5;
    return project;
}

Project with_points_added(Project project, const Matrix& values, int label) {
    Dataset data = to_be_copied(project);
    int number = data.size() > 0 ? std::min(0, std::ranges::min(data.row_numbers)) : 0;
    data.values.conservativeResize(data.size() + values.rows(), Eigen::NoChange);
    data.values.bottomRows(values.rows()) = values;
    data.labels.resize(data.size(), label);
    if (!data.groups.empty()) data.groups.resize(data.size(), no_group);
    while (std::ssize(data.row_numbers) < data.size()) data.row_numbers.push_back(--number);
    HeldOut held_out = *project.held_out;
    held_out.resize(data.size(), false);
    project.held_out = std::make_shared<HeldOut>(std::move(held_out));
    return with_data(project, std::move(data));
}

Project with_points_sprayed(Project project, const Matrix& values, int label) {
    project = with_points_added(std::move(project), values, label);
    if (!is_painted(*project.data)) return project;
    HeldOut held_out = *project.held_out;
    for (Index row = project.data->size() - values.rows(); row < project.data->size(); ++row)
        held_out[row] = painted_point_is_held_out(project.data->row_numbers[row], project.holdout);
    project.held_out = std::make_shared<HeldOut>(std::move(held_out));
    return project;
}

Project without_rows(Project project, const Rows& rows) {
    if (rows.empty()) return project;
    std::vector<bool> removed(project.data->size());
    for (const int row : rows) removed[row] = true;
    const Rows kept = rows_where(removed, false);
    project.held_out = std::make_shared<HeldOut>(gather(*project.held_out, kept));
    return with_data(project, to_be_copied(project).subset(kept));
}

Project with_row_moved(Project project, int row, const Vector& values) {
    Dataset data = to_be_copied(project);
    data.values.row(row) = values;
    return with_data(std::move(project), std::move(data));
}

Project with_rows_relabelled(Project project, const Rows& rows, int label) {
    if (std::ranges::all_of(rows, [&](int row) { return project.data->labels[row] == label; }))
        return project;
    Dataset data = to_be_copied(project);
    for (const int row : rows) data.labels[row] = label;
    return with_data(std::move(project), std::move(data));
}

Project with_class_added(Project project) {
    Dataset data = to_be_copied(project);
    std::vector<std::string>& classes = data.schema.classes;
    const std::size_t known = classes.size();
    if (known >= limits::classes) return project;
    // The test rows may have further classes, and their numbers must not be given to a new one.
    if (project.test && project.test->schema.classes.size() > known)
        classes.push_back(project.test->schema.classes[known]);
    for (std::size_t i = known; classes.size() == known; ++i) {
        const std::string name = i < 26 ? std::string(1, static_cast<char>('a' + i)) : std::to_string(i + 1);
        if (std::ranges::count(classes, name) == 0) classes.push_back(name);
    }
    return with_data(std::move(project), std::move(data));
}

Project with_anchor_pinned(Project project, Index pin, const Vector& values) {
    Matrix& pinned = project.pinned_anchors;
    if (pin >= pinned.rows()) pinned.conservativeResize(pinned.rows() + 1, values.size());
    pinned.row(std::min(pin, pinned.rows() - 1)) = values;
    return project;
}

Project without_anchor(Project project, const Model& model, Index anchor) {
    const Index count = model.anchors.rows();
    if (count < 2) return project;
    Matrix others(count - 1, model.dimensions());
    others << model.anchors.topRows(anchor), model.anchors.bottomRows(count - anchor - 1);
    project.pinned_anchors = model.training_set->space.to_data(others);
    project.settings.anchors = static_cast<int>(others.rows());
    if (auto& ellipses = project.settings.by_hand.ellipses;
        model.is_by_hand() && anchor < std::ssize(ellipses)) {
        ellipses.push_back(project.settings.by_hand.at(count));
        ellipses.erase(ellipses.begin() + anchor);
    }
    return project;
}

Project with_hand_metric(Project project, Method method, double radius) {
    // More ellipses would be a chore to shape.
    constexpr int most_anchors = 6;
    Settings& settings = project.settings;
    radius = std::clamp(radius, hand_axis_lengths.low, hand_axis_lengths.high);
    settings.method = method;
    settings.by_hand = {method, {{0, radius, radius}}};
    if (method_spec(method).has_anchors()) settings.anchors = std::min(settings.anchors, most_anchors);
    return project;
}

Project with_hand_ellipse(Project project, Index anchor, const HandEllipse& ellipse) {
    HandMetric& hand = project.settings.by_hand;
    if (hand.ellipses.empty()) return project;
    // Otherwise the circles that have not been touched would follow the first ellipse's area.
    const Index last = method_spec(hand.method).has_anchors() ? project.settings.anchors - 1 : 0;
    hand.set(last, hand.at(last));
    hand.set(anchor, ellipse);
    return project;
}

Project without_hand_metric(Project project) {
    project.settings.by_hand = {};
    return project;
}

std::vector<int> classes_named(const Schema& schema, const std::vector<std::string>& names) {
    std::set<int> labels;
    for (const std::string& item : names) {
        for (const std::string& name : find_class(schema, item) ? std::vector{item} : split(item, ',')) {
            const std::optional<int> label = find_class(schema, name);
            if (!label)
                throw InputError(fmt::format("There is no class {}. The classes are {}.", in_quotes(name),
                                             listed_in_quotes(schema.classes, 12)));
            labels.insert(*label);
        }
    }
    return {labels.begin(), labels.end()};
}

Dataset with_only(const Dataset& data, const std::vector<std::string>& classes) {
    std::vector<int> new_labels;
    new_labels.reserve(data.schema.classes.size());
    for (const std::string& name : data.schema.classes)
        new_labels.push_back(static_cast<int>(std::ranges::find(classes, name) - classes.begin()));
    Rows kept = data.all_rows();
    std::erase_if(kept, [&](int row) { return new_labels[data.labels[row]] == std::ssize(classes); });
    Dataset chosen = data.subset(kept);
    chosen.labels = gather(new_labels, chosen.labels);
    chosen.schema.classes = classes;
    return chosen;
}

Project with_classes(Project project, const std::vector<int>& labels) {
    if (labels.size() < 2) throw InputError("Choose two classes or more, since learning tells them apart.");
    Source& source = project.source;
    source.classes = gather(project.data->schema.classes, labels);
    project.settings.own_class_weights.clear();
    // An example is drawn afresh for each seed, with all its classes.
    source.edited = source.edited || source.example;
    project.data = std::make_shared<Dataset>(with_only(*project.data, source.classes));
    if (project.test) project.test = std::make_shared<Dataset>(with_only(*project.test, source.classes));
    const double share = project.holdout;
    return with_holdout(std::move(project), share);
}

}  // namespace plml
