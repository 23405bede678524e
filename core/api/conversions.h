#pragma once

#include "core/data/dataset.h"
#include "core/io/storage/open_project.h"

#include <plml/plml.h>

namespace plml {

// Between the installed header's types and the core's. All of them throw Error or InputError.

Matrix matrix_of(const std::vector<Predictor::Row>& rows, Index features);
Matrix matrix_of(const MatrixView& view, Index features);
std::vector<Predictor::Row> rows_of(const Matrix& values);
Array array_of(const Matrix& values);

Dataset labelled_rows(const MatrixView& rows, const Predictor::Labels& labels,
                      const std::vector<Predictor::Source>& sources);

/// The options are the command line's flags, so that both mean the same.
OpenRequest request_of(const std::string& path, const Predictor::Options& options);
FormatOptions format_of(const Predictor::Options& options);

}  // namespace plml
