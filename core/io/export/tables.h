#pragma once

#include "core/io/files.h"
#include "core/io/storage/open_project.h"
#include "core/live/layout.h"

// CSV for other programs: UTF-8, a header line, numbers at full precision, and text that a spreadsheet will
// not run.
namespace plml {

std::string csv_text(std::string_view text);

void write_dataset(const Dataset& data, const Sink& sink);

/// Every row of the project, with its number, its side of the split, its label and the model's answer.
void write_project_predictions(const Project& project, const Classifier& classifier, const Sink& sink,
                               const Control& control = {});

/// Every row with its side of the split, its label, the model's answer and its place.
void write_layout(const Layout& layout, const Sink& sink, const Control& control = {});

/// One line for each data row of another file, in order. A row that cannot be read gets an empty answer.
Warnings write_file_predictions(const std::string& path, const FormatOptions& format, const Project& project,
                                const Classifier& classifier, const Sink& sink, const Control& control = {});

inline constexpr std::array model_table_names{"points", "rows", "anchors", "weights", "metrics", "space"};
std::string model_table_path(const std::string& folder, std::string_view name);

/// The tables that docs/formats.md lists, in `folder`, which is made if need be.
void export_model(const Model& model, const Schema& schema, const std::string& folder,
                  const Control& control = {});

}  // namespace plml
