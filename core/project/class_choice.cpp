#include "core/project/class_choice.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace plml {

namespace {

std::optional<int> find_class(const Schema& schema, std::string_view name) {
    const std::vector<std::string>& classes = schema.classes;
    auto found = std::ranges::find(classes, name);
    if (found == classes.end()) found = std::ranges::find(classes, ascii_lower(trimmed(name)), ascii_lower);
    return found == classes.end() ? std::nullopt : std::optional(static_cast<int>(found - classes.begin()));
}

}  // namespace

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
    // An example is drawn afresh for each seed, with all its classes.
    source.edited = source.edited || source.example;
    project.data = std::make_shared<Dataset>(with_only(*project.data, source.classes));
    if (project.test) project.test = std::make_shared<Dataset>(with_only(*project.test, source.classes));
    const double share = project.holdout;
    return with_holdout(std::move(project), share);
}

}  // namespace plml
