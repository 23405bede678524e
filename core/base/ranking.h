#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace plml {

// How well scores put the positive cases before the others.

/// What a threshold at one score lets through.
struct RocPoint {
    double true_positives = 0;
    double false_positives = 0;
};

/// One for each distinct score, from the highest down, after a first that lets nothing through.
std::vector<RocPoint> cuts_of(const Vector& scores, std::span<const int> labels, int positive);

/// The chance that a positive case scores above a negative one, with ties as half. NaN without both kinds.
double area_under_roc(const std::vector<RocPoint>& cuts);

/// The mean of that area over the classes that occur, each against the rest. A column of scores for each
/// class.
double mean_area_under_roc(const Matrix& scores, std::span<const int> labels);

/// What each case adds to that mean, after DeLong. These average to it, and vary as it would with other
/// cases.
Vector area_by_case(const Matrix& scores, std::span<const int> labels);

}  // namespace plml
