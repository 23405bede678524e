// The numerical core against independent truth, without Qt, which cannot be had for every system that it is
// run on. Its argument is the folder tests/data.

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/learn/classifier.h"
#include "core/learn/pipeline.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace plml::test {
namespace {

int failures = 0;

void check(bool holds, std::string_view what) {
    fmt::print("{} {}\n", holds ? "ok    " : "FAILED", what);
    failures += holds ? 0 : 1;
}

std::string text_of(const std::string& path) {
    const InputFile file(path);
    std::string text;
    std::string buffer(4096, '\0');
    for (std::size_t count = 1; count > 0; text.append(buffer, 0, count)) count = file.read_some(buffer, {});
    return text;
}

/// A plain CSV file whose last column may be a label of one letter.
Dataset table_of(const std::string& path) {
    const std::vector<std::string> lines = split(trimmed(text_of(path)), '\n');
    Dataset data;
    for (const std::string& name : split(lines[0], ',')) {
        if (trimmed(name) != "label") data.schema.features.push_back({name});
    }
    data.values.resize(std::ssize(lines) - 1, std::ssize(data.schema.features));
    for (int row = 0; row < data.size(); ++row) {
        const std::vector<std::string> cells = split(trimmed(lines[row + 1]), ',');
        for (Index j = 0; j < data.dimensions(); ++j)
            data.values(row, j) = parse_number(cells[j]).value_or(NAN);
        std::vector<std::string>& classes = data.schema.classes;
        if (std::ranges::count(classes, cells.back()) == 0) classes.push_back(cells.back());
        data.labels.push_back(static_cast<int>(std::ranges::find(classes, cells.back()) - classes.begin()));
        data.row_numbers.push_back(row + 1);
    }
    return data;
}

TrainingResult trained(const Dataset& data, const TrainingRequest& request) {
    return Pipeline(std::make_shared<Dataset>(data), data.all_rows()).train(request);
}

void reach_the_reference_optima(const std::string& folder) {
    const auto reference = nlohmann::json::parse(text_of(folder + "/case.json"));
    TrainingRequest request{{.scale = Scaling::none, .tol = 1e-6, .max_iterations = 100'000},
                            table_of(folder + "/anchors.csv").values};
    request.settings.anchors = static_cast<int>(request.pinned_anchors.rows());
    for (const auto& [name, value] : reference.at("settings").items())
        set_from_text(request.settings, name, value.dump());
    const TrainingResult result = trained(table_of(folder + "/points.csv"), request);
    const auto& optimum = reference.at("optimum");
    check(result.graph->edge_count() == optimum.at("graph_edges") &&
              result.triplet_count == optimum.at("triplets") &&
              std::abs(result.weights.last().objective() / optimum.at("weights_objective").get<double>() -
                       1) < 1e-5 &&
              std::abs(result.metrics.last().objective() / optimum.at("metrics_objective").get<double>() -
                       1) < 1e-4,
          "the reference optima of " + folder.substr(folder.rfind('/') + 1));
}

/// Whole numbers give many ties, which go to the earlier point only if all searches round alike.
Dataset awkward_data(Index dimensions) {
    Dataset data = generate(find_example("shells"), 300, 0.02, 1);
    Random random(dimensions, Stream::sampling);
    data.values.conservativeResize(Eigen::NoChange, dimensions);
    for (Index j = 3; j < dimensions; ++j) {
        data.schema.features.push_back({std::to_string(j)});
        for (double& value : data.values.col(j)) value = 0.2 * random.normal();
    }
    data.values = (5 * data.values).array().round();
    return data;
}

bool equals_brute_force(const Classifier& classifier) {
    const Matrix& points = classifier.model().training_set->points();
    const Matrix queries = 0.5 * (points.topRows(50) + points.bottomRows(50));
    const NeighbourTable found = classifier.neighbours(queries, 4);
    for (Index i = 0; i < queries.rows(); ++i) {
        const Matrix metric = classifier.metric_at(queries.row(i));
        std::vector<Neighbour> all;
        for (int point = 0; point < points.rows(); ++point) {
            const Vector step = points.row(point) - queries.row(i);
            all.push_back(
                {classifier.model().settings.method == Method::euclidean
                     ? squared_distance(row_data(points, point), row_data(queries, i), points.cols())
                     : step.lazyProduct(metric).dot(step),
                 point});
        }
        std::ranges::sort(all, std::less());
        for (int rank = 0; rank < 4; ++rank) {
            const Neighbour& given = found.of(i)[rank];
            if (classifier.model().settings.method == Method::euclidean
                    ? given != all[rank]
                    : std::abs(given.squared_distance - all[rank].squared_distance) >
                          1e-8 * all[rank].squared_distance)
                return false;
        }
    }
    return true;
}

void keep_the_contract(Method method, Index dimensions) {
    const Dataset data = awkward_data(dimensions);
    const TrainingRequest request{{.method = method}};
    const Classifier classifier(trained(data, request).model);
    Matrix alone;
    with_threads(1, [&] { alone = trained(data, request).model.basis; });
    const Matrix probabilities = classifier.answer(classifier.model().training_set->points()).probabilities;
    check(equals_brute_force(classifier) && same_matrix(alone, classifier.model().basis) &&
              probabilities.rowwise().sum().isOnes(1e-9),
          fmt::format("{} in {} dimensions: exact neighbours, probabilities, and one model on any threads",
                      method_name(method), dimensions));
}

void cancel_and_read_text() {
    std::atomic<int> asked = 0;
    bool cancelled = false;
    try {
        trained(generate(find_example("lanes"), 5000, 0.02, 1), {.control = {[&] { return ++asked > 20; }}});
    } catch (const Cancelled&) {
        cancelled = true;
    }
    check(cancelled, "cancelling");
    check(parse_number("+1.5e-3") == 0.0015 && !parse_number("1,5") && !parse_number("1e999") &&
              number_text(0.1) == "0.1",
          "numbers as text");
    check(trimmed("\u00a0 \u00e0\u00a0") == "\u00e0" && printable("\u00e9\n") == "\u00e9 ",
          "bytes beyond ASCII");
    check(free_bytes() > 0, "free memory");
}

}  // namespace
}  // namespace plml::test

int main(int argc, char** argv) {
    using namespace plml;
    try {
        for (const char* name : {"blobs-6d", "lanes-2d", "shells-3d"})
            test::reach_the_reference_optima(std::string(argc > 1 ? argv[1] : ".") + "/reference/" + name);
        for (const Method method : all_methods) {
            for (const Index dimensions : {3, 12}) test::keep_the_contract(method, dimensions);
        }
        test::cancel_and_read_text();
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
    return test::failures > 0 ? 1 : 0;
}
