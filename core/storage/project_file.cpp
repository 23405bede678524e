#include "core/storage/project_file.h"

#include "core/base/linear_algebra.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/learn/inner_folds.h"
#include "core/storage/runs_json.h"

#include <boost/beast/core/detail/base64.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace plml {
namespace {

constexpr std::size_t preamble_bytes =
    project_signature.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::array<std::string_view, 3> stop_names{
    stop_name(Stop::converged), stop_name(Stop::iteration_limit), stop_name(Stop::cancelled)};

template <class T>
T number_at(std::string_view bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Release 1 took any number of classes from a test file. Those that training never saw are errors all the
/// same.
Dataset with_few_classes(Dataset test, Warnings& warnings) {
    std::vector<std::string>& classes = test.schema.classes;
    if (std::ssize(classes) <= limits::classes + 1) return test;
    warnings.emplace_back(fmt::format("{} beyond the limit are counted as one.",
                                      counted(std::ssize(classes) - limits::classes, "class", "classes")));
    classes.resize(limits::classes);
    classes.emplace_back("(further classes)");
    for (int& label : test.labels) label = std::min<int>(label, limits::classes);
    return test;
}

class ProjectEncoder : public ArrayWriter {
public:
    Json header(const ProjectFile& saved) {
        const Project& project = saved.project;
        return {
            {"source", project.source},
            {"data", dataset(*project.data)},
            {"test", project.test ? dataset(*project.test) : Json()},
            {"holdout", project.holdout},
            {"held_out", list(rows_where(*project.held_out, true))},
            {"settings", project.settings},
            {"before_tuning", project.before_tuning ? Json(*project.before_tuning) : Json()},
            {"pinned_anchors", array(project.pinned_anchors)},
            {"view", saved.view},
            {"runs", runs_json(saved.runs, *this)},
            {"model", saved.training ? model(*saved.training) : Json()},
            {"embedding", saved.training && saved.embedding.size() > 0 ? array(saved.embedding) : Json()}};
    }

private:
    Json dataset(const Dataset& data) {
        Json ids = Json::array();
        for (const IdColumn& column : data.id_columns()) {
            // Rows that were left out or erased leave no trace.
            std::vector<std::string> cells;
            for (const int number : data.row_numbers) {
                if (column.of(number).empty()) continue;
                cells.resize(std::max<std::size_t>(cells.size(), number));
                cells[number - 1] = column.of(number);
            }
            ids.push_back({{"name", column.name}, {"cells", cells}, {"asked_for", column.asked_for}});
        }
        return {{"schema", data.schema},       {"values", array(data.values)},
                {"labels", list(data.labels)}, {"row_numbers", list(data.row_numbers)},
                {"groups", list(data.groups)}, {"ids", ids}};
    }

    Json summary(const SolverSummary& summary) {
        Matrix history(std::ssize(summary.history), 4);
        for (Index i = 0; i < history.rows(); ++i) {
            const SolverStep& step = summary.history[i];
            history.row(i) << Eigen::RowVector3d::Map(step.terms.data()), step.gap;
        }
        return {{"stop", stop_name(summary.stop)}, {"history", copy(history)}};
    }

    Json model(const TrainingResult& training) {
        const Model& model = training.model;
        const ModelSpace& space = model.training_set->space;
        Matrix bends(std::ssize(space.bends), 2);
        for (Index j = 0; j < bends.rows(); ++j) bends.row(j) << space.bends[j].middle, space.bends[j].width;
        return {{"space",
                 {{"fill", copy(space.fill)},
                  {"columns", list(space.columns)},
                  {"centre", copy(space.centre)},
                  {"spread", copy(space.spread)},
                  {"least", copy(space.least)},
                  {"greatest", copy(space.greatest)},
                  {"bends", copy(bends)},
                  {"weighed", space.weighed},
                  {"cosine", space.cosine},
                  {"chose_cosine", space.chose_cosine},
                  {"components", array(space.components)},
                  {"factor", space.factor},
                  {"unit_rows", space.unit_rows}}},
                {"anchors", array(model.anchors)},
                {"weights", array(*model.weights)},
                {"basis", array(model.basis)},
                {"pinned_at", list({training.pinned_at.begin(), training.pinned_at.end()})},
                {"choices", list({model.choices.k, model.choices.soft.k})},
                {"doubt", model.choices.soft.doubt},
                {"targets", model.settings.k1},
                {"alpha1", training.alpha1},
                {"triplets", training.triplet_count},
                {"warnings", training.warnings},
                {"solvers",
                 {{"anchors", summary(training.anchors)},
                  {"weights", summary(training.weights)},
                  {"metrics", summary(training.metrics)}}}};
    }
};

class ProjectDecoder : ArrayReader {
public:
    ProjectDecoder(std::string_view arrays, const Control& control)
        : ArrayReader(arrays), control_(control) {}

    ProjectFile read(const Json& header) const {
        ProjectFile saved{.from_project_file = true};
        Project& project = saved.project;
        project.source = header.at("source");
        project.data = std::make_shared<Dataset>(dataset(header.at("data")));
        if (std::ssize(project.data->schema.classes) > limits::classes)
            throw InputError(fmt::format("It has more than the limit of {} classes.", limits::classes));
        const Index features = project.data->dimensions();
        if (!header.at("test").is_null())
            project.test = std::make_shared<Dataset>(
                with_few_classes(dataset(header.at("test")), project.source.test_warnings));
        require_consistent(!project.test || project.test->dimensions() == features, "The test data");
        project.holdout = header.at("holdout");
        require_consistent(project.holdout >= 0 && project.holdout < 1, "The held-out share");
        HeldOut held_out(project.data->size());
        for (const int row : list(header.at("held_out"), 0, project.data->size())) held_out[row] = true;
        project.held_out = std::make_shared<HeldOut>(std::move(held_out));
        from_json(header.at("settings"), project.settings);
        if (const Json before = header.value("before_tuning", Json()); !before.is_null())
            from_json(before, project.before_tuning.emplace());
        project.pinned_anchors = finite(header.at("pinned_anchors"));
        require_consistent(project.pinned_anchors.rows() == 0 || project.pinned_anchors.cols() == features,
                           "The pinned anchors");
        from_json(header.at("view"), saved.view);
        saved.runs = read_runs(header.value("runs", Json::array()), *this);
        if (!header.at("model").is_null())
            saved.training = std::make_shared<TrainingResult>(model(header.at("model"), project));
        if (saved.training && !header.value("embedding", Json()).is_null()) {
            const Matrix& places = saved.embedding = finite(header.at("embedding"));
            require_consistent(places.rows() == saved.training->model.training_set->size() &&
                                   (places.cols() == 2 || places.cols() == 3) &&
                                   places.cwiseAbs().maxCoeff() < 1e6,
                               "The embedding");
        }
        return saved;
    }

private:
    Dataset dataset(const Json& json) const {
        Dataset data{.schema = json.at("schema"), .values = array(json.at("values"))};
        data.labels = list(json.at("labels"), 0, std::ssize(data.schema.classes));
        data.row_numbers = list(json.at("row_numbers"), -(1 << 30), 1 << 30);
        data.groups = list(json.at("groups"), no_group, 1 << 30);
        std::vector<IdColumn> ids;
        for (const Json& column : json.value("ids", Json::array()))
            ids.push_back({column.at("name"), column.at("cells"), column.value("asked_for", false)});
        if (!ids.empty()) data.ids = std::make_shared<std::vector<IdColumn>>(std::move(ids));
        require_consistent(data.groups.empty() || data.size() == std::ssize(data.groups), "The groups");
        require_consistent(
            data.dimensions() == std::ssize(data.schema.features) && data.size() == std::ssize(data.labels) &&
                data.size() == std::ssize(data.row_numbers) && !data.values.array().isInf().any(),
            "The data");
        return data;
    }

    ModelSpace space(const Json& json, Index features) const {
        ModelSpace space{.fill = shaped(json.at("fill"), 1, features),
                         .columns = list(json.at("columns"), 0, features),
                         .components = finite(json.at("components")),
                         .factor = json.at("factor"),
                         .unit_rows = json.at("unit_rows")};
        const Index kept = std::ssize(space.columns);
        space.centre = shaped(json.at("centre"), 1, kept);
        space.spread = shaped(json.at("spread"), 1, kept);
        if (json.contains("least") && array(json.at("least")).size() > 0) {
            space.least = shaped(json.at("least"), 1, kept);
            space.greatest = shaped(json.at("greatest"), 1, kept);
            require_consistent((space.least.array() <= space.greatest.array()).all(),
                               "The limits of the values");
        }
        if (json.contains("bends") && array(json.at("bends")).size() > 0) {
            const Matrix bends = shaped(json.at("bends"), kept, 2);
            require_consistent(bends.col(1).minCoeff() >= 0, "A bend");
            for (const auto& bend : bends.rowwise()) space.bends.push_back({bend[0], bend[1]});
        }
        space.weighed = json.value("weighed", false);
        space.cosine = json.value("cosine", false);
        space.chose_cosine = json.value("chose_cosine", false);
        const bool components_fit =
            space.components.size() == 0 ||
            (space.components.cols() == kept && space.components.cwiseAbs().maxCoeff() < 2);
        require_consistent(kept > 0 && components_fit && space.dimensions() <= limits::model_dimensions &&
                               space.spread.minCoeff() > 0 && space.factor > 0 && space.factor < 1e9,
                           "The model space");
        return space;
    }

    SolverSummary summary(const Json& json) const {
        const auto stop =
            std::ranges::find(stop_names, json.at("stop").get<std::string>()) - stop_names.begin();
        const Matrix history = array(json.at("history"));
        require_consistent(stop < std::ssize(stop_names) && history.cols() == 4, "A solver's record");
        SolverSummary summary{.stop = static_cast<Stop>(stop)};
        for (int i = 0; i < history.rows(); ++i)
            summary.history.push_back({i, {history(i, 0), history(i, 1), history(i, 2)}, history(i, 3)});
        return summary;
    }

    TrainingResult model(const Json& json, const Project& project) const {
        const Rows rows = project.training_rows();
        require_two_classes(*project.data, rows);
        const auto set = std::make_shared<TrainingSet>(make_training_set(
            *project.data, rows, space(json.at("space"), project.data->dimensions()), control_));
        const Index m = finite(json.at("anchors")).rows();
        const Index d = set->dimensions();
        Model model{project.settings, set, shaped(json.at("anchors"), m, d),
                    std::make_shared<Matrix>(shaped(json.at("weights"), set->size(), m)),
                    shaped(json.at("basis"), m, d * d)};
        require_consistent(m > 0 && model.anchors.cwiseAbs().maxCoeff() < 1e50 &&
                               model.weights->minCoeff() >= 0 &&
                               (model.weights->rowwise().sum().array() - 1).abs().maxCoeff() < 1e-6,
                           "The anchors or their weights");
        for (Index l = 0; l < m; ++l) {
            const Vector values = symmetric_eigenvalues(basis_metric(model.basis, l));
            require_consistent(
                values[0] < 1e200 && values[d - 1] >= -1e-10 * values[0] &&
                    basis_metric(model.basis, l).isApprox(basis_metric(model.basis, l).transpose()),
                "A basis metric");
        }
        model.settings.k1 = json.value("targets", model.settings.k1);
        require_consistent(model.settings.k1 >= 0 && model.settings.k1 <= 100, "The number of targets");
        if (json.contains("choices")) {
            const std::vector<int> choices = list(json.at("choices"), 0, 1000);
            const float doubt = json.at("doubt");
            require_consistent(choices.size() == 2 && doubt >= 0 && doubt < 1, "The chosen vote");
            model.choices = {choices[0], {choices[1], doubt}};
        } else if (model.settings.k == 0) {
            // Up to format 2, k was chosen in this way whenever the model was opened.
            model.choices = guess_choices(MetricSearch(model, control_), control_);
        }
        const std::vector<int> pinned_at = list(json.at("pinned_at"), 0, m);
        const Json& solvers = json.at("solvers");
        return {.model = std::move(model),
                .anchors = summary(solvers.at("anchors")),
                .weights = summary(solvers.at("weights")),
                .metrics = summary(solvers.at("metrics")),
                .pinned_at = {pinned_at.begin(), pinned_at.end()},
                .alpha1 = json.at("alpha1"),
                .triplet_count = json.at("triplets"),
                .warnings = json.at("warnings")};
    }

    const Control& control_;
};

}  // namespace

void encode_project(const ProjectFile& saved, const Sink& sink, const Control& control) {
    ProjectEncoder encoder;
    const std::string header = json_text(encoder.header(saved));
    const std::uint64_t header_size = header.size();
    std::vector<std::string_view> blocks{project_signature, bytes_of(&project_format_version, 1),
                                         bytes_of(&header_size, 1), header};
    blocks.insert(blocks.end(), encoder.blocks().begin(), encoder.blocks().end());
    std::int64_t size = sizeof(std::uint32_t);
    for (const std::string_view block : blocks) size += std::ssize(block);
    if (size > limits::file_bytes)
        throw InputError(
            "The project would be larger than the limit of 4 GiB, and could not be opened again.");

    constexpr std::size_t piece_bytes = std::size_t{4} << 20;
    std::uint32_t checksum = 0;
    for (const std::string_view block : blocks) {
        for (std::size_t at = 0; at < block.size(); at += piece_bytes) {
            control.check();
            checksum = crc_of(block.substr(at, piece_bytes), checksum);
            sink(block.substr(at, piece_bytes));
        }
    }
    sink(bytes_of(&checksum, 1));
}

ProjectFile decode_project(std::string_view bytes, const Control& control) {
    if (!is_project_file(bytes)) throw InputError("This is not a PLML project file.");
    const std::string damaged = "The project file is damaged or incomplete.";
    if (bytes.size() < preamble_bytes + sizeof(std::uint32_t) || !bytes.starts_with(project_signature))
        throw InputError(damaged);
    const auto version = number_at<std::uint32_t>(bytes, project_signature.size());
    if (version > project_format_version) {
        throw InputError(
            fmt::format("The project is from a newer PLML Explorer: its format is version {}, and this one "
                        "reads up to version {}.",
                        version, project_format_version));
    }
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint32_t));
    const auto header_size = number_at<std::uint64_t>(bytes, preamble_bytes - sizeof(std::uint64_t));
    if (version == 0 || crc_of(body) != number_at<std::uint32_t>(bytes, body.size()) ||
        header_size > body.size() - preamble_bytes) {
        throw InputError(damaged);
    }
    require_memory(2.0 * static_cast<double>(bytes.size()), "Opening the project");
    try {
        ProjectFile saved = ProjectDecoder(body.substr(preamble_bytes + header_size), control)
                                .read(parse_json(body.substr(preamble_bytes, header_size)));
        if (version < 2) migrate_from_format_1(saved.project.source);
        if (version < 3) migrate_from_format_2(saved.project.source);
        return saved;
    } catch (const Json::exception&) {
        throw InputError(damaged + " Its header cannot be read.");
    } catch (const InputError& error) {
        throw InputError(damaged + " " + error.what());
    }
}

std::string project_bytes(ProjectFile saved) {
    saved.project = with_paths_from(saved.project);
    std::string bytes;
    encode_project(saved, [&](std::string_view part) { bytes += part; });
    return bytes;
}

std::string project_as_base64(ProjectFile saved) {
    saved.project = for_handing_out(saved.project);
    for (Run& run : saved.runs) run.details = nullptr;
    return to_base64(project_bytes(std::move(saved)));
}

ProjectFile project_from_base64(const std::string& text) {
    std::string bytes(text.size(), '\0');
    bytes.resize(boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size()).first);
    return decode_project(bytes);
}

void save_project(ProjectFile saved, const Path& path, const Control& control) {
    saved.project = with_paths_from(saved.project, folder_of(path));
    write_file(path, [&](const Sink& sink) { encode_project(saved, sink, control); });
}

std::string to_base64(std::string_view bytes) {
    std::string text(boost::beast::detail::base64::encoded_size(bytes.size()), '\0');
    boost::beast::detail::base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

}  // namespace plml
