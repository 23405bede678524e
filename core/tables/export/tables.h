#pragma once

#include "core/live/snapshot.h"
#include "core/tables/export/csv.h"

namespace plml {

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

}  // namespace plml
