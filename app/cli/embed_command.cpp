#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/trained_project.h"
#include "core/base/stopwatch.h"
#include "core/io/export/tables.h"

#include <fmt/format.h>

namespace plml {

void run_embed(const CommandArguments& arguments, const Control& control) {
    if (arguments.out == "-")
        throw InputError("--out needs a file, since the report goes to standard output.");
    auto [saved, report] = open_and_train(arguments, control);
    Stopwatch watch;

    const auto placed = std::make_shared<PlacedRows>(
        place_rows(saved.project, saved.training->model.training_set->space, control));
    const auto fit = make_fit(saved.training, *placed, placed->scored_rows() > 0, control);
    report.add_test_score(saved.project, std::span(placed->labels).subspan(placed->training_rows),
                          fit->predicted);
    report.add_seconds("predict", watch.lap());

    const Layout layout = make_layout({.placed = placed, .fit = fit, .axes = arguments.dimensions}, control);
    report.add_seconds("embed", watch.lap());
    report.json()["embedding"] = {{"dimensions", layout.axes()},
                                  {"consistency", layout.consistency ? Json(*layout.consistency) : Json()}};
    report.add_line(
        "Embedding",
        layout.consistency
            ? fmt::format("{:.2f}% of those rows lie in a region of the class that the model gives them",
                          100 * *layout.consistency)
            : "its consistency is measured only on rows that training never saw");
    write_file(arguments.out, [&](const Sink& sink) { write_layout(layout, sink, control); });
    saved.embedding = layout.embedding->places();
    saved.view.set_three_d(layout.axes() == 3);
    write_model_files(saved, arguments, control);
    report.print_as(arguments.json);
}

}  // namespace plml
