#pragma once

#include "core/base/matrix.h"

namespace plml {

// A form is a symmetric d × d matrix M, kept as its lower triangle with the entries beside the diagonal
// doubled. Each of its rows is padded to whole vectors, and so are the vectors that it is applied to.

Vector form_of(const Matrix& symmetric);

/// Σ weights_l × the form in row l.
Vector mix_forms(const Matrix& forms, const double* weights);

/// Mv, padded.
Vector form_times(const Vector& form, const Vector& v, Index dimensions);

/// (a − b)ᵀM(a − b), for points without padding. `scratch` is padded, with zeros.
double form_distance(const Vector& form, const double* a, const double* b, Index dimensions, double* scratch);

}  // namespace plml
