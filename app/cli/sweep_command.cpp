#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/base/text.h"
#include "core/evaluate/sweep.h"
#include "core/project/analysis.h"

#include <fmt/format.h>

namespace plml {

namespace {

SweepAxis axis_of(const std::string& text) {
    const std::size_t equals = text.find('=');
    const SettingSpec& spec = setting_spec(text.substr(0, equals));
    if (spec.name == "method" || spec.name == "score")
        throw InputError("--vary takes neither the method, which --methods chooses, nor the score.");
    SweepAxis axis{&spec};
    if (equals != std::string::npos) {
        for (const std::string& value : split(text.substr(equals + 1), ','))
            axis.values.push_back(spec.parse(value));
    } else if (spec.slider.high > 0) {
        axis = slider_axis(spec, curve_values);
    } else {
        for (const std::string_view choice : spec.choices) axis.values.push_back(spec.parse(choice));
    }
    if (axis.values.empty())
        throw InputError(fmt::format("Give the values to try, as in --vary {}=A,B.", spec.name));
    return axis;
}

SweepAxis method_axis(const std::vector<std::string>& lists, Method chosen) {
    SweepAxis axis{&setting_spec("method")};
    for (const std::string& name :
         split(lists.empty() ? std::string(method_name(chosen)) : joined(lists, ","), ',')) {
        for (const std::string_view one :
             name == "all" ? axis.spec->choices : std::vector<std::string_view>{name})
            axis.values.push_back(axis.spec->parse(one));
    }
    return axis;
}

/// Every combination. The setting of the earliest stage changes most slowly, so that its results are reused.
std::vector<Settings> grid_of(const Settings& base, std::vector<SweepAxis> axes) {
    constexpr std::size_t most_cells = 100'000;
    std::ranges::stable_sort(axes.begin() + 1, axes.end(), {},
                             [](const SweepAxis& axis) { return axis.spec->stage; });
    std::vector<Settings> grid{base};
    for (const SweepAxis& axis : axes) {
        if (std::ranges::count(axes, axis.spec, &SweepAxis::spec) > 1)
            throw InputError(fmt::format("{} is varied twice.", axis.spec->name));
        if (grid.size() * axis.values.size() > most_cells)
            throw InputError("The grid has more than 100,000 combinations.");
        std::vector<Settings> finer;
        for (const Settings& settings : grid) {
            for (const double value : axis.values) finer.push_back(with_value(settings, *axis.spec, value));
        }
        grid = std::move(finer);
    }
    return grid;
}

}  // namespace

void run_sweeps(const CommandArguments& arguments, const Control& control) {
    const Project project = open_project(arguments.open, control).project;
    std::vector<SweepAxis> axes{method_axis(arguments.comparison.methods, project.settings.method)};
    for (const std::string& text : arguments.varied) axes.push_back(axis_of(text));
    const std::vector<Settings> grid = grid_of(project.settings, axes);
    CrossValidator validator(training_subset(project), project.settings.seed);
    const std::string score = Json(project.settings).at("score");

    Report report(project);
    report.add_warnings(validator.warnings());
    Json& json = report.json();
    json["folds"] = validator.fold_count();
    json["rows"] = validator.scored_rows();
    json["score"] = score;
    report.add_line("Scored on",
                    fmt::format("{} of {}. The best score flatters, since it was picked on them.\n",
                                counted(validator.fold_count(), "fold"),
                                counted(validator.scored_rows(), "training row")));
    for (const SweepAxis& axis : axes) report.add_text(fmt::format("{:>14}", axis.spec->name));
    report.add_text(fmt::format("{:>14}\n", score));
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        control.report("Cross-validating", static_cast<double>(cell) / static_cast<double>(grid.size()));
        Json result;
        for (const SweepAxis& axis : axes) {
            result[axis.spec->json_key()] = Json(grid[cell]).at(axis.spec->json_key());
            report.add_text(fmt::format("{:>14}", axis.spec->text(axis.spec->get(grid[cell]))));
        }
        const double value = validator.score(grid[cell], control);
        result[score] = value;
        json["results"].push_back(result);
        report.add_text(fmt::format("{:>14.4f}\n", value));
    }
    report.print_as(arguments.json);
}

}  // namespace plml
