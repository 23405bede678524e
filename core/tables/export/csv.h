#pragma once

#include "core/evaluate/comparison.h"
#include "core/live/snapshot.h"
#include "core/tables/import/open_project.h"

namespace plml {

// CSV for other programs: UTF-8, a header line, numbers at full precision, and text that a spreadsheet will
// not run.

std::string csv_text(std::string_view text);

void write_dataset(const Dataset& data, const Sink& sink);
/// The same with each row's number, for the rows of the data and then, if there are two parts, of the test
/// file.
void write_numbered_rows(std::span<const Dataset> parts, const Sink& sink);

/// Every row with its side of the split, its label, the model's answer and its place.
void write_layout(const Layout& layout, const Sink& sink, const Control& control = {});

inline constexpr std::array model_table_names{"points",  "rows",  "anchors", "weights",
                                              "metrics", "space", "settings"};
Path model_table_path(const Path& folder, std::string_view name);

/// The tables that docs/formats.md lists, in `folder`, which is made if need be.
void export_model(const Model& model, const Dataset& data, const Path& folder, const Control& control = {});

// A model's answers as CSV. Each line has the row's number and its ids, by which it can be joined back.

struct PredictionColumns {
    /// `p_CLASS` for each class.
    bool probabilities = false;
    /// `in_training`: whether the row equals a training row, and so only finds itself.
    bool in_training = false;
    /// Further columns of the file, to copy as text.
    std::vector<std::string> keep;
};

/// Every row of the project, with its label, its side of the split and all those columns.
void write_project_predictions(const Project& project, const Classifier& classifier, const Sink& sink,
                               const Control& control = {});

/// One line for each data row of another file, in order. A row that cannot be read gets an empty answer.
Warnings write_file_predictions(const Path& path, const FormatOptions& format, const Project& project,
                                const Classifier& classifier, const PredictionColumns& columns,
                                const Sink& sink, const Control& control = {});

/// Each scored row's answer from each method, and PLML's probabilities. `scored` is the table that they are
/// from.
void write_comparison_predictions(const MethodComparison& comparison, const Dataset& scored, const Sink& sink,
                                  const Control& control = {});

}  // namespace plml
