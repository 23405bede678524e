#include "app/cli/commands.h"
#include "app/console.h"
#include "core/base/linear_algebra.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/inspect/explanation.h"
#include "core/storage/project_json.h"
#include "core/tables/export/csv.h"
#include "core/tables/import/open_project.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

/// One row of a file, as a project's model sees it.
class RowReport {
public:
    RowReport(const Dataset& training, const Classifier& classifier, Vector values,
              std::optional<int> own_point)
        : training_(training),
          set_(*classifier.model().training_set),
          columns_(columns_of(training.schema)),
          values_(std::move(values)),
          explanation_(explain(classifier, set_.space.to_model(values_), own_point)) {}

    /// The training point that the row lies on, if any.
    std::optional<int> own_point() const {
        const Neighbour& nearest = explanation_.euclidean.nearest.front();
        return nearest.squared_distance < 1e-24 ? std::optional(nearest.point) : std::nullopt;
    }

    Json json(int row) const {
        Json probabilities;
        for (int label = 0; label < set_.classes; ++label)
            probabilities[class_name(label)] = explanation_.probabilities[label];
        Json votes = Json::object();
        for (const ClassVotes& entry : explanation_.learned.vote.votes)
            votes[class_name(entry.label)] = entry.votes;
        Json missing = Json::array();
        for (const Column& column : columns_) {
            if (std::isnan(values_[column.features.front()])) missing.push_back(column.name);
        }
        return {{"row", row},
                {"predicted", class_name(explanation_.answer)},
                {"probabilities", probabilities},
                {"votes", votes},
                {"neighbours", neighbours_json(explanation_.learned, true)},
                {"rival", explanation_.rival ? neighbour_json(*explanation_.rival, true) : Json()},
                {"euclidean",
                 {{"predicted", class_name(explanation_.euclidean.vote.winner)},
                  {"neighbours", neighbours_json(explanation_.euclidean, false)}}},
                {"missing", missing}};
    }

    std::string text(int row) const {
        std::string text = fmt::format(
            "Row {} is classified as {}, with probability {:.2f}. The Euclidean vote gives {}.\n", row,
            in_quotes(class_name(explanation_.answer)), explanation_.probabilities[explanation_.answer],
            in_quotes(class_name(explanation_.euclidean.vote.winner)));
        text += ranking_text("the learned metric", explanation_.learned);
        text += ranking_text("the Euclidean metric", explanation_.euclidean);
        text += parts_text("the winner", explanation_.winner);
        return explanation_.rival ? text + parts_text("the nearest rival", *explanation_.rival) : text;
    }

private:
    const std::string& class_name(int label) const { return training_.schema.classes[label]; }
    const std::string& class_of(const Neighbour& other) const {
        return class_name(set_.labels()[other.point]);
    }
    Vector values_of(const Neighbour& other) const { return training_.values.row(set_.rows[other.point]); }

    Vector parts_of(const Neighbour& other) const {
        return sums_by_column(columns_,
                              contributions(set_.space, explanation_.metric, values_, values_of(other)));
    }

    Json neighbour_json(const Neighbour& other, bool with_parts) const {
        Json json{{"row", set_.row_numbers[other.point]},
                  {"label", class_of(other)},
                  {"distance", std::sqrt(other.squared_distance)}};
        if (!with_parts) return json;
        const Vector parts = parts_of(other);
        for (Index j = 0; j < parts.size(); ++j) json["contributions"][columns_[j].name] = parts[j];
        return json;
    }

    Json neighbours_json(const Explanation::Ranking& ranking, bool with_parts) const {
        Json list = Json::array();
        for (const Neighbour& other : ranking.nearest) list.push_back(neighbour_json(other, with_parts));
        return list;
    }

