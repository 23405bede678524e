#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace plml {

void run_info(const CommandArguments& arguments, const Control& control) {
    const Saved saved = open_project(arguments.open, control);
    const Dataset& data = *saved.project.data;
    Report report(saved.project);
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
    report.add_text(
        fmt::format("\n{:<28} {:>12} {:>12} {:>12} {:>9}\n", "Feature", "Mean", "Min", "Max", "Missing"));
    for (std::size_t j = 0; j < summaries.size(); ++j) {
        const FeatureSummary& summary = summaries[j];
        report.add_text(fmt::format("{:<28} {:>12.6g} {:>12.6g} {:>12.6g} {:>9}\n",
                                    printable(data.schema.features[j].name()), summary.mean, summary.low,
                                    summary.high, summary.missing));
    }
    report.print_as(arguments.json);
}

}  // namespace plml
