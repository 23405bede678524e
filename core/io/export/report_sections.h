#pragma once

#include "core/project/analysis.h"

namespace plml {

// Parts of the HTML report. Each has its heading, and says which rows it is from.

std::string html_text(std::string_view text);

/// PLML's recall, precision and F1 for each class, with its ROC and precision-recall curves.
std::string class_section(const MethodComparison& comparison);
std::string worst_rows_section(const MethodComparison& comparison, const Dataset& scored);

/// The embedding, if the data has more than three dimensions, and a ranking of the columns. It trains the
/// project, on three quarters of its rows if it holds none out.
std::string model_sections(const Project& project, const Control& control);

}  // namespace plml