    std::string ranking_text(std::string_view metric, const Explanation::Ranking& ranking) const {
        std::string text = fmt::format("\nNearest training rows under {}\n{:>10}  {:>10}  Class\n", metric,
                                       "Row", "Distance");
        for (std::size_t i = 0; const Neighbour& other : ranking.nearest) {
            text += fmt::format("{:>10}  {:>10.4g}  {}{}\n", set_.row_numbers[other.point],
                                std::sqrt(other.squared_distance), printable(class_of(other)),
                                i++ < ranking.vote.voters.size() ? " (votes)" : "");
        }
        return text;
    }

    std::string parts_text(std::string_view role, const Neighbour& other) const {
        constexpr std::size_t most_columns = 8;
        const Vector parts = parts_of(other);
        std::string text =
            fmt::format("\nThe squared distance to {}, training row {} of class {}, is {:.4g}\n", role,
                        set_.row_numbers[other.point], in_quotes(class_of(other)), other.squared_distance);
        const std::vector<int> largest = largest_entries(parts.cwiseAbs(), most_columns);
        for (const int j : largest) {
            text += fmt::format("{:>10.4f}  {}: {} here, {} there\n", flushed(parts[j], 4),
                                printable(columns_[j].name), columns_[j].cell_text(training_.schema, values_),
                                columns_[j].cell_text(training_.schema, values_of(other)));
        }
        const Index others = parts.size() - std::ssize(largest);
        return others == 0
                   ? text
                   : text + fmt::format("{:>10.4f}  {}\n", flushed(parts.sum() - parts(largest).sum(), 4),
                                        counted(others, "other column"));
    }

    const Dataset& training_;
    const TrainingSet& set_;
    std::vector<Column> columns_;
    Vector values_;
    Explanation explanation_;
};

}  // namespace

void run_explain(const CommandArguments& arguments, const Control& control) {
    const ProjectFile saved = load_project(arguments.model, control);
    const Project& project = saved.project;
    const OpenRequest& open = arguments.open;
    Vector values;
    read_unlabelled(
        open.path, open.options.format, project, control, [&](const Table& table, const Imported& imported) {
            print_warnings(imported.warnings);
            const std::vector<int>& numbers = imported.data.row_numbers;
            const auto found = std::ranges::find(numbers, arguments.row);
            if (arguments.row > table.data_rows)
                throw InputError(fmt::format("There is no row {}: the file has {}.", arguments.row,
                                             counted(table.data_rows, "row")));
            if (found == numbers.end())
                throw InputError(fmt::format("Row {} cannot be read, or has no value.", arguments.row));
            values = imported.data.values.row(found - numbers.begin());
        });
    const Classifier classifier(model_of(saved, control), control);
    const RowReport report(*project.data, classifier, values, std::nullopt);
    std::optional<RowReport> without_itself;
    if (report.own_point()) without_itself.emplace(*project.data, classifier, values, report.own_point());
    if (arguments.json) {
        Json json = report.json(arguments.row);
        json["without_itself"] = without_itself ? without_itself->json(arguments.row) : Json();
        print(json_text(json, 2) + "\n");
    } else if (without_itself) {
        print("This row equals a training row, which it would only find again. Here that row is left out.\n" +
              without_itself->text(arguments.row));
    } else {
        print(report.text(arguments.row));
    }
}

void run_predict(const CommandArguments& arguments, const Control& control) {
    const bool to_console = arguments.out.empty() || arguments.out == "-";
    if (!to_console) {
        require_separate({arguments.out}, {arguments.model, arguments.open.path});
        require_writable(arguments.out);
    }
    const ProjectFile saved = load_project(arguments.model, control);
    const Project& project = saved.project;
    const Classifier classifier(model_of(saved, control), control);

    const auto predict_into = [&](const Sink& sink) {
        print_warnings(write_file_predictions(arguments.open.path, arguments.open.options.format, project,
                                              classifier, arguments.columns, sink, control));
    };
    if (to_console) {
        predict_into(print);
    } else {
        write_file(arguments.out, predict_into);
    }
}

}  // namespace plml
