#pragma once

#include "core/evaluate/comparison.h"
#include "core/tables/export/csv.h"
#include "core/tables/import/open_project.h"

namespace plml {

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
